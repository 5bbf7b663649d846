package lstsq

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
)

// eager is a solver that tries every shortcut on matrices small enough for gonum's SVD.
func eager(t *testing.T) Solver {
	s := solver(t)
	s.cheapFlops = 1
	return s
}

// decaying returns a matrix whose spectrum falls smoothly through τ, well before its last column.
func decaying(seed uint64, m, n int) kernel.Mat {
	rng, tau := mattest.Rand(seed), float64(m)*factor.Eps
	values := slices.Concat(logSpan(50, top, 100*tau), logSpan(30, 80*tau, 1.2*tau), logSpan(20, tau/1.2, tau/50))
	return mattest.Compose(mattest.Orthonormal(rng, m, len(values)), values, mattest.Orthonormal(rng, n, len(values)))
}

func TestSkeletonAgainstSVD(t *testing.T) {
	const m, n = 2400, 280
	for _, rare := range []int{0, 12} {
		rng, h := mattest.Rand(1), decaying(2, m, n)
		for i := range rare { // rows that the sample misses, each a direction of its own
			kernel.Axpy(1e-6, mattest.Normal(rng, 1, n).Data, h.Row(3*i+1))
		}
		y := mattest.Normal(rng, m, 3)
		want, rank := mattest.Pinv(h, y)
		t.Run(fmt.Sprint(rare, " rare rows"), func(t *testing.T) {
			s, done := eager(t), []float64{0}
			s.Progress = func(fraction float64) { done = append(done, fraction) }
			got := must(t)(s.Solve(Stored(h), y))
			agree(t, got, h, want, rank, "skeleton", 0.02)
			if !slices.IsSorted(done) || slices.Max(done) > 1 || slices.Max(done) < 0.7 {
				t.Errorf("progress went %.2f", done)
			}
			s.Team = kernel.NewTeam(t.Context(), 1)
			if !slices.Equal(must(t)(s.Solve(Stored(h), y)).X.Data, got.X.Data) {
				t.Error("one thread differs from three")
			}
		})
	}
}

// The sample foretells a low rank, and the rows outside it have full rank.
func TestSkeletonHandsOver(t *testing.T) {
	const m, n = 2400, 280
	rng, h := mattest.Rand(3), decaying(4, m, n)
	for i := 1; i < m; i += 3 {
		kernel.Axpy(1e-5, mattest.Normal(rng, 1, n).Data, h.Row(i))
	}
	y := mattest.Normal(rng, m, 2)
	want, rank := mattest.Pinv(h, y)
	agree(t, must(t)(eager(t).Solve(Stored(h), y)), h, want, rank, "", 1e-6)
}

// Whichever shortcut such a matrix tempts, the answer is pinv's.
func TestShortcutsOnDegenerateMatrices(t *testing.T) {
	const m, n = 900, 200
	for _, rank := range []int{1, 5, 80, 150} {
		rng := mattest.Rand(uint64(rank))
		h, y := mattest.Times(mattest.Normal(rng, m, rank), mattest.Normal(rng, rank, n)), mattest.Normal(rng, m, 2)
		h.ColRange(0, rank%7).Zero()
		want, _ := mattest.Pinv(h, y)
		agree(t, must(t)(eager(t).Solve(Stored(h), y)), h, want, rank, "", 1e-7)
	}
	if got := must(t)(eager(t).Solve(Stored(kernel.New(m, n)), kernel.Random(m, 1, 1))); got.Rank != 0 || got.X.SumSquares() != 0 {
		t.Errorf("zeros: rank %d, squared norm %g", got.Rank, got.X.SumSquares())
	}
}

func TestSketchKeepsNorms(t *testing.T) {
	const m, n = 9000, 40
	h := kernel.Random(m, n, 5)
	h.ColRange(0, 10).Zero()
	for j := range 10 {
		h.Set(800*j+1, j, 1) // a column that lives on one row
	}
	sketch := solver(t).newStream(Stored(h), kernel.New(m, 1)).sketch(600)
	for j := range n {
		if ratio := math.Sqrt(sketch.ColRange(j, j+1).SumSquares() / h.ColRange(j, j+1).SumSquares()); math.Abs(ratio-1) > 0.3 {
			t.Errorf("column %d has %.2f of its norm", j, ratio)
		}
	}
}
