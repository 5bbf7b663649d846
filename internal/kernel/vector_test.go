package kernel_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
)

func TestFunctionsAgainstMath(t *testing.T) {
	rng := mattest.Rand(5)
	x := []float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.Inf(-1), math.NaN(), 5e-324, math.MaxFloat64}
	for range 50_001 {
		x = append(x, rng.NormFloat64(), rng.NormFloat64()*math.Pow(10, 40*rng.Float64()-20))
	}
	clampedExp := func(v float64) float64 { return math.Exp(max(-708, min(v, 709))) }
	mattest.EachLevel(t, func(t *testing.T) {
		for name, f := range map[string]struct {
			vector func([]float64)
			scalar func(float64) float64
			ulp    uint
		}{"atan": {kernel.Atan, math.Atan, 3}, "exp": {kernel.Exp, clampedExp, 2}} {
			got := slices.Clone(x)
			f.vector(got)
			for i, v := range x {
				want := f.scalar(v)
				if math.IsNaN(want) && math.IsNaN(got[i]) {
					continue
				}
				if !scalar.EqualWithinULP(got[i], want, f.ulp) || math.Signbit(got[i]) != math.Signbit(want) {
					t.Fatalf("%s(%v) = %v, want %v", name, v, got[i], want)
				}
			}
		}
	})
}

func TestSingleVectorsAgainstLoops(t *testing.T) {
	mattest.EachLevel(t, func(t *testing.T) {
		rng := mattest.Rand(1)
		for n := 1; n < 150; n++ {
			m, intact := framed(rng, 2, n)
			x, y, want, dot := m.Row(0), m.Row(1), double(m), 0.0
			for i := range n {
				dot += want.At(0, i) * want.At(1, i)
				want.Set(1, i, 3*(want.At(1, i)+0.5*want.At(0, i))*want.At(0, i))
			}
			got := float64(kernel.Dot(x, y))
			kernel.Axpy(0.5, x, y)
			kernel.Multiply(y, y, x)
			kernel.Scale(3, y)
			if d := mattest.Distance(double(m), want); d > 1e-6 || !(math.Abs(got-dot) < 1e-4) || !intact() {
				t.Fatalf("length %d: off by %g; dot %g, want %g; frame intact: %v", n, d, got, dot, intact())
			}
		}
	})
}

func TestVectorArithmeticAgainstGonum(t *testing.T) {
	mattest.EachLevel(t, func(t *testing.T) {
		rng := mattest.Rand(6)
		for n := range 100 {
			x, y := mattest.Normal(rng, 1, n).Data, mattest.Normal(rng, 1, n+1).Data
			if got, want := kernel.Dot(x, y), floats.Dot(x, y[:n]); !scalar.EqualWithinAbs(got, want, 1e-13) {
				t.Fatalf("dot of %d = %v, want %v", n, got, want)
			}
			want := slices.Clone(y)
			floats.AddScaled(want[:n], 0.3, x)
			if kernel.Axpy(0.3, x, y); !floats.EqualApprox(y, want, 1e-15) {
				t.Fatalf("axpy of %d = %v, want %v", n, y, want)
			}
			want = slices.Clone(y)
			floats.Mul(want[:n], x)
			if kernel.Multiply(y[:n], x, y); !slices.Equal(y, want) {
				t.Fatalf("product of %d = %v, want %v", n, y, want)
			}
		}
	})
}
