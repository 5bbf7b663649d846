package factor

import (
	"math"

	"gonum.org/v1/gonum/lapack/gonum"

	"github.com/annet/annet/internal/kernel"
)

// SVD is A = U·diag(Values)·Vᵀ. The values have either sign and no order.
type SVD struct {
	Values      []float64
	left, right Orthogonal
	cols        int
}

// NewSVD decomposes a row-major a, which it may keep for its own use.
func NewSVD(t kernel.Team, a kernel.Mat) SVD {
	if a.Rows < a.Cols {
		f := NewSVD(t, a.T().Clone())
		return SVD{f.Values, f.right, f.left, a.Cols}
	}
	f := SVD{make([]float64, a.Cols), Orthogonal{team: t}, Orthogonal{team: t}, a.Cols}
	scale := normalise(a)
	off := f.bidiagonalise(t, a)
	deflate(t, f.Values, off, func(lo, hi int, tiny float64) { f.step(off, lo, hi, tiny) })
	kernel.Scale(scale, f.Values)
	return f
}

// bidiagonalise sweeps the matrix once a step: as soon as a row has had both
// reflections, it adds its share to the next step's product columnᵀ·A.
func (f *SVD) bidiagonalise(t kernel.Team, a kernel.Mat) (off []float64) {
	m, n := a.Rows, a.Cols
	off = make([]float64, n)
	column := a.ColRange(0, 1).Clone().Data
	y := t.Sum(0, m, n-1, func(i int, y []float64) { kernel.Axpy(column[i], a.Row(i)[1:], y) })
	for k := 0; k < n && t.Err() == nil; k++ {
		u, head := column, column[0]
		beta, leftTau := f.left.addMirror(u)
		f.Values[k] = beta
		v := a.Row(k)[k+1:]
		if len(v) == 0 {
			break
		}
		if leftTau == 0 {
			clear(y)
		} else { // y becomes tau·uᵀA
			kernel.Axpy(-beta, v, y)
			kernel.Scale(leftTau/(head-beta), y)
		}
		kernel.Axpy(-1, y, v)
		var rightTau float64
		off[k], rightTau = f.right.addMirror(v)

		column = make([]float64, m-k-1)
		y = t.Sum(0, len(column), len(v)-1, func(i int, next []float64) {
			row := a.Row(k + 1 + i)[k+1:]
			kernel.Axpy(-u[i+1], y, row)
			kernel.Axpy(-rightTau*kernel.Dot(row, v), v, row)
			column[i] = row[0]
			kernel.Axpy(row[0], row[1:], next)
		})
	}
	return off
}

// step is one implicit QR step on rows lo to hi of the bidiagonal.
func (f *SVD) step(e []float64, lo, hi int, tiny float64) {
	d := f.Values
	left, right := f.left.addSweep(lo, hi), f.right.addSweep(lo, hi)
	singular := false
	for i := lo; i <= hi; i++ {
		if math.Abs(d[i]) <= tiny {
			d[i], singular = 0, true
		}
	}
	if singular { // Demmel and Kahan's unshifted step takes a zero to the end
		c, lc, ls := 1.0, 1.0, 0.0
		for i := lo; i < hi; i++ {
			var s, r float64
			c, s, r = givens(d[i]*c, e[i])
			if i > lo {
				e[i-1] = ls * r
			}
			lc, ls, d[i] = givens(lc*r, d[i+1]*s)
			right[i-lo], left[i-lo] = turn{c, s}, turn{lc, ls}
		}
		d[hi], e[hi-1] = d[hi]*c*lc, d[hi]*c*ls
		return
	}

	shift, _ := gonum.Implementation{}.Dlas2(d[hi-1], e[hi-1], d[hi])
	x, bulge := (d[lo]-shift)*(d[lo]+shift), d[lo]*e[lo]
	for i := lo; i < hi; i++ {
		c, s, r := givens(x, bulge)
		right[i-lo] = turn{c, s}
		if i > lo {
			e[i-1] = r
		}
		x, e[i], bulge, d[i+1] = c*d[i]+s*e[i], c*e[i]-s*d[i], s*d[i+1], c*d[i+1]
		c, s, d[i] = givens(x, bulge)
		left[i-lo] = turn{c, s}
		e[i], d[i+1] = c*e[i]+s*d[i+1], c*d[i+1]-s*e[i]
		if i+1 < hi {
			x, bulge, e[i+1] = e[i], s*e[i+1], c*e[i+1]
		}
	}
}

// Apply returns V·diag(g(σ))·Uᵀy: with g(σ) = 1/σ, the pseudoinverse.
func (f SVD) Apply(g func(sigma float64) float64, y kernel.Mat) kernel.Mat {
	c, x := f.left.To(y), kernel.New(f.cols, y.Cols)
	for i, value := range f.Values {
		kernel.Axpy(math.Copysign(1, value)*g(math.Abs(value)), c.Row(i), x.Row(i))
	}
	return f.right.From(x)
}
