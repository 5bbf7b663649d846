package lstsq

import (
	"math"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

const (
	// gradedError limits the relative error that squaring may add. Where QR's own
	// is as large, it may be ten times that, up to gradedErrorCap.
	gradedError, gradedErrorCap = 1e-5, 1e-4
	// gradedGrowth limits how much larger than the sample's the rounding
	// errors of the elimination may be.
	gradedGrowth = 100
)

// pivotColumns is how many of n columns can be eliminated for about a tenth of
// the cost of the Gram matrix.
func pivotColumns(n int) int { return min(1008, max(72, n/20/24*24)) }

// pivots returns the first p rows of R in a QR of rows, and leaves in the other
// columns what the first p do not explain.
func (st *stream) pivots(rows kernel.Mat, p int, shift float64) kernel.Mat {
	r := factor.NewTriangle(p, st.n-p)
	r.Reset(shift)
	r.Absorb(st.Team, rows)
	return r.Rows(0, p)
}

// graded reduces H in half the flops of QR, or reports that it cannot.
//
// Forming HᵀH loses whatever lies below √ε times the norms of the columns. But
// if a few pivot columns explain nearly all of the columns that are close to
// dependent, they can be eliminated first: H = H′·P, where P = [R₁₁ R₁₂; 0 I]
// and top is [R₁₁ R₁₂]. Those columns of H′ are then small, and Cholesky does
// not mind their scale.
func (st *stream) graded(top kernel.Mat, norm, shift float64) (reduction, bool) {
	t, n, p := st.Team, st.n, top.Rows
	r := factor.NewTriangle(n, st.y.Cols)
	add := func(block kernel.Mat) {
		t.Solve(kernel.Lower, top.ColRange(0, p).T(), block.ColRange(0, p).T())
		t.Mul(block.ColRange(p, n), -1, block.ColRange(0, p), top.ColRange(p, n), 1)
		r.AddGram(t, block)
	}
	// The shift is n more rows, δI. Only the first p are changed by P.
	for i := p; i < n; i++ {
		r.Rows(i, i+1).Set(0, 0, shift*shift)
	}
	first := st.block.RowRange(0, p)
	first.Zero()
	first.AddDiagonal(shift)
	add(first)
	// The Cholesky factorisation is n/3m of this pass's work, and the cut may be as much again.
	st.each(0.95*float64(st.m)/(float64(st.m)+float64(n)/2), add)

	squares, growth := make([]float64, n), 0.0
	for i := range n {
		squares[i] = r.Rows(i, i+1).At(0, 0)
		if i < p {
			growth += squares[i] * kernel.Dot(top.Row(i), top.Row(i))
		}
	}
	if !(growth <= gradedGrowth*top.SumSquares()) || !r.Cholesky(t) || !st.accurate(r, squares, norm, p) {
		return reduction{}, false
	}

	// R = R′·P, which changes only the first p rows.
	rows := r.Rows(0, p).ColRange(0, n)
	corner := rows.ColRange(0, p).Clone()
	rows.ColRange(0, p).Zero()
	t.Mul(rows, 1, corner, top, 1)
	return reduction{r: r, route: "graded Cholesky"}, true
}

// accurate judges the factor R′ of the Gram matrix G, given G's diagonal and σ₁.
//
// Rounding moves Gᵢⱼ by up to about ε·√(GᵢᵢGⱼⱼ), so ε·Σ Gᵢᵢ(G⁻¹)ᵢᵢ bounds the relative
// change in any of its eigenvalues. The like bound for QR is ε·σ₁·‖R⁻¹‖_F. Errors
// of random sign come to 1/√n of either. Random vectors estimate the inverse.
func (st *stream) accurate(r factor.Triangle, squares []float64, norm float64, pivots int) bool {
	probes := kernel.Random(st.n, probeCount, 1)
	r.Solve(st.Team, probes)
	var inflation, inverse float64
	for i, square := range squares {
		diagonal := kernel.Dot(probes.Row(i), probes.Row(i)) / probeCount
		inflation += square * diagonal
		if i >= pivots { // these rows of R′⁻¹ are R⁻¹'s too
			inverse += diagonal
		}
	}
	squaring, qr := st.roundingUnit()*inflation, st.roundingUnit()*norm*math.Sqrt(inverse)
	return squaring <= max(gradedError, min(10*qr, gradedErrorCap))
}

func (st *stream) roundingUnit() float64 { return factor.Eps / math.Sqrt(float64(st.n)) }
