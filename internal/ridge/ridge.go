// Package ridge finds the output weights of a layer of Laplace units.
//
// With a unit for every row they solve (K + λI)·W = Y. That is done by Cholesky
// in float32, and the residual is checked in float64. If it is too large the
// answer is refined, and failing that the whole is done again in float64.
// Either way the units themselves are float32s, so λ must be well above their
// rounding, about 1e-7·√rows. With fewer units than rows, see Fewer.
package ridge

import (
	"cmp"
	"errors"
	"math"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

// ErrSingular means that even float64 could not solve a problem.
var ErrSingular = errors.New("the ridge is too small for these rows, or a value is not finite")

// tolerance bounds each output's residual, which is the error of its fitted
// values, as a share of its root mean square.
const tolerance = 1e-3

// A Problem is (K + Ridge·I)·W = Y.
type Problem struct {
	K     Kernel
	Y     kernel.Mat // row-major
	Ridge float64

	// Probes is how many of the last rows are left out in turn. It costs as
	// much as a problem of that size.
	Probes int
}

// A Fit is the answer to a Problem.
type Fit struct {
	W         kernel.Mat
	Residuals kernel.Mat // of each probe: Y less what the other rows predict

	Refinements int
	Double      bool // whether float32 failed
}

// Bytes is the memory that a Problem takes in float32. The rare
// return to float64 takes twice that.
func Bytes(rows, outputs, probes int) float64 {
	p := float64(probes)
	return 4*(factor.TriangleSize(rows, outputs)+p*p) + 32*float64(rows)*float64(outputs)
}

// Solve fails with ErrSingular or the team's error.
func (p Problem) Solve(t kernel.Team) (Fit, error) {
	return either(t, p, solve[float32], solve[float64])
}

func either[P any](t kernel.Team, p P, single, double func(kernel.Team, P) (Fit, bool)) (Fit, error) {
	fit, ok := single(t, p)
	if !ok && t.Err() == nil {
		fit, ok = double(t, p)
		fit.Double = true
	}
	if !ok || t.Err() != nil {
		return Fit{}, cmp.Or(t.Err(), ErrSingular)
	}
	return fit, nil
}

func solve[F kernel.Float](t kernel.Team, p Problem) (fit Fit, ok bool) {
	var s store
	defer s.release()
	n := p.Y.Rows
	r := triangle[F](t, &s, p)
	if t.Err() != nil || !r.Cholesky(t) {
		return fit, false
	}
	w := r.Side()
	r.Solve(t, w)
	fit.W = kernel.Convert[float64](w)

	// Rounding gathers in the last rows, so a few of them speak for all.
	const checked, mostRefinements = 32, 4
	for before := math.Inf(1); ; fit.Refinements++ {
		miss := p.miss(p.residual(t, fit.W, max(0, n-checked)))
		if miss <= tolerance {
			break
		}
		// Slow progress means a factor too rough for the probes as well.
		if !(miss < before/8) || fit.Refinements == mostRefinements || t.Err() != nil {
			return fit, false
		}
		before = miss
		kernel.Assign(w, p.residual(t, fit.W, 0))
		r.SolveT(t, w)
		r.Solve(t, w)
		fit.W.Add(1, kernel.Convert[float64](w))
	}

	// Leaving a row out gives it the residual Wᵢ / ((K + λI)⁻¹)ᵢᵢ, and the last
	// corner of that inverse depends on the last corner of R alone.
	fit.Residuals = fit.W.RowRange(n-p.Probes, n).Clone()
	for i, v := range kernel.InverseDiagonal(t, r.Corner(p.Probes)) {
		kernel.Scale(1/v, fit.Residuals.Row(i))
	}
	return fit, true
}

// triangle returns the upper triangle of K + λI, with Y at its side.
func triangle[F kernel.Float](t kernel.Team, s *store, p Problem) factor.Bands[F] {
	n := p.Y.Rows
	r := factor.NewBands(n, p.Y.Cols, func(rows, cols int) kernel.Matrix[F] { return borrow[F](s, rows, cols) })
	t.Worth(32*float64(n)*float64(n)).Chunks(n, rowsAtOnce(n), func(lo, hi int) {
		rows := r.Rows(lo, hi)
		fill(t.Solo(), p.K, rows.ColRange(0, n-lo), lo)
		kernel.Assign(rows.ColRange(n-lo, rows.Cols), p.Y.RowRange(lo, hi))
		for i := range rows.Rows {
			rows.Row(i)[i] += F(p.Ridge)
		}
	})
	return r
}

// rowsAtOnce is how many rows of K are made at a time. It divides factor.BandRows.
func rowsAtOnce(n int) int {
	if n < factor.BandRows {
		return 48
	}
	return 192
}

// residual returns Y − (K + λI)·w from the given row on, summed in float64.
func (p Problem) residual(t kernel.Team, w kernel.Mat, first int) kernel.Mat {
	n := p.Y.Rows
	residual := p.Y.RowRange(first, n).Clone()
	t.Chunks(residual.Rows, rowsAtOnce(n), func(lo, hi int) {
		var s store
		defer s.release()
		units := borrow[float64](&s, hi-lo, n)
		fill(t.Solo(), p.K, units, first+lo)
		for i := range units.Rows {
			units.Row(i)[first+lo+i] += p.Ridge
		}
		t.Solo().Mul(residual.RowRange(lo, hi), -1, units, w, 1)
	})
	return residual
}

// miss is the worst ratio, over the outputs, of the residual's root mean square to Y's.
func (p Problem) miss(residual kernel.Mat) (worst float64) {
	got, of := columnDots(residual, residual), columnDots(p.Y, p.Y)
	for k := range got {
		if got[k] != 0 {
			worst = max(worst, math.Sqrt(got[k]/of[k]*float64(p.Y.Rows)/float64(residual.Rows)))
		}
	}
	return worst
}

// columnDots returns the dot product of each column of a with the same of b.
func columnDots(a, b kernel.Mat) []float64 {
	dots := make([]float64, a.Cols)
	for i := range a.Rows {
		other := b.Row(i)
		for k, v := range a.Row(i) {
			dots[k] += v * other[k]
		}
	}
	return dots
}
