package lstsq

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
	"github.com/annet/annet/internal/memory"
)

func solver(t *testing.T) Solver {
	return Solver{Team: kernel.NewTeam(t.Context(), 3), Budget: memory.NewBudget(0)}
}

func must(t *testing.T) func(Solution, error) Solution {
	return func(s Solution, err error) Solution {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
}

// agree checks the rank, the route, and both the solution and its fitted values.
func agree(t *testing.T, got Solution, h, want kernel.Mat, rank int, route string, tolerance float64) {
	t.Helper()
	if !strings.Contains(got.Route, route) {
		t.Errorf("route %q, want %q", got.Route, route)
	}
	if slack := 2 * math.Sqrt(float64(h.Cols-rank)); got.Rank != rank && (!got.RankEstimated || math.Abs(float64(got.Rank-rank)) > slack) {
		t.Errorf("%s: rank %d, want %d", got.Route, got.Rank, rank)
	}
	x, fitted := mattest.Distance(got.X, want), mattest.Distance(mattest.Times(h, got.X), mattest.Times(h, want))
	if max(x, fitted) > tolerance {
		t.Errorf("%s: solution off by %.2g, fitted values by %.2g", got.Route, x, fitted)
	}
}

// logSpan returns n values from first to last, evenly spaced in the logarithm.
func logSpan(n int, first, last float64) []float64 {
	return floats.LogSpan(make([]float64, n), first, last)
}

// top is σ₁ of every planted matrix, so τ is its larger dimension times ε.
const top = 1.5

func TestPlantedSpectra(t *testing.T) {
	type planted struct {
		name      string
		m, n      int
		values    []float64
		route     string
		limit     int
		tolerance float64
	}
	var cases []planted
	for _, shape := range [][2]int{{90, 60}, {60, 90}, {700, 160}, {160, 700}, {260, 260}} {
		m, n := shape[0], shape[1]
		k, tau := min(m, n), float64(max(m, n))*factor.Eps
		// Rounding H moves a value at τ by about 1/max(m, n) of itself, hence the loose tolerances.
		cases = append(cases,
			planted{"flat", m, n, logSpan(k, top, 1), "", 0, 1e-12},
			planted{"rank deficient", m, n, logSpan(k/3, top, 1e-3), "", 0, 1e-10},
			planted{"straddling", m, n, slices.Concat(logSpan(k/2, top, 2*tau), logSpan(k/2, tau/2, tau/100)), "", 0, 0.02},
			planted{"clustered", m, n, slices.Concat([]float64{top}, logSpan(k/3, 1.3*tau, 1.3*tau), logSpan(k/3, 0.7*tau, 0.7*tau)), "", 0, 0.02},
		)
	}
	tau := 700 * factor.Eps
	graded := slices.Concat(logSpan(30, top, 1e-7), logSpan(130, 1e-8, 1e-9))
	cases = append(cases,
		planted{"graded", 700, 160, graded, "graded Cholesky, Lanczos", 0, 1e-5},
		planted{"graded to τ", 700, 160, slices.Concat(logSpan(50, top, 2*tau), logSpan(110, tau/2, tau/9)), "graded Cholesky, SVD", 0, 0.02},
		planted{"crowded", 700, 160, slices.Concat(logSpan(60, top, 40*tau), logSpan(50, 30*tau, 1.1*tau), logSpan(50, 0.9*tau, tau/30)), "eigenvalues", 200, 0.02},
		planted{"crowded below τ alone", 700, 160, slices.Concat(logSpan(60, top, 1e-3), logSpan(100, 0.9*tau, tau/30)), "SVD", 200, 1e-8},
		planted{"too wide a remainder", 700, 160, slices.Concat([]float64{top}, logSpan(120, 1e-3, 1e-3), logSpan(39, 1e-11, 1e-11)), "QR", 0, 1e-3},
		planted{"filtered, rank deficient", 700, 160, logSpan(100, top, 1e-3), "Lanczos", 1, 1e-8},
		planted{"filtered, straddling", 700, 160, slices.Concat([]float64{top}, logSpan(80, 30*tau, 1.1*tau), logSpan(79, 0.9*tau, tau/30)), "Lanczos", 1, 0.02},
		planted{"filtered, one dropped", 700, 160, slices.Concat(logSpan(159, top, 1e-9), []float64{tau / 2}), "Lanczos", 1, 1e-4},
	)

	for _, c := range cases {
		rng := mattest.Rand(uint64(c.m))
		h := mattest.Compose(mattest.Orthonormal(rng, c.m, len(c.values)), c.values, mattest.Orthonormal(rng, c.n, len(c.values)))
		y := mattest.Normal(rng, c.m, 19)
		want, rank := mattest.Pinv(h, y)
		t.Run(fmt.Sprintf("%s %d×%d", c.name, c.m, c.n), func(t *testing.T) {
			mattest.EachLevel(t, func(t *testing.T) {
				s := solver(t)
				s.exactLimit = c.limit
				agree(t, must(t)(s.Solve(Stored(h), y)), h, want, rank, c.route, c.tolerance)
			})
		})
	}
}

// With τ inside a flat spectrum the filter cannot be sharp. It must say so, and
// treat the values further from τ than its blur nearly as pinv does.
func TestBlurredCutIsReported(t *testing.T) {
	const n = 1500
	s := solver(t)
	s.exactLimit, s.CutOff = 1, 1e6
	tau := s.tau(top, n)
	values := append([]float64{top}, logSpan(n-1, 3*tau, tau/3)...)
	h, y := kernel.New(n, n), kernel.New(n, 1)
	for i, v := range values {
		h.Set(i, i, v)
		y.Set(i, 0, 1)
	}
	got := must(t)(s.Solve(Stored(h), y))
	if got.Blur == 0 || got.Blur > 0.02 || !got.RankEstimated || math.Abs(float64(got.Rank)-n/2) > n/50 {
		t.Fatalf("blur %v, rank %d (estimated: %v)", got.Blur, got.Rank, got.RankEstimated)
	}
	for i, v := range values {
		gap, want := math.Abs(math.Log(v/tau))/got.Blur, 0.0
		if v > tau {
			want = 1
		}
		if kept := got.X.At(i, 0) * v; gap > 1 && math.Abs(kept-want) > 0.25/gap+0.01 {
			t.Errorf("σ = %.4f τ: kept %.3f of it", v/tau, kept)
		}
	}
}

// untidy returns a matrix with the faults of real tables.
func untidy(rng *rand.Rand, m, n int) kernel.Mat {
	h := mattest.Normal(rng, m, n)
	for range rng.IntN(6) {
		i, j, column := rng.IntN(m), rng.IntN(n), h.ColRange(n-1, n)
		switch rng.IntN(6) {
		case 0:
			h.ColRange(j, j+1).Zero()
		case 1:
			h.ColRange(j, j+1).Lines(func(v []float64) { v[0] = 7 })
		case 2:
			h.ColRange(j, j+1).Copy(column)
		case 3:
			for r := i; r < m; r++ {
				copy(h.Row(r), h.Row(r%(i+1)))
			}
		case 4:
			kernel.Scale(300, h.Row(i))
		default:
			floats.AddConst(100, h.Data)
		}
	}
	return h
}

func TestUntidyMatricesAgainstSVD(t *testing.T) {
	sizes := []int{1, 2, 9, 40, 150, 300}
	for seed := range uint64(60) {
		rng := mattest.Rand(seed)
		m, n := sizes[rng.IntN(len(sizes))]*(1+rng.IntN(3)), sizes[rng.IntN(len(sizes))]
		h, y := untidy(rng, m, n), mattest.Normal(rng, m, 2)
		want, rank := mattest.Pinv(h, y)
		t.Run(fmt.Sprintf("seed %d, %d×%d", seed, m, n), func(t *testing.T) {
			agree(t, must(t)(solver(t).Solve(Stored(h), y)), h, want, rank, "", 1e-7)
		})
	}
}

func TestPenroseEquations(t *testing.T) {
	mattest.EachLevel(t, func(t *testing.T) {
		rng := mattest.Rand(7)
		for _, s := range [][3]int{{5, 5, 5}, {30, 8, 3}, {8, 30, 8}, {300, 50, 20}, {50, 300, 20}, {270, 270, 100}} {
			a := mattest.Times(mattest.Normal(rng, s[0], s[2]), mattest.Normal(rng, s[2], s[1]))
			x := must(t)(solver(t).Solve(Stored(a), kernel.Identity(s[0], 1))).X
			ax, xa := mattest.Times(a, x), mattest.Times(x, a)
			for i, sides := range [][2]kernel.Mat{{mattest.Times(ax, a), a}, {mattest.Times(xa, x), x}, {ax.T(), ax}, {xa.T(), xa}} {
				if d := mattest.Distance(sides[0], sides[1]); d > 1e-11 {
					t.Errorf("%v: equation %d is off by %g", s, i+1, d)
				}
			}
		}
	})
}

// Too large for gonum's SVD, so the oracle is this package's own QR route.
func TestSaturatedColumnsTakeOnePivot(t *testing.T) {
	const m, n = 16000, 800
	rng, s := mattest.Rand(10), solver(t)
	x, y := mattest.Normal(rng, m, 30), mattest.Normal(rng, m, 2)
	x.ColRange(0, 1).Lines(func(v []float64) { v[0] = 50 })
	x.Scale(30)
	h := Outer{A: x, B: mattest.Normal(rng, 30, n), F: kernel.Atan}
	values, r := h.Values(s.Team), factor.NewTriangle(n, 2)
	rows := kernel.New(n+2, m).T()
	rows.ColRange(0, n).Copy(values)
	rows.ColRange(n, n+2).Copy(y)
	r.Absorb(s.Team, rows)
	want := r.Side()
	r.Solve(s.Team, want)
	agree(t, must(t)(s.Solve(h, y)), values, want, n, "graded Cholesky", 1e-5)
}

// The sample is every few rows, so it sees none of these.
func TestRowsThatTheSampleMisses(t *testing.T) {
	rng := mattest.Rand(8)
	for _, rest := range []float64{0, 1e-9} {
		h, y := mattest.Times(mattest.Normal(rng, 2000, 5), mattest.Normal(rng, 5, 150)), mattest.Normal(rng, 2000, 1)
		h.Scale(rest)
		for i := 1; i < 100; i += 3 {
			copy(h.Row(i), mattest.Normal(rng, 1, 150).Data)
		}
		want, rank := mattest.Pinv(h, y)
		agree(t, must(t)(solver(t).Solve(Stored(h), y)), h, want, rank, "QR", 1e-5)
	}
}

func TestZeroMatrixHasRankZero(t *testing.T) {
	s := solver(t)
	s.exactLimit = 1
	for _, shape := range [][2]int{{5, 5}, {400, 150}, {150, 400}} {
		got := must(t)(s.Solve(Stored(kernel.New(shape[0], shape[1])), kernel.Random(shape[0], 1, 1)))
		if got.Rank != 0 || got.X.SumSquares() != 0 {
			t.Errorf("%v: rank %d, squared norm %g", shape, got.Rank, got.X.SumSquares())
		}
	}
}

func TestThreadsChangeNoDigit(t *testing.T) {
	rng := mattest.Rand(9)
	z, y := mattest.Normal(rng, 4000, 4), mattest.Normal(rng, 4000, 3)
	z.Scale(0.05)
	var first []float64
	for _, threads := range []int{1, 2, 7} {
		s := solver(t)
		s.Team = kernel.NewTeam(t.Context(), threads)
		all := slices.Concat(
			must(t)(s.Solve(Outer{A: z, B: z.RowRange(0, 600).T(), F: kernel.Atan}, y)).X.Data,
			must(t)(s.Solve(Stored(kernel.Random(4000, 300, 1)), y)).X.Data,
			must(t)(s.SolveSymmetric(Outer{A: z, B: z.T(), F: kernel.Atan}, y)).X.Data,
		)
		if first == nil {
			first = all
		} else if !slices.Equal(all, first) {
			t.Errorf("%d threads differ from one", threads)
		}
	}
}

func TestRefusalAndCancellation(t *testing.T) {
	a, y := kernel.Random(900, 900, 1), kernel.Random(900, 1, 2)
	a.Add(1, a.T().Clone())
	h := Stored(a)
	solves := []func(Solver) (Solution, error){
		func(s Solver) (Solution, error) { return s.Solve(h, y) },
		func(s Solver) (Solution, error) { return s.SolveSymmetric(h, y) },
	}
	for _, solve := range solves {
		s := solver(t)
		s.Budget = memory.NewBudget(1 << 20)
		_, err := solve(s)
		if refusal, ok := errors.AsType[*memory.Error](err); !ok || refusal.Limit != 1<<20 || refusal.Need <= 1<<20 {
			t.Errorf("with 1 MB: %v", err)
		}

		ctx, cancel := context.WithCancel(t.Context())
		s = Solver{Team: kernel.NewTeam(ctx, 2), Budget: memory.NewBudget(0), Progress: func(float64) { cancel() }}
		for _, when := range []string{"midway", "beforehand"} {
			if _, err := solve(s); !errors.Is(err, context.Canceled) {
				t.Errorf("cancelled %s: %v", when, err)
			}
		}
		cancel()
	}
}
