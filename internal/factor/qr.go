package factor

import (
	"math"

	"github.com/annet/annet/internal/kernel"
)

// Absorb folds more rows [A B] into a QR factorisation by Householder
// reflections, so that RᵀR grows by AᵀA and RᵀC by AᵀB. The rows must be
// column-major. A is destroyed, and B is left as its part outside the range.
//
// Starting from Reset(√λ), R⁻¹C is the least-squares solution with ridge λ.
func (r Triangle) Absorb(t kernel.Team, rows kernel.Mat) {
	width := 192
	if r.n < 2500 {
		width = 96
	}
	q := reflections{t, make([]float64, width*max(rows.Rows, 2*rows.Cols))}
	for lo := 0; lo < r.n && t.Err() == nil; lo += width {
		n := min(width, r.n-lo)
		top, v, tri := r.Rows(lo, lo+n), rows.ColRange(lo, lo+n), kernel.New(n, n)
		q.panel(top.ColRange(0, n), v, tri)
		q.apply(v, tri, top.ColRange(n, top.Cols), rows.ColRange(lo+n, rows.Cols))
	}
}

// reflections builds and applies I − [I;V]·T·[I;V]ᵀ, with T upper triangular.
type reflections struct {
	team    kernel.Team
	scratch []float64
}

// apply reflects the stack [top; bottom].
func (q reflections) apply(v, tri, top, bottom kernel.Mat) {
	sum := kernel.Shape(q.scratch, top.Cols, top.Rows).T()
	w := kernel.Shape(q.scratch[len(sum.Data):], top.Rows, top.Cols)
	q.team.Copy(sum, top)
	q.team.Mul(sum, 1, v.T(), bottom, 1)
	q.team.Mul(w, 1, tri.T(), sum, 0)
	q.team.Worth(16*float64(len(w.Data))).Chunks(w.Rows, 8, func(lo, hi int) {
		top.RowRange(lo, hi).Add(-1, w.RowRange(lo, hi))
	})
	q.team.Mul(bottom, -1, v, w, 1)
}

// panel makes the stack [r; v] triangular, and leaves V in v and T in tri.
func (q reflections) panel(r, v, tri kernel.Mat) {
	const leaf = 12
	n := r.Rows
	if n <= leaf {
		columns(r, v.T(), tri)
		return
	}
	if q.atOnce(r, v, tri) {
		return
	}
	h := n / 2
	v1, v2 := v.ColRange(0, h), v.ColRange(h, n)
	t1, t2 := tri.View(0, 0, h, h), tri.View(h, h, n-h, n-h)
	q.panel(r.View(0, 0, h, h), v1, t1)
	q.apply(v1, t1, r.View(0, h, h, n-h), v2)
	q.panel(r.View(h, h, n-h, n-h), v2, t2)
	q.team.Mul(tri.View(0, h, h, n-h), -1, q.team.Times(t1, q.team.Times(v1.T(), v2)), t2, 0)
}

// atOnce gets a whole panel's reflections from products, which all threads
// share. With Z = v·r⁻¹ and SᵀS = I + ZᵀZ, they are V = Z(I+S)⁻¹ and
// T = I + S⁻¹, and the new triangle is −S·r. That is as accurate as column by
// column only while Z is small: when r has already seen rows like these.
func (q reflections) atOnce(r, v, tri kernel.Mat) bool {
	t, n := q.team, r.Rows
	limit := 2 * float64(n)
	if v.ColRange(0, 1).SumSquares() >= limit*r.At(0, 0)*r.At(0, 0) {
		return false
	}
	z := kernel.Shape(q.scratch, n, v.Rows).T()
	t.Copy(z, v)
	t.Solve(kernel.Lower, r.T(), z.T())
	s := kernel.Identity(n, 1)
	t.Gram(s, 1, z, 1)
	size := 0.0
	for i := range n {
		size += s.At(i, i) - 1
	}
	if !(size <= limit) || !Cholesky(t, s) {
		return false
	}
	t.Mul(r, -1, s, r.Clone(), 0)
	tri.AddDiagonal(1)
	t.Solve(kernel.Upper, s, tri)
	tri.AddDiagonal(1)
	s.AddDiagonal(1)
	t.Solve(kernel.Lower, s.T(), z.T())
	t.Copy(v, z)
	return true
}

// columns is the textbook panel. vt holds a column in each row.
func columns(r, vt, tri kernel.Mat) {
	for j := range r.Rows {
		v, row := vt.Row(j), r.Row(j)
		var tau float64
		row[j], tau = householder(row[j], v)
		for k := j + 1; k < r.Rows; k++ {
			w := tau * (row[k] + kernel.Dot(v, vt.Row(k)))
			row[k] -= w
			kernel.Axpy(-w, v, vt.Row(k))
		}
		tri.Set(j, j, tau)
		for k := range j {
			overlap := tau * kernel.Dot(vt.Row(k), v)
			for i := range k + 1 {
				tri.Set(i, j, tri.At(i, j)-tri.At(i, k)*overlap)
			}
		}
	}
}

// householder finds the reflection I − tau·[1;v][1;v]ᵀ that takes [head;tail]
// to [beta;0], and overwrites tail with v.
func householder(head float64, tail []float64) (beta, tau float64) {
	const negligible = 1e-280 // below it, squares have lost digits to underflow
	square := kernel.Dot(tail, tail)
	if square < negligible {
		return head, 0
	}
	beta = -math.Copysign(math.Sqrt(head*head+square), head)
	kernel.Scale(1/(head-beta), tail)
	return beta, (beta - head) / beta
}
