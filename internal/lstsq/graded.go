package lstsq

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

const (
	// gradedRemainder is how small, against σ₁, the rest of H must be for many
	// pivots to be of use.
	gradedRemainder = 0.03
	// gradedError limits the relative error that squaring may add. Where QR's own
	// is as large, it may be ten times that, up to gradedErrorCap.
	gradedError, gradedErrorCap = 1e-5, 1e-4
	// gradedGrowth limits how much larger than the sample's the rounding
	// errors of the elimination may be.
	gradedGrowth = 100
	// cheapFlops is the size of QR that is not worth trying to avoid.
	cheapFlops = 2e10
)

// pivotColumns is how many of n columns can be eliminated for about a tenth of
// the cost of the Gram matrix.
func pivotColumns(n int) int { return min(1008, max(72, n/20/24*24)) }

// graded fills the triangle in half the flops of QR, or reports that it cannot.
//
// Forming HᵀH loses whatever lies below √ε times the norms of the columns. But
// if a few pivot columns explain nearly all of the columns that are close to
// dependent, they can be eliminated first: H = H′·P, where P = [R₁₁ R₁₂; 0 I]
// comes from a QR of the sample. Those columns of H′ are then small, and
// Cholesky does not mind their scale.
func (st *stream) graded(sample kernel.Mat, norm, shift float64) bool {
	n, p := st.n, pivotColumns(st.n)
	if n < 2*p || sample.Rows < 3*p {
		return false
	}
	pivots := func(p int) kernel.Mat {
		r := factor.NewTriangle(p, n-p)
		r.Reset(shift)
		r.Absorb(st.Team, sample)
		return r.Rows(0, p)
	}
	hub := mostParallel(st.Team, sample)
	top := pivots(p)
	if limit := gradedRemainder * norm; sample.ColRange(p, n).SumSquares() < limit*limit {
		return st.square(top, norm, shift)
	}
	// Saturated units give columns of two kinds: rough ones, which are far from
	// dependent as they are, and nearly constant ones. One pivot serves the
	// second kind, and more would only pass the roughness on.
	if 2*float64(st.m)*float64(n)*float64(n) < cheapFlops {
		return false
	}
	st.front = hub
	sample = st.sample()
	return st.square(pivots(1), norm, shift)
}

// mostParallel returns, of some evenly spaced columns, the one whose
// elimination most shrinks the product of the norms of the others.
func mostParallel(t kernel.Team, a kernel.Mat) (column int) {
	const candidates = 96
	columns, step := a.T(), (a.Cols-1)/candidates+1
	squares := make([]float64, a.Cols)
	for j := range squares {
		squares[j] = kernel.Dot(columns.Row(j), columns.Row(j)) + negligible*negligible
	}
	products := t.Times(columns.Every(step), a)
	volumes := make([]float64, products.Rows)
	t.For(products.Rows, func(i int) {
		for j, v := range products.Row(i) {
			volumes[i] += math.Log(max(factor.Eps, 1-(v/squares[j])*(v/squares[i*step])))
		}
	})
	return step * floats.MinIdx(volumes)
}

// square forms and factors the Gram matrix of H′, given the top rows of P.
func (st *stream) square(top kernel.Mat, norm, shift float64) bool {
	t, n, p := st.Team, st.n, top.Rows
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
	if !(growth <= gradedGrowth*top.SumSquares()) || !st.r.Cholesky(t) || !st.accurate(squares, norm, p) {
		return false
	}

	// R = R′·P, which changes only the first p rows.
	rows := st.r.Rows(0, p).ColRange(0, n)
	corner := rows.ColRange(0, p).Clone()
	rows.ColRange(0, p).Zero()
	t.Mul(rows, 1, corner, top, 1)
	return true
}

// accurate judges the factor R′ of the Gram matrix G, given G's diagonal and σ₁.
//
// Rounding moves Gᵢⱼ by up to about ε·√(GᵢᵢGⱼⱼ), so ε·Σ Gᵢᵢ(G⁻¹)ᵢᵢ bounds the relative
// change in any of its eigenvalues. The like bound for QR is ε·σ₁·‖R⁻¹‖_F. Errors
// of random sign come to 1/√n of either. Random vectors estimate the inverse.
func (st *stream) accurate(squares []float64, norm float64, pivots int) bool {
	probes := kernel.Random(st.n, probeCount, 1)
	st.r.Solve(st.Team, probes)
	var inflation, inverse float64
	for i, square := range squares {
		diagonal := kernel.Dot(probes.Row(i), probes.Row(i)) / probeCount
		inflation += square * diagonal
		if i >= pivots { // these rows of R′⁻¹ are R⁻¹'s too
			inverse += diagonal
		}
	}
	unit := factor.Eps / math.Sqrt(float64(st.n))
	squaring, qr := unit*inflation, unit*norm*math.Sqrt(inverse)
	return squaring <= max(gradedError, min(10*qr, gradedErrorCap))
}
