package kernel_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
)

func TestActivationsAgainstMath(t *testing.T) {
	rng := mattest.Rand(7)
	x := []float64{0, 0.4, -0.4, 1e300, -1e300}
	for range 50_001 {
		x = append(x, rng.NormFloat64(), rng.NormFloat64()*math.Pow(10, 40*rng.Float64()-20))
	}
	mattest.EachLevel(t, func(t *testing.T) {
		tanh, rectified := slices.Clone(x), slices.Clone(x)
		kernel.Tanh(tanh)
		kernel.Rectify(rectified)
		for i, v := range x {
			if !scalar.EqualWithinULP(tanh[i], math.Tanh(v), 6) || rectified[i] != max(0, v) {
				t.Fatalf("at %v: tanh %v, want %v; rectified %v", v, tanh[i], math.Tanh(v), rectified[i])
			}
		}
	})
}

func BenchmarkActivations(b *testing.B) {
	x, y := kernel.Random(1, 4096, 1).Data, make([]float64, 4096)
	for name, f := range map[string]func([]float64){"atan": kernel.Atan, "tanh": kernel.Tanh, "relu": kernel.Rectify} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				copy(y, x)
				f(y)
			}
		})
	}
}
