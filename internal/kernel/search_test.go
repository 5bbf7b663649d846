package kernel_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
)

func lastHighest(x []float64) int {
	reversed := slices.Clone(x)
	slices.Reverse(reversed)
	return len(x) - 1 - floats.MaxIdx(reversed)
}

func TestSearchesAgainstTheirFormulas(t *testing.T) {
	mattest.EachLevel(t, func(t *testing.T) {
		rng := mattest.Rand(7)
		for trial := range 500 {
			n, masked := kernel.Run*(1+trial%5), float64(trial%4)/3
			// Small integers make ties, and the last of the shares masks everything.
			draw := func(scale float64) []float64 {
				v := make([]float64, n)
				for i := range v {
					if !math.IsInf(scale, 0) {
						v[i] = math.Round(scale * rng.NormFloat64())
					} else if rng.Float64() < masked {
						v[i] = scale
					}
				}
				return v
			}
			x, diagonal, row, up, down := draw(2), draw(2), draw(1), draw(math.Inf(-1)), draw(math.Inf(1))

			top, low := kernel.Extremes(x, up, down)
			sum := make([]float64, n)
			if want := lastHighest(floats.AddTo(sum, x, up)); top != want {
				t.Fatalf("trial %d: highest at %d, want %d", trial, top, want)
			}
			if want := slices.Min(floats.AddTo(sum, x, down)); low != want {
				t.Fatalf("trial %d: lowest is %v, want %v", trial, low, want)
			}
			for i := range sum {
				sum[i] = math.Pow(max(1-x[i]-down[i], 0), 2) / max(3+diagonal[i]-2*row[i], 0.5)
			}
			if got, want := kernel.BestGain(x, down, diagonal, row, 1, 3, 0.5), lastHighest(sum); got != want {
				t.Fatalf("trial %d: best gain at %d, want %d", trial, got, want)
			}
		}
	})
}

func TestPowerAgainstMath(t *testing.T) {
	mattest.EachLevel(t, func(t *testing.T) {
		for n := 1; n <= 10; n++ {
			got := kernel.Random(1, 13*n, 8).Data
			want := slices.Clone(got)
			for i, v := range want {
				want[i] = math.Pow(v, float64(n))
			}
			if kernel.Power(got, n); !floats.EqualApprox(got, want, 1e-14) {
				t.Fatalf("power %d = %v, want %v", n, got, want)
			}
		}
	})
}
