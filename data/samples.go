package data

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
)

// A Picture is one sample as published: for CIFAR-10, before sub-sampling.
type Picture struct {
	Image image.Image
	Class string
}

// Samples returns the first n pictures, or all if there are fewer, of the
// training and of the test file of a set of pictures.
func (s Store) Samples(ctx context.Context, name string, n int) (train, test []Picture, err error) {
	e, err := find(name, "%q has no pictures", func(e Entry) bool { return e.Table == nil || e.Table.Side > 0 })
	if err != nil {
		return nil, nil, err
	}
	read := e.pictures
	if e.Table != nil {
		read = e.Table.pictures
	}
	if n < 1 {
		return nil, nil, fmt.Errorf("%d pictures asked for: need at least 1", n)
	}
	files, err := s.locate(ctx, e)
	if err != nil {
		return nil, nil, err
	}
	if train, err = read(files, 0, n); err != nil {
		return nil, nil, err
	}
	if test, err = read(files, 1, n); err != nil {
		return nil, nil, err
	}
	return train, test, nil
}

func (l *Layout) pictures(files []stored, part, n int) ([]Picture, error) {
	set, err := l.load("", files[part*(len(files)-1):][:1])
	if err != nil {
		return nil, err
	}
	return inkPictures(set, l.Side, n), nil
}

func mnistPictures(files []stored, part, n int) ([]Picture, error) {
	set, err := readMNIST(files[2*part], files[2*part+1], min(n, mnistRows[part]), mnistRows[part])
	if err != nil {
		return nil, err
	}
	return inkPictures(set, mnistSide, n), nil
}

// inkPictures draws the first n rows as squares of dark ink on white.
func inkPictures(set *Set, side, n int) []Picture {
	pictures := make([]Picture, min(n, len(set.Labels)))
	for row := range pictures {
		img := image.NewGray(image.Rect(0, 0, side, side))
		for i, ink := range set.X.RawRowView(row) {
			img.Pix[i] = uint8(math.Round(255 * (1 - ink)))
		}
		pictures[row] = Picture{img, set.Classes[set.Labels[row]]}
	}
	return pictures
}

func cifarPictures(files []stored, part, n int) ([]Picture, error) {
	f := files[part*(len(files)-1)]
	pictures := make([]Picture, min(n, int(f.Size/cifarRecord)))
	labels := make([]int, len(pictures))
	err := readCIFAR(f, len(pictures), func(row, label int, planes []byte) {
		img := image.NewRGBA(image.Rect(0, 0, cifarSide, cifarSide))
		for i := range cifarPlane {
			img.SetRGBA(i%cifarSide, i/cifarSide, color.RGBA{planes[i], planes[cifarPlane+i], planes[2*cifarPlane+i], 255})
		}
		pictures[row].Image, labels[row] = img, label
	})
	if err != nil {
		return nil, err
	}
	// Only now, with the digest checked, is a label known to be in range.
	for row, label := range labels {
		pictures[row].Class = cifarClasses[label]
	}
	return pictures, nil
}
