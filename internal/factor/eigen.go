package factor

import (
	"math"
	"slices"

	"github.com/annet/annet/internal/kernel"
)

// Eigen is A = Q·diag(Values)·Qᵀ, the values in no particular order.
type Eigen struct {
	Values  []float64
	Vectors Orthogonal
}

// NewEigen decomposes the symmetric matrix whose upper triangle is in a
// row-major a, and keeps a for its own use.
func NewEigen(t kernel.Team, a kernel.Mat) Eigen {
	n, scale := a.Rows, normalise(a)
	f := Eigen{make([]float64, n), Orthogonal{team: t}}
	off := make([]float64, n)
	// A step's update A −= v·wᵀ + w·vᵀ waits for the next step's product A·u,
	// so that the matrix is swept once a step. Both are aligned to the right.
	v, w := make([]float64, n), make([]float64, n)
	updated := func(i int) []float64 {
		row, at := a.Row(i)[i:], len(v)-(n-i)
		kernel.Axpy(-v[at], w[at:], row)
		kernel.Axpy(-w[at], v[at:], row)
		return row
	}
	for k := 0; k < n && t.Err() == nil; k++ {
		row := updated(k)
		f.Values[k] = row[0]
		u := row[1:]
		if len(u) == 0 {
			break
		}
		beta, tau := f.Vectors.addMirror(u)
		p := t.Sum(0, len(u), len(u), func(i int, p []float64) {
			row := updated(k + 1 + i)
			p[i] += kernel.Dot(row, u[i:])
			kernel.Axpy(u[i], row[1:], p[i+1:])
		})
		kernel.Scale(tau, p)
		kernel.Axpy(-tau/2*kernel.Dot(p, u), u, p)
		off[k], v, w = beta, u, p
	}
	f.diagonalise(t, off)
	kernel.Scale(scale, f.Values)
	return f
}

// Tridiagonal decomposes the symmetric matrix with that diagonal and off-diagonal.
func Tridiagonal(t kernel.Team, diagonal, off []float64) Eigen {
	f := Eigen{slices.Clone(diagonal), Orthogonal{team: t}}
	f.diagonalise(t, slices.Clone(off))
	return f
}

// diagonalise runs implicit QR steps with Wilkinson's shift.
func (f *Eigen) diagonalise(t kernel.Team, e []float64) {
	d := f.Values
	deflate(t, d, e, func(lo, hi int, _ float64) {
		gap, last := (d[hi-1]-d[hi])/2, e[hi-1]
		shift := d[hi] - last*(last/(gap+math.Copysign(math.Hypot(gap, last), gap)))
		turns := f.Vectors.addSweep(lo, hi)
		x, bulge := d[lo]-shift, e[lo]
		for i := lo; i < hi; i++ {
			c, s, r := givens(x, bulge)
			turns[i-lo] = turn{c, s}
			if i > lo {
				e[i-1] = r
			}
			q := s*(d[i+1]-d[i]) + 2*c*e[i]
			d[i], d[i+1], e[i] = d[i]+s*q, d[i+1]-s*q, c*q-e[i]
			if i+1 < hi {
				x, bulge, e[i+1] = e[i], s*e[i+1], c*e[i+1]
			}
		}
	})
}

// Apply returns g(A)·x.
func (f Eigen) Apply(g func(value float64) float64, x kernel.Mat) kernel.Mat {
	y := f.Vectors.To(x)
	for i, value := range f.Values {
		kernel.Scale(g(value), y.Row(i))
	}
	return f.Vectors.From(y)
}
