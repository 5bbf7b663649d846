package lstsq

import (
	"math"
	"slices"
	"testing"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
)

// plant returns the symmetric matrix with these eigenvectors and eigenvalues,
// every third one negated, and its pseudoinverse applied to y.
func plant(u kernel.Mat, values []float64, y kernel.Mat) (h Outer, x kernel.Mat, rank int) {
	right, c := u.T().Clone(), mattest.Times(u.T(), y)
	for i, v := range values {
		if i%3 == 2 {
			v = -v
		}
		kernel.Scale(v, right.Row(i))
		if math.Abs(v) > float64(u.Rows)*factor.Eps {
			kernel.Scale(1/v, c.Row(i))
			rank++
		} else {
			clear(c.Row(i))
		}
	}
	return Outer{A: u.Clone(), B: right}, mattest.Times(u, c), rank
}

func TestPlantedEigenvalues(t *testing.T) {
	const m = 1100
	rng, tau := mattest.Rand(1), m*factor.Eps
	u, y := mattest.Orthonormal(rng, m, m), mattest.Normal(rng, m, 3)
	for _, c := range []struct {
		name, route string
		values      []float64
		limit       int
		tolerance   float64
	}{
		{"straddling", "low rank", slices.Concat(logSpan(150, top, 1.5*tau), logSpan(150, tau/1.5, tau/1e3)), 0, 0.02},
		{"more equal values than a block holds", "", logSpan(300, top, top), 0, 1e-11},
		{"clustered", "low rank", slices.Concat([]float64{top}, logSpan(220, 2*tau, 2*tau), logSpan(50, tau/2, tau/2)), 0, 0.02},
		{"full rank", "LU", logSpan(m, top, 3*tau), 0, 0.01},
		{"one below τ", "eigenvalues", append(logSpan(m-1, top, 1e-6), 0.7*tau), 0, 1e-7},
		{"singular and large", "Lanczos", logSpan(m-30, top, 1e-3), 1, 1e-8},
	} {
		h, want, rank := plant(u.ColRange(0, len(c.values)), c.values, y)
		t.Run(c.name, func(t *testing.T) {
			s := solver(t)
			s.exactLimit = c.limit
			agree(t, must(t)(s.SolveSymmetric(h, y)), h.Values(s.Team), want, rank, c.route, c.tolerance)
		})
	}
}

func TestSampledRoute(t *testing.T) {
	const m, k = 2500, 60
	rng := mattest.Rand(2)
	u, y := mattest.Orthonormal(rng, m, k), mattest.Normal(rng, m, 2)
	// The last eigenvector is one row alone, which no sample is likely to hold.
	lonely := kernel.New(m, k)
	lonely.View(1, 0, m-1, k-1).Copy(mattest.Orthonormal(rng, m-1, k-1))
	lonely.Set(0, k-1, 1)
	for _, vectors := range []kernel.Mat{u, lonely} {
		h, want, rank := plant(vectors, logSpan(k, top, 1e-9), y)
		s := solver(t)
		agree(t, must(t)(s.SolveSampled(h, y)), h.Values(s.Team), want, rank, "low rank", 1e-5)
	}
}

func TestSubmatricesFromASharedRange(t *testing.T) {
	const m = 1000
	rng, s := mattest.Rand(3), solver(t)
	z, y := mattest.Normal(rng, m, 3), mattest.Normal(rng, m, 2)
	z.Scale(0.1)
	h := Outer{A: z, B: z.T(), F: kernel.Atan}
	order := rng.Perm(m)
	omit, keep := order[:250], order[250:]
	dense := h.Values(s.Team)
	for _, i := range omit {
		clear(y.Row(i))
	}

	r, err := s.ShareSolves([]Outer{h}, len(keep))
	if r == nil {
		t.Fatalf("not of low rank: %v", err)
	}
	got, ok := s.SolveWithout(r.Basis, r.Cores[0], omit, y)
	if !ok {
		t.Fatal("SolveWithout declined")
	}
	got.X = got.X.Pick(keep)
	sub := dense.Pick(keep).PickCols(keep)
	want := must(t)(s.SolveDense(Stored(sub), y.Pick(keep)))
	agree(t, got, sub, want.X, want.Rank, "shared", 0.02)

	r, _ = s.ShareRoots([]Outer{h})
	root, ok := s.RootWithout(h, r.Basis, r.Images[0], omit)
	columns := dense.PickCols(keep)
	if d := mattest.Distance(s.Team.Times(root, root.T()), s.Team.Times(columns, columns.T())); !ok || d > 1e-13 {
		t.Errorf("RootWithout: %v, off by %g", ok, d)
	}
}

func TestWithoutDeclinesALostDirection(t *testing.T) {
	q := kernel.Identity(10, 1).RowRange(0, 3)
	if _, ok := solver(t).SolveWithout(q, kernel.Identity(3, 1), []int{1}, kernel.New(10, 1)); ok {
		t.Error("accepted a basis vector that lies in the omitted rows")
	}
}
