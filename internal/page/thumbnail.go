package page

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"os"
	"slices"
	"sync"

	"golang.org/x/image/draw"
)

// A thumbnail is a figure for print made fit for a screen, with half as many dots an inch.
type thumbnail struct {
	file    []byte      // that it was made from
	address []byte      // a data: URL
	size    image.Point // in CSS pixels
}

// thumbnails holds each path's last thumbnail, since a run saves its report after every job.
var thumbnails sync.Map

func thumbnailOf(path string) (thumbnail, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return thumbnail{}, err
	}
	if old, ok := thumbnails.Load(path); ok && bytes.Equal(old.(thumbnail).file, file) {
		return old.(thumbnail), nil
	}
	large, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return thumbnail{}, err
	}
	const dotsPerPixel = 3
	half := image.NewRGBA(image.Rectangle{Max: large.Bounds().Size().Div(2)})
	draw.ApproxBiLinear.Scale(half, half.Rect, large, large.Bounds(), draw.Src, nil)
	var small bytes.Buffer
	err = png.Encode(&small, paletted(half))
	t := thumbnail{file, base64.StdEncoding.AppendEncode([]byte("data:image/png;base64,"), small.Bytes()), large.Bounds().Size().Div(dotsPerPixel)}
	thumbnails.Store(path, t)
	return t, err
}

// paletted keeps a picture's commonest colours. A plot is then sharper than as a JPEG, and half the size.
func paletted(img *image.RGBA) *image.Paletted {
	const most = 96
	at := func(i int) color.RGBA { return color.RGBA{img.Pix[4*i], img.Pix[4*i+1], img.Pix[4*i+2], 255} }
	out := image.NewPaletted(img.Rect, nil)
	var colours []color.RGBA
	count, nearest := make(map[color.RGBA]int), make(map[color.RGBA]uint8)
	for i := range out.Pix {
		if count[at(i)]++; count[at(i)] == 1 {
			colours = append(colours, at(i))
		}
	}
	slices.SortStableFunc(colours, func(a, b color.RGBA) int { return count[b] - count[a] })
	for _, c := range colours {
		if len(out.Palette) < most {
			out.Palette = append(out.Palette, c)
		}
		nearest[c] = uint8(out.Palette.Index(c))
	}
	for i := range out.Pix {
		out.Pix[i] = nearest[at(i)]
	}
	return out
}
