package lstsq

import (
	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

const (
	// gradedRemainder is how small, against σ₁, the rest of H must be once the
	// pivot columns are taken out, for the route to be worth trying.
	gradedRemainder = 0.03
	// gradedError limits the bound on the relative error that squaring adds.
	gradedError = 1e-4
	// gradedGrowth limits how much larger than the sample's the rounding
	// errors of the elimination may be.
	gradedGrowth = 100
)

// pivotColumns is how many of n columns graded eliminates, for about a tenth
// of the cost of the Gram matrix.
func pivotColumns(n int) int { return min(1008, max(72, n/20/24*24)) }

// graded fills the triangle in half the flops of QR, or reports that it cannot.
//
// Forming HᵀH loses whatever lies below √ε times the norms of the columns. But
// if a few columns explain nearly all of the others, they can be eliminated
// first: H = H′·P, where P = [R₁₁ R₁₂; 0 I] comes from a QR of the sample. The
// columns of H′ are then small, and Cholesky does not mind their scale.
func (st stream) graded(sample kernel.Mat, norm, shift float64) bool {
	t, n, p := st.Team, st.n, pivotColumns(st.n)
	if n < 2*p || sample.Rows < 3*p {
		return false
	}
	pivots := factor.NewTriangle(p, n-p)
	pivots.Reset(shift)
	pivots.Absorb(t, sample)
	if limit := gradedRemainder * norm; !(sample.ColRange(p, n).SumSquares() < limit*limit) {
		return false
	}

	top := pivots.Rows(0, p)
	add := func(block kernel.Mat) {
		t.Solve(kernel.Lower, top.ColRange(0, p).T(), block.ColRange(0, p).T())
		t.Mul(block.ColRange(p, n), -1, block.ColRange(0, p), top.ColRange(p, n), 1)
		st.r.AddGram(t, block)
	}
	// The shift is n more rows, δI. Only the first p are changed by P.
	for i := p; i < n; i++ {
		st.r.Rows(i, i+1).Set(0, 0, shift*shift)
	}
	first := st.block.RowRange(0, p)
	first.Zero()
	first.AddDiagonal(shift)
	add(first)
	st.each(add)

	squares, growth := make([]float64, n), 0.0
	for i := range n {
		squares[i] = st.r.Rows(i, i+1).At(0, 0)
		if i < p {
			growth += squares[i] * kernel.Dot(top.Row(i), top.Row(i))
		}
	}
	if !(growth <= gradedGrowth*top.SumSquares()) || !st.r.Cholesky(t) || !(st.squaringError(squares) <= gradedError) {
		return false
	}

	// R = R′·P, which changes only the first p rows.
	rows := st.r.Rows(0, p).ColRange(0, n)
	corner := rows.ColRange(0, p).Clone()
	rows.ColRange(0, p).Zero()
	t.Mul(rows, 1, corner, top, 1)
	return true
}

// squaringError is ε·Σ Gᵢᵢ(G⁻¹)ᵢᵢ, given the diagonal of G = R′ᵀR′. Rounding moves
// Gᵢⱼ by about ε·√(GᵢᵢGⱼⱼ), so this bounds the relative change in any of its
// eigenvalues. The diagonal of the inverse is estimated from random vectors.
func (st stream) squaringError(squares []float64) (bound float64) {
	probes := kernel.Random(st.n, probeCount, 1)
	st.r.Solve(st.Team, probes)
	for i, square := range squares {
		bound += square * kernel.Dot(probes.Row(i), probes.Row(i))
	}
	return factor.Eps * bound / probeCount
}
