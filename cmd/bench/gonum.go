package main

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/mat"
)

func gonumProduct(w work, c, a, b *mat.Dense) {
	if w == gemmWork {
		c.Mul(a, b)
		return
	}
	raw := c.RawMatrix()
	blas64.Syrk(blas.Trans, 1, a.RawMatrix(), 0, mat.NewSymDense(raw.Rows, raw.Data).RawSymmetric())
}

// gonumFit is the fit in plain gonum, which is given our hidden weights for nothing.
func (req request) gonumFit(p problem) (result, error) {
	w, err := req.shared("hidden")
	if err != nil {
		return result{}, err
	}
	features := func(x *mat.Dense) *mat.Dense {
		var h mat.Dense
		h.Mul(x, w.Slice(1, w.RawMatrix().Rows, 0, req.Width))
		h.Apply(func(_, j int, v float64) float64 { return math.Atan(v + w.At(0, j)) }, &h)
		return &h
	}
	var (
		solution mat.Dense
		rank     int
	)
	r, err := req.time(func() error {
		var svd mat.SVD
		h := features(p.x)
		if !svd.Factorize(h, mat.SVDThin) {
			return errors.New("the SVD did not converge")
		}
		top := svd.Values(nil)[0]
		rank = svd.Rank(float64(max(len(p.labels), req.Width)) * (math.Nextafter(top, math.Inf(1)) - top) / top)
		svd.SolveTo(&solution, p.y, rank)
		return nil
	})
	if err != nil {
		return r, err
	}
	var outputs mat.Dense
	outputs.Mul(features(p.test), &solution)
	r.answer(&outputs)
	r.Rank = rank
	return r, nil
}
