package factor

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
)

var sizes = []int{1, 2, 3, 13, 49, 100, 230}

func near(t *testing.T, what string, n int, got, want kernel.Mat, tolerance float64) {
	t.Helper()
	if d := mattest.Distance(got, want); d > tolerance {
		t.Errorf("%s, size %d: off by %g", what, n, d)
	}
}

// QR and Cholesky must both give RᵀR = AᵀA + I and RᵀC = AᵀB.
func TestTriangleFromRows(t *testing.T) {
	mattest.EachLevel(t, func(t *testing.T) {
		rng, team := mattest.Rand(1), kernel.NewTeam(t.Context(), 3)
		for _, n := range sizes {
			rows := mattest.Normal(rng, 900, n+2)
			kernel.Scale(300, rows.Row(700)) // an outlier, after the panels have gone over to products
			want := mattest.Times(rows.ColRange(0, n).T(), rows)
			want.AddDiagonal(1)

			qr, normal := NewTriangle(n, 2), NewTriangle(n, 2)
			qr.Reset(1)
			normal.Reset(1)
			for lo := 0; lo < rows.Rows; lo += 150 {
				qr.Absorb(team, rows.RowRange(lo, lo+150).T().Clone().T())
				normal.AddGram(team, rows.RowRange(lo, lo+150))
			}
			if !normal.Cholesky(team) {
				t.Fatalf("size %d: Cholesky failed", n)
			}
			for name, r := range map[string]Triangle{"QR": qr, "Cholesky": normal} {
				near(t, name, n, mattest.Times(r.Square().T(), r.Rows(0, n)), want, 1e-13)
			}
		}
	})
}

func TestTriangleOfSeveralBands(t *testing.T) {
	const n = BandRows + 50
	rng, team := mattest.Rand(2), kernel.NewTeam(t.Context(), 0)
	a, x := mattest.Normal(rng, 30, n), mattest.Normal(rng, n, 2)
	qr, normal := NewTriangle(n, 0), NewTriangle(n, 0)
	qr.Reset(1)
	normal.Reset(1)
	qr.Absorb(team, a.T().Clone().T())
	normal.AddGram(team, a)
	normal.Cholesky(team)
	for name, r := range map[string]Triangle{"QR": qr, "Cholesky": normal} {
		b := mattest.Times(a.T(), mattest.Times(a, x))
		b.Add(1, x)
		r.SolveT(team, b)
		r.Solve(team, b)
		near(t, name, n, b, x, 1e-11)
		if got, want := r.Norm(team), math.Hypot(1, Norm(team, a)); math.Abs(got/want-1) > 1e-12 {
			t.Errorf("%s: norm %v, want %v", name, got, want)
		}
	}
}

func TestCholeskyRefusesIndefinite(t *testing.T) {
	a := kernel.Identity(100, 1)
	a.Set(3, 90, 2)
	if Cholesky(kernel.NewTeam(t.Context(), 1), a) {
		t.Error("accepted an indefinite matrix")
	}
}

func TestPivotsRevealRank(t *testing.T) {
	z := mattest.Normal(mattest.Rand(3), 40, 7)
	taken, r := Pivots(mattest.Times(z, z.T()), 1e-10)
	if len(taken) != 7 {
		t.Fatalf("rank %d, want 7", len(taken))
	}
	near(t, "RᵀR", 7, mattest.Times(r.T(), r), mattest.Times(z.Pick(taken), z.Pick(taken).T()), 1e-14)
}

func TestLUSolves(t *testing.T) {
	rng, team := mattest.Rand(4), kernel.NewTeam(t.Context(), 2)
	for _, n := range sizes {
		a, x := mattest.Normal(rng, n, n), mattest.Normal(rng, n, 3)
		b := mattest.Times(a, x)
		f, ok := NewLU(team, a)
		if !ok {
			t.Fatalf("size %d: zero pivot", n)
		}
		f.Solve(team, b)
		near(t, "solution", n, b, x, 1e-10)
	}
	if _, ok := NewLU(team, kernel.New(20, 20)); ok {
		t.Error("factored a zero matrix")
	}
}

// awkward returns matrices that are generic, graded, of rank one, tiny and zero.
func awkward(m, n int) []kernel.Mat {
	rng := mattest.Rand(uint64(m))
	graded, ones, tiny := mattest.Normal(rng, m, n), kernel.New(m, n), mattest.Normal(rng, m, n)
	for i := range m {
		kernel.Scale(math.Pow(0.6, float64(i)), graded.Row(i))
	}
	floats.AddConst(1, ones.Data)
	tiny.Scale(1e-100)
	return []kernel.Mat{mattest.Normal(rng, m, n), graded, ones, tiny, kernel.New(m, n)}
}

func same(v float64) float64 { return v }

func TestEigenAgainstGonum(t *testing.T) {
	for _, n := range sizes {
		for _, a := range awkward(n, n) {
			a.Add(1, a.T().Clone())
			var oracle mat.EigenSym
			oracle.Factorize(mat.NewSymDense(n, a.Data), false)
			f := NewEigen(kernel.NewTeam(t.Context(), 2), a.Clone())
			near(t, "QΛQᵀ", n, f.Apply(same, kernel.Identity(n, 1)), a, 1e-13)
			slices.Sort(f.Values)
			near(t, "values", n, kernel.Shape(f.Values, 1, n), kernel.Shape(oracle.Values(nil), 1, n), 1e-13)
		}
	}
}

// Equal values leave off-diagonals at the level of rounding, which no shift can resolve.
func TestRepeatedValues(t *testing.T) {
	const n = 200
	team, u := kernel.NewTeam(t.Context(), 1), mattest.Orthonormal(mattest.Rand(5), n, 150)
	a := mattest.Compose(u, slices.Repeat([]float64{1.5, 1.5, -1.5}, 50), u)
	near(t, "QΛQᵀ", n, NewEigen(team, a.Clone()).Apply(same, kernel.Identity(n, 1)), a, 1e-13)
	near(t, "VΣUᵀ", n, NewSVD(team, a.Clone()).Apply(same, kernel.Identity(n, 1)), a, 1e-13)
}

func TestSVDAndNormAgainstGonum(t *testing.T) {
	team := kernel.NewTeam(t.Context(), 2)
	for _, m := range sizes {
		for _, n := range []int{1, m, 60} {
			for _, a := range awkward(m, n) {
				var oracle mat.SVD
				oracle.Factorize(a.Dense(), mat.SVDNone)
				want := oracle.Values(nil)
				f := NewSVD(team, a.Clone())
				near(t, "VΣUᵀ", m, f.Apply(same, kernel.Identity(m, 1)), a.T(), 1e-13)
				got := kernel.New(1, len(want))
				for i, v := range f.Values {
					got.Data[i] = math.Abs(v)
				}
				slices.Sort(got.Data)
				slices.Reverse(got.Data)
				near(t, "values", m, got, kernel.Shape(want, 1, len(want)), 1e-13)
				if got := Norm(team, a); !(math.Abs(got-want[0]) <= 1e-12*want[0]) {
					t.Errorf("%d×%d: norm %v, want %v", m, n, got, want[0])
				}
			}
		}
	}
}
