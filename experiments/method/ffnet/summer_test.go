package ffnet

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
)

// categorical returns inputs as a pass holds them, each with so many values.
// The first value is by far the most common, so groups come in all sizes.
func categorical(levels []int, samples int) kernel.Mat {
	rng, x := mattest.Rand(1), withOnes(len(levels), samples)
	for a, n := range levels {
		values := mattest.Normal(rng, 1, n).Data
		for i := range samples {
			x.Set(a, i, values[rng.IntN(2)*rng.IntN(n)])
		}
	}
	return x
}

func TestSummersMatchTheDefinition(t *testing.T) {
	grouped := 0
	rapid.Check(t, func(r *rapid.T) {
		levels := rapid.SliceOfN(rapid.IntRange(1, 4), 0, 7).Draw(r, "levels")
		samples, h := 1+500*rapid.IntRange(0, 6).Draw(r, "samples"), rapid.SampledFrom([]int{1, 2, 3, 5, 8}).Draw(r, "hidden")
		if len(levels) == 2 {
			h += 48 // more than one panel
		}
		x, p := categorical(levels, samples), len(levels)+1
		d, a, z := kernel.Random(h, samples, 1), kernel.Random(samples, h+1, 2), kernel.New(samples, h*p)
		for i := range samples {
			for column := range z.Cols {
				z.Set(i, column, d.At(column/p, i)*x.At(column%p, i))
			}
		}
		wantZZ, wantZA := mattest.Times(z.T(), z), mattest.Times(z.T(), a)

		summers := []summer[float64]{newByPairs(x, h, 2)}
		if s, ok := newByLevels(x, h, 2); ok {
			summers = append(summers, s)
			grouped++
		}
		for _, s := range summers {
			zz, za, full := kernel.New(h*(h+1)/2, p*(p+1)/2), kernel.New(h*p, h+1), kernel.New(h*p, h*p)
			for range 2 { // nothing may be left from the time before
				s.Sum(kernel.NewTeam(t.Context(), 2), zz, za, d, a)
			}
			for i := range full.Rows {
				for j := range full.Cols {
					full.Set(i, j, zz.At(upperIndex(i/p, j/p, h), upperIndex(i%p, j%p, p)))
				}
			}
			if off := max(mattest.Distance(full, wantZZ), mattest.Distance(za, wantZA)); off > 1e-12 {
				r.Fatalf("%T is off by %g", s, off)
			}
		}
	})
	if grouped == 0 {
		t.Error("byLevels went untested")
	}
}

func TestOnlyFewValuedInputsAreGrouped(t *testing.T) {
	s, ok := newByLevels(categorical([]int{3, 5, 4, 4, 3, 2, 3, 3}, 8164), 1, 1)
	if !ok || len(s.quadratic.groupings) > 8 || len(s.linear.groupings) > 3 {
		t.Errorf("Nursery's shape takes %d and %d groupings", len(s.quadratic.groupings), len(s.linear.groupings))
	}
	if _, ok := newByLevels(categorical([]int{2, 2, 2, 2, 1000}, 8164), 1, 1); ok {
		t.Error("a continuous input was grouped")
	}
}
