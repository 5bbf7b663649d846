package kernel_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
)

// size favours the edges of tiles and blocks.
func size(rng *rand.Rand) int {
	sizes := []int{1, 2, 3, 4, 7, 8, 9, 12, 23, 24, 25, 50, 97, 193, 401}
	return sizes[rng.IntN(len(sizes))]
}

func TestProductAgainstLoops(t *testing.T) {
	productAgainstLoops(t, 1e-13, kernel.Atan)
	productAgainstLoops(t, 1e-5, func(run []float32) {
		for i, v := range run {
			run[i] = float32(math.Atan(float64(v)))
		}
	})
}

func productAgainstLoops[F kernel.Float](t *testing.T, tolerance float64, atan func([]F)) {
	mattest.EachLevel(t, func(t *testing.T) {
		rng := mattest.Rand(1)
		for range 150 {
			m, n, k := size(rng), size(rng), size(rng)-rng.IntN(2)
			a, _ := mattest.PaddedIn[F](rng, m, k)
			b, _ := mattest.PaddedIn[F](rng, k, n)
			c, intact := mattest.PaddedIn[F](rng, m, n)
			p := kernel.ProductOf[F]{C: c, A: a, B: b, Alpha: []F{1, -0.7}[rng.IntN(2)], Beta: []F{0, 1, 0.3}[rng.IntN(3)]}
			p.Upper = c.ColStride == 1 && rng.IntN(2) == 0
			if rng.IntN(3) == 0 {
				p.Then = atan
			}
			want := loops(p)
			if p.Beta == 0 && !p.Upper {
				c.Scale(F(math.NaN()))
			}
			p.Do(kernel.NewTeam(t.Context(), 1+rng.IntN(5)))
			if d := mattest.Distance(double(c), want); d > tolerance || !intact() {
				t.Fatalf("%d×%d×%d, beta %v, upper %v: off by %g; frame intact: %v", m, n, k, p.Beta, p.Upper, d, intact())
			}
		}
	})
}

func loops[F kernel.Float](p kernel.ProductOf[F]) kernel.Mat {
	c := double(p.C)
	for i := range c.Rows {
		for j := range c.Cols {
			if p.Upper && j < i {
				continue
			}
			sum := 0.0
			for q := range p.A.Cols {
				sum += float64(p.A.At(i, q)) * float64(p.B.At(q, j))
			}
			sum = float64(p.Alpha)*sum + float64(p.Beta)*c.At(i, j)
			if p.Then != nil {
				sum = math.Atan(sum)
			}
			c.Set(i, j, sum)
		}
	}
	return c
}

// A product too large for loops is checked by multiplying both sides by a vector.
func TestGramSpanningSeveralSlabs(t *testing.T) {
	rng, team := mattest.Rand(2), kernel.NewTeam(t.Context(), 1)
	a, v := mattest.Normal(rng, 5, 3300), mattest.Normal(rng, 3300, 1)
	c := kernel.New(3300, 3300)
	team.Gram(c, 1, a, 0)
	team.Mirror(c)
	if d := mattest.Distance(team.Times(c, v), mattest.Times(a.T(), mattest.Times(a, v))); d > 1e-13 {
		t.Errorf("off by %g", d)
	}
}

func TestThreadsAndBatchingChangeNoDigit(t *testing.T) {
	mattest.EachLevel(t, func(t *testing.T) {
		rng := mattest.Rand(3)
		a, b := mattest.Normal(rng, 130, 801), mattest.Normal(rng, 801, 211)
		run := func(threads int, a kernel.Mat) (product, gram kernel.Mat) {
			team := kernel.NewTeam(t.Context(), threads)
			product, gram = kernel.New(a.Rows, b.Cols), kernel.New(150, b.Cols)
			team.Do(kernel.Product{C: product, A: a, B: b, Alpha: 1, Then: kernel.Atan})
			team.Gram(gram, 0.3, b, 0)
			team.Solve(kernel.Upper, gram.ColRange(0, 150), gram.ColRange(150, b.Cols))
			return product, gram
		}
		product, gram := run(1, a)
		for _, threads := range []int{2, 3, 16} {
			if p, g := run(threads, a); !slices.Equal(p.Data, product.Data) || !slices.Equal(g.Data, gram.Data) {
				t.Errorf("%d threads differ from one", threads)
			}
		}
		if alone, _ := run(2, a.RowRange(5, 6)); !slices.Equal(alone.Data, product.Row(5)) {
			t.Error("a row alone differs from the same row in a batch")
		}
	})
}

