package factor

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
)

// Norm returns the largest singular value of a, in either layout.
func Norm(t kernel.Team, a kernel.Mat) float64 {
	if a.ColStride != 1 {
		a = a.T()
	}
	return norm(t, a.Rows, a.Cols, a.Row)
}

// Norm returns the largest singular value of R.
func (r Triangle) Norm(t kernel.Team) float64 {
	return norm(t, r.n, r.n, func(i int) []float64 { return r.Rows(i, i+1).Row(0)[:r.n-i] })
}

// norm runs Lanczos on AᵀA until the top Ritz value stops moving. Rows that
// are shorter than n are aligned to the right.
func norm(t kernel.Team, m, n int, row func(i int) []float64) float64 {
	const maxSteps = 200
	var basis [][]float64
	var diagonal, off []float64
	v, top, unit := kernel.Random(1, n, 1).Data, 0.0, 0.0
	floats.Scale(1/floats.Norm(v, 2), v)
	for range min(n, maxSteps) {
		w := t.Sum(0, m, n, func(i int, sum []float64) {
			r := row(i)
			kernel.Axpy(kernel.Dot(r, v[n-len(r):]), r, sum[n-len(r):])
		})
		if unit == 0 { // keeps fourth powers in range
			if unit = floats.Norm(w, 2); unit == 0 {
				return 0
			}
		}
		kernel.Scale(1/unit, w)
		basis, diagonal = append(basis, v), append(diagonal, kernel.Dot(v, w))
		for range 2 {
			for _, b := range basis {
				kernel.Axpy(-kernel.Dot(b, w), b, w)
			}
		}
		before, beta := top, floats.Norm(w, 2)
		top = floats.Max(Tridiagonal(t, diagonal, off).Values)
		if !(top-before > 4*Eps*top && beta > Eps*top) {
			break
		}
		floats.Scale(1/beta, w)
		v, off = w, append(off, beta)
	}
	return math.Sqrt(top * unit)
}
