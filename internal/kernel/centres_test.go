package kernel_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
)

// framed is a row-major float32 matrix inside a frame of NaN.
func framed(rng *rand.Rand, rows, cols int) (kernel.Mat32, func() bool) {
	for {
		if m, intact := mattest.PaddedIn[float32](rng, rows, cols); m.ColStride == 1 {
			return m, intact
		}
	}
}

func double[F kernel.Float](m kernel.Matrix[F]) kernel.Mat { return kernel.Convert[float64](m) }

func TestCentresAgainstLoops(t *testing.T) {
	mattest.EachLevel(t, func(t *testing.T) {
		rng := mattest.Rand(1)
		for range 60 {
			m, n, depth, norm := size(rng), size(rng)*(1+rng.IntN(3)), size(rng), kernel.Norm(rng.IntN(3))
			x, _ := framed(rng, m, depth)
			rows, _ := mattest.PaddedIn[float32](rng, n, depth)
			w, _ := framed(rng, 3, n)
			g, a, b := 1/float32(depth), double(x), double(rows)
			distances, units := kernel.New(m, n), kernel.New(m, n)
			for i := range m {
				for j := range n {
					distances.Set(i, j, math.Pow(floats.Distance(a.Row(i), b.Row(j), []float64{1, 2, 2}[norm]), []float64{1, 1, 2}[norm]))
					units.Set(i, j, math.Exp(-float64(g)*distances.At(i, j)))
				}
			}

			c, team, first := kernel.NewCentres(rows, norm), kernel.NewTeam(t.Context(), 1+rng.IntN(3)), rng.IntN(n)
			dst, intact := framed(rng, m, n-first)
			check := func(what string, got, want kernel.Mat, tolerance float64) {
				if d := mattest.Distance(got, want); d > tolerance || !intact() {
					t.Fatalf("%s, %d×%d×%d in norm %d: off by %g; frame intact: %v", what, m, n, depth, norm, d, intact())
				}
			}
			c.Distances(team, dst, x)
			check("distances", double(dst), distances.ColRange(first, n), 1e-6)
			c.Units(team, dst, x, g)
			check("units", double(dst), units.ColRange(first, n), 1e-6)
			out, alone := mattest.Normal(rng, m, 3), kernel.New(1, 3)
			c.Apply(team, out, x, g, w)
			check("outputs", out, mattest.Times(units, double(w).T()), 1e-5)
			c.Apply(team, alone, x.RowRange(0, 1), g, w)
			check("a row alone", alone, out.RowRange(0, 1), 0)
		}
	})
}

func TestCopiesKeepTheirDistance(t *testing.T) {
	mattest.EachLevel(t, func(t *testing.T) {
		x, got := kernel.Shape([]float32{1000, -3000, 1, 1000, -3000, 1 + 0x1p-20}, 2, 3), kernel.Make[float32](2, 2)
		for _, norm := range []kernel.Norm{kernel.L1, kernel.L2} {
			kernel.NewCentres(x, norm).Distances(kernel.NewTeam(t.Context(), 1), got, x)
			if !slices.Equal(got.Data, []float32{0, 0x1p-20, 0x1p-20, 0}) {
				t.Errorf("norm %d: %v", norm, got.Data)
			}
		}
	})
}

func TestDecay(t *testing.T) {
	mattest.EachLevel(t, func(t *testing.T) {
		distances := []float32{0, float32(math.Inf(1)), math.MaxFloat32}
		for d := float32(1e-6); d < 100; d *= 1.003 {
			distances = append(distances, d)
		}
		got := make([]float32, len(distances))
		kernel.Decay(got, distances, 0.5)
		for i, d := range distances {
			if want := math.Exp(max(-0.5*float64(d), -30)); !(math.Abs(float64(got[i])/want-1) < 3e-7) || got[0] != 1 {
				t.Fatalf("at %g: %g, want %g", d, got[i], want)
			}
		}
	})
}