func TestSolveUndoesProduct(t *testing.T) {
	solveUndoesProduct[float64](t, 1e-13)
	solveUndoesProduct[float32](t, 1e-6)
}

func solveUndoesProduct[F kernel.Float](t *testing.T, tolerance float64) {
	mattest.EachLevel(t, func(t *testing.T) {
		rng := mattest.Rand(4)
		for range 60 {
			n, cols, form := size(rng), size(rng), kernel.Form(rng.IntN(4))
			stored, _ := mattest.PaddedIn[F](rng, n, n)
			stored.Scale(0.5 / F(n))
			stored.AddDiagonal(3)
			tri := double(stored)
			for i := range n {
				for j := range n {
					if (form == kernel.UnitLower || form == kernel.UnitUpper) && i == j {
						tri.Set(i, j, 1)
					} else if i != j && (j > i) == (form == kernel.Lower || form == kernel.UnitLower) {
						tri.Set(i, j, 0)
						stored.Set(i, j, F(math.NaN()))
					}
				}
			}
			b, intact := mattest.PaddedIn[F](rng, n, cols)
			x := double(b)
			b.Copy(kernel.Convert[F](mattest.Times(tri, x)))
			kernel.Solve(kernel.NewTeam(t.Context(), 3), form, stored, b)
			if d := mattest.Distance(double(b), x); d > tolerance || !intact() {
				t.Fatalf("form %d, %d×%d: off by %g; frame intact: %v", form, n, cols, d, intact())
			}
			if form == kernel.Upper {
				var inverse mat.Dense
				err, got := inverse.Inverse(tri.Dense()), kernel.InverseDiagonal(kernel.NewTeam(t.Context(), 3), stored)
				for i, v := range got {
					if want := kernel.Dot(inverse.RawRowView(i), inverse.RawRowView(i)); err != nil || !(math.Abs(v/want-1) < tolerance) {
						t.Fatalf("inverse of order %d, row %d: %g, want %g (%v)", n, i, v, want, err)
					}
				}
			}
		}
	})
}

func TestCholeskyUndoesGram(t *testing.T) {
	mattest.EachLevel(t, func(t *testing.T) {
		rng, team := mattest.Rand(5), kernel.NewTeam(t.Context(), 3)
		for range 30 {
			n := size(rng)
			a, intact := framed(rng, n, n+size(rng)-1)
			a.Scale(1 / float32(n))
			a.AddDiagonal(5)
			r := double(a)
			for i := range n {
				clear(r.Row(i)[:i])
			}
			gram := kernel.Convert[float32](mattest.Times(r.ColRange(0, n).T(), r))
			for i := range n {
				copy(a.Row(i)[i:], gram.Row(i)[i:])
			}
			want := double(a) // as it is below the diagonal
			for i := range n {
				copy(want.Row(i)[i:], r.Row(i)[i:])
			}
			if ok := kernel.Cholesky(team, a); !ok || mattest.Distance(double(a), want) > 1e-6 || !intact() {
				t.Fatalf("%d×%d: %v, off by %g; frame intact: %v", n, a.Cols, ok, mattest.Distance(double(a), want), intact())
			}
			if gram.Set(n-1, n-1, -1); kernel.Cholesky(team, gram) {
				t.Fatalf("factored an indefinite matrix of order %d", n)
			}
		}
	})
}

func TestCancelledTeamStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	kernel.NewTeam(ctx, 1).For(10, func(int) { calls++; cancel() })
	if calls != 1 {
		t.Errorf("%d calls, want 1", calls)
	}
}
