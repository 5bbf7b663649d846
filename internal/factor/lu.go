package factor

import (
	"math"

	"gonum.org/v1/gonum/blas/gonum"

	"github.com/annet/annet/internal/kernel"
)

// LU is A·P = L·U with a unit diagonal in U. It pivots on columns, because
// searching and swapping then run along the stored rows.
type LU struct {
	a      kernel.Mat
	pivots []int
}

// NewLU factors a square, row-major a in place. It fails at a zero pivot.
func NewLU(t kernel.Team, a kernel.Mat) (LU, bool) {
	f := LU{a, make([]int, a.Rows)}
	return f, f.eliminate(t, 0, a.Rows)
}

// eliminate factors rows lo to hi-1, from column lo on.
func (f LU) eliminate(t kernel.Team, lo, hi int) bool {
	const leaf = 8
	a, n := f.a, f.a.Cols
	if hi-lo <= leaf {
		for i := lo; i < hi; i++ {
			f.pivots[i] = i + gonum.Implementation{}.Idamax(n-i, a.Row(i)[i:], 1)
			f.swap(t, lo, hi, i, i+1)
			row := a.Row(i)
			if !(math.Abs(row[i]) > 0) {
				return false
			}
			kernel.Scale(1/row[i], row[i+1:])
			for j := i + 1; j < hi; j++ {
				kernel.Axpy(-a.At(j, i), row[i+1:], a.Row(j)[i+1:])
			}
		}
		return true
	}
	mid := lo + max(leaf, (hi-lo)/2/leaf*leaf)
	if t.Err() != nil || !f.eliminate(t, lo, mid) {
		return false
	}
	f.swap(t, mid, hi, lo, mid)
	left := a.View(mid, lo, hi-mid, mid-lo)
	t.Solve(kernel.UnitLower, a.View(lo, lo, mid-lo, mid-lo).T(), left.T())
	t.Mul(a.View(mid, mid, hi-mid, n-mid), -1, left, a.View(lo, mid, mid-lo, n-mid), 1)
	if !f.eliminate(t, mid, hi) {
		return false
	}
	f.swap(t, lo, mid, mid, hi)
	return true
}

// swap applies pivots from to until-1 to rows lo to hi-1.
func (f LU) swap(t kernel.Team, lo, hi, from, until int) {
	t.Worth(200*float64((hi-lo)*(until-from))).Chunks(hi-lo, 16, func(first, last int) {
		for i := lo + first; i < lo+last; i++ {
			row := f.a.Row(i)
			for j := from; j < until; j++ {
				row[j], row[f.pivots[j]] = row[f.pivots[j]], row[j]
			}
		}
	})
}

// Solve overwrites a row-major b with A⁻¹b.
func (f LU) Solve(t kernel.Team, b kernel.Mat) {
	t.Solve(kernel.Lower, f.a, b)
	t.Solve(kernel.UnitUpper, f.a, b)
	for i := b.Rows - 1; i >= 0; i-- {
		b.SwapRows(i, f.pivots[i])
	}
}
