package factor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
)

// A Skeleton is k rows of a matrix, and how to make the others from them.
type Skeleton struct {
	// Order lists the k rows, as they were taken, and then the others.
	Order []int
	// Lower is L in LQ, the factors of the k rows. Rest times those rows gives the others.
	Lower, Rest kernel.Mat
	// Size is k. If the search was given up, Order is nil, and Size is forecast from the decay so far.
	Size float64
}

// NewSkeleton runs Gram–Schmidt with pivoting on the rows of a, which it destroys.
//
// The columns of a are taken to be random sums of those of a longer matrix. The
// search ends when the error on that matrix, in the Frobenius norm, is expected
// to be within the tolerance. It is given up when k nears the number of columns.
func NewSkeleton(t kernel.Team, a kernel.Mat, tolerance float64) Skeleton {
	const (
		block  = 192
		spread = 0.03 // the least that a pivot may be, against the first of its block
	)
	most := min(a.Rows, a.Cols*7/8)
	lower, squares, order := kernel.New(a.Rows, most), make([]float64, a.Rows), make([]int, a.Rows)
	for i := range order {
		order[i] = i
	}
	var earlier struct{ k, least float64 } // a point of the decay, for the forecast
	for k := 0; t.Err() == nil; {
		rest, left := a.RowRange(k, a.Rows), squares[k:]
		t.Chunks(rest.Rows, 64, func(lo, hi int) {
			for i := lo; i < hi; i++ {
				left[i] = kernel.Dot(rest.Row(i), rest.Row(i))
			}
		})
		// A fit to few columns looks better than the best by as much as it is worse.
		flattery := math.Sqrt(float64(a.Cols) / float64(a.Cols-k))
		least := math.Sqrt(floats.Sum(left)) * flattery
		if k <= most*3/4 {
			earlier.k, earlier.least = float64(k), least
		}
		if least == 0 && k == 0 {
			break
		}
		if least*flattery <= tolerance && k > 0 {
			s := Skeleton{order, lower.View(0, 0, k, k), lower.View(k, 0, a.Rows-k, k), float64(k)}
			t.Solve(kernel.Upper, s.Lower.T(), s.Rest.T())
			return s
		}
		if k == most {
			slope := math.Log(earlier.least/least) / (float64(k) - earlier.k)
			return Skeleton{Size: float64(k) + math.Log(least*flattery/tolerance)/max(slope, Eps)}
		}

		bySize := make([]int, len(left))
		floats.Argsort(left, bySize)
		candidates := bySize[len(left)-min(block, most-k):]
		taken, q := Orthonormal(t, rest.Pick(candidates), spread*math.Sqrt(left[len(left)-1]))
		// A second pass, in the same order, makes them orthonormal to rounding.
		gram := kernel.New(q.Rows, q.Rows)
		t.Gram(gram, 1, q.T(), 0)
		Cholesky(t, gram)
		t.Solve(kernel.Lower, gram.T(), q)

		coordinates := lower.View(k, k, rest.Rows, q.Rows)
		t.Mul(coordinates, 1, rest, q.T(), 0)
		t.Mul(rest, -1, coordinates, q, 1)
		for i, c := range taken {
			taken[i] = order[k+candidates[c]]
		}
		for _, row := range taken {
			at := slices.Index(order, row)
			a.SwapRows(k, at)
			lower.SwapRows(k, at)
			order[k], order[at] = order[at], order[k]
			k++
		}
	}
	return Skeleton{Size: math.Inf(1)}
}
