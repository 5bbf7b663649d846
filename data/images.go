package data

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Images returns the official training and test parts of mnist or cifar10,
// with pixels divided by 255.
//
// As in the paper, CIFAR-10 is sub-sampled to 192 inputs: rows and columns
// 0, 4, …, 28 of the red, green and blue planes, without averaging.
func (s Store) Images(ctx context.Context, name string) (train, test *Set, err error) {
	e, err := find(name, "%q is not an image set", func(e Entry) bool { return e.images != nil })
	if err != nil {
		return nil, nil, err
	}
	files, err := s.locate(ctx, e)
	if err != nil {
		return nil, nil, err
	}
	return e.images(files)
}

// CIFAR10 is Images for cifar10, with a choice of sub-sampling.
func (s Store) CIFAR10(ctx context.Context, how Subsampling) (train, test *Set, err error) {
	if how < Offset0 || how > Bicubic {
		return nil, nil, fmt.Errorf("sub-sampling %d is none of the constants", how)
	}
	files, err := s.locate(ctx, cifar10)
	if err != nil {
		return nil, nil, err
	}
	return loadCIFAR(files, how)
}

func newSet(name string, rows, inputs int, classes []string) *Set {
	return &Set{Name: name, X: mat.NewDense(rows, inputs, nil), Labels: make([]int, rows), Classes: slices.Clone(classes)}
}

// intensity[b] is b/255. Multiplying by 1/255 would round differently.
var intensity = func() (table [256]float64) {
	for b := range table {
		table[b] = float64(b) / 255
	}
	return table
}()
