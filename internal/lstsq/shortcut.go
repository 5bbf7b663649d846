package lstsq

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

// These only predict which route will hold. Each route checks its own result.
const (
	// cheapFlops is the size of QR that is not worth a further pass to avoid.
	cheapFlops = 2e10
	// smoothRemainder is the most of σ₁ that the pivots leave if no column is rough.
	smoothRemainder = 0.03
	// spentRemainder is the most, over τ, that they leave of half the columns if the rank is low.
	spentRemainder = 30
	// furtherShrinkage is how much of a column's remainder all the other columns may yet explain.
	furtherShrinkage = 300
)

// shortcut takes the route that a sample of H predicts to beat QR, if there is one and it holds.
//
// Saturated units give columns of two kinds: rough ones, which are far from
// dependent, and smooth ones, which are nearly constant. One pivot, the hub,
// serves the second kind, unless they also depend closely on each other.
func (st *stream) shortcut(sample kernel.Mat, norm, shift float64) (reduction, bool) {
	n, p := st.n, pivotColumns(st.n)
	if n < 2*p || sample.Rows < 3*p {
		return reduction{}, false
	}
	hub, besideHub := mostParallel(st.Team, sample)
	top := st.pivots(sample, p, shift)
	var remainder, inflation float64
	spent := 0
	for j := p; j < n; j++ {
		square := sample.ColRange(j, j+1).SumSquares()
		remainder += square
		inflation += besideHub[j] / max(shift*shift, square/(furtherShrinkage*furtherShrinkage))
		if math.Sqrt(square) < spentRemainder*shift {
			spent++
		}
	}
	cheap := 2*float64(st.m)*float64(n)*float64(n) < cmp.Or(st.cheapFlops, cheapFlops)
	if spent > n/2 && !cheap {
		if reduced, ok := st.skeleton(norm, shift); ok {
			return reduced, true
		}
	}
	switch {
	case math.Sqrt(remainder) < smoothRemainder*norm:
		return st.graded(top, norm, shift)
	case cheap:
		return reduction{}, false
	case st.roundingUnit()*inflation <= gradedError:
		st.front = hub
		return st.graded(st.pivots(st.sample(), 1, shift), norm, shift)
	}

	// A column may be rough on only a few rows, which the sample has missed.
	return st.graded(st.pivots(st.sketch(sample.Rows), p, shift), norm, shift)
}

// mostParallel returns, of some evenly spaced columns, the one whose
// elimination most shrinks the product of the norms of the others, and
// the squared norms that it leaves.
func mostParallel(t kernel.Team, a kernel.Mat) (column int, remainders []float64) {
	const candidates = 96
	columns, step := a.T(), (a.Cols-1)/candidates+1
	squares := make([]float64, a.Cols)
	for j := range squares {
		squares[j] = kernel.Dot(columns.Row(j), columns.Row(j)) + negligible*negligible
	}
	products := t.Times(columns.Every(step), a)
	volumes := make([]float64, products.Rows)
	t.For(products.Rows, func(i int) {
		shares := products.Row(i)
		for j, v := range shares {
			shares[j] = max(factor.Eps, 1-(v/squares[j])*(v/squares[i*step]))
			volumes[i] += math.Log(shares[j])
		}
	})
	best := floats.MinIdx(volumes)
	floats.Mul(squares, products.Row(best))
	return step * best, squares
}
