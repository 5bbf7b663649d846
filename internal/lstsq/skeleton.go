package lstsq

import (
	"math"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

// skeletonError is the Frobenius norm, over τ, of what a skeleton may leave out
// of H; the search aims at half of it. That is spread over hundreds of
// directions, so it moves a singular value near τ by far less.
const skeletonError = 0.3

// skeleton reduces H = H₁·[I Z], where H₁ is k of its columns, in under 2mk² flops.
// It reports that it cannot if k would not be well below n.
//
// With UᵀU = I + ZZᵀ, the rows of V = U⁻ᵀ[I Z] are orthonormal. So H·Vᵀ = H₁·Uᵀ
// has the singular values of H, and so has R₁·Uᵀ, where H₁ = Q·R₁.
func (st *stream) skeleton(norm, shift float64) (reduction, bool) {
	columns := st.chooseColumns(skeletonError * shift / 2)
	if columns.Order == nil {
		return reduction{}, false
	}
	t, z, k := st.Team, columns.Rest.T(), columns.Lower.Rows
	// stack returns [top; bottom], with its rows in the order of H's columns.
	stack := func(top, bottom kernel.Mat) kernel.Mat {
		x := kernel.New(st.n, top.Cols)
		for i, j := range columns.Order {
			if i < k {
				copy(x.Row(j), top.Row(i))
			} else {
				copy(x.Row(j), bottom.Row(i-k))
			}
		}
		return x
	}

	// H takes [−ZΩ; Ω] to zero, but for what the skeleton leaves out.
	probes := kernel.Random(st.n-k, probeCount, 4)
	images := t.Times(z, probes)
	images.Scale(-1)
	missed := math.Sqrt(Times(t, st.h, stack(images, probes)).SumSquares() / probeCount)
	u := kernel.Identity(k, 1)
	t.Gram(u, 1, z.T(), 1)
	if !(missed <= skeletonError*shift) || !factor.Cholesky(t, u) {
		return reduction{}, false
	}

	// The shift belongs to H·Vᵀ. H₁ gets one so small that U leaves it negligible.
	slight := 1e-3 * shift / factor.Norm(t, u)
	narrow := st.inner(0.7, someColumns{st.h, columns.Order[:k]}, st.y)
	first, ok := narrow.graded(leadingPivots(columns.Lower.T(), narrow.block.Rows), norm, slight)
	if !ok {
		first = narrow.householder(slight)
	}
	reduced := st.inner(0.3, Outer{A: first.r.Square(), B: u.T()}, first.r.Side()).householder(shift)
	reduced.route = "skeleton, " + first.route
	reduced.widen = func(x kernel.Mat) kernel.Mat {
		t.Solve(kernel.Upper, u, x)
		return stack(x, t.Times(z.T(), x))
	}
	return reduced, true
}

// chooseColumns looks for a skeleton in a sketch, which must have more rows than
// the skeleton has columns. The sample forecasts how many, and so does a sketch that proves too short.
func (st *stream) chooseColumns(tolerance float64) factor.Skeleton {
	n := float64(st.n)
	// A sketch and its factor may have the memory that the other routes would take.
	longest := math.Floor(min(0.7*n, (Need(st.m, st.n, st.y.Cols)/n-float64(st.block.Rows))/2))
	columns, rows := factor.Skeleton{Size: factor.NewSkeleton(st.Team, st.sample().T(), tolerance).Size}, 0.0
	for columns.Order == nil && 1.2*columns.Size < longest && rows < longest {
		rows = math.Floor(min(longest, max(512, 2.2*columns.Size, 1.5*rows))) // forecasts run low, as the decay slows
		columns = factor.NewSkeleton(st.Team, st.sketch(int(rows)).T(), tolerance)
	}
	return columns
}

// leadingPivots returns the first rows of a pivoted R: those without which the rest spans five decades.
func leadingPivots(r kernel.Mat, most int) kernel.Mat {
	p, last := 1, r.At(r.Rows-1, r.Rows-1)
	for p < min(r.Rows, most, factor.BandRows) && r.At(p, p) > 1e5*last {
		p++
	}
	top := r.RowRange(0, p).Clone()
	for i := range p {
		clear(top.Row(i)[:i]) // rounding
	}
	return top
}
