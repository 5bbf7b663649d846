package protocol

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/annet/annet/experiments/result"
)

func folds(accuracies ...float64) result.Cell {
	return result.Cell{Folds: &result.Folds{PerTrial: 4, Partition: "same", Accuracies: accuracies}}
}

func TestSpreadIsOverWholeTrials(t *testing.T) {
	if sd, ok := Spread(folds(0, 20, 0, 20, 12, 12, 12, 12, 99)); !ok || math.Abs(sd-math.Sqrt2) > 1e-12 {
		t.Errorf("the spread of the means 10 and 12 is %v", sd)
	}
	if _, ok := Spread(folds(1, 2, 3, 4, 5)); ok {
		t.Error("one trial has a spread")
	}
}

func TestPaired(t *testing.T) {
	// t and p are from NumPy and scipy.stats.t, on the eight shared folds.
	a, b := folds(91, 93, 92, 95, 90, 94, 92, 93, 0, 0), folds(90, 91, 92, 92, 91, 90, 91, 91)
	if c, ok := Paired(a, b); !ok || c.Folds != 8 || !floats.EqualApprox([]float64{c.T, c.P}, []float64{1.381698559415515, 0.20955099422116935}, 1e-10) {
		t.Errorf("got %+v", c)
	}
	if c, _ := Paired(a, a); c.P != 1 {
		t.Errorf("a method against itself: %+v", c)
	}
	if c, _ := Paired(folds(1, 2), folds(2, 3)); c.P != 0 || c.T > 0 {
		t.Errorf("a constant difference: %+v", c)
	}
	b.Folds.Partition = "other"
	if _, ok := Paired(a, b); ok {
		t.Error("paired folds that held out different rows")
	}
}

func TestHolm(t *testing.T) {
	if got := Holm([]float64{0.04, 0.01, 0.6, 0.03}); !floats.EqualApprox(got, []float64{0.09, 0.04, 0.6, 0.09}, 1e-12) {
		t.Errorf("got %v", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		p := rapid.SliceOf(rapid.Float64Range(0, 1)).Draw(t, "p")
		adjusted := Holm(p)
		for i := range p {
			if adjusted[i] < p[i] || adjusted[i] > min(1, float64(len(p))*p[i]) {
				t.Fatalf("%v is not between %v and Bonferroni's value", adjusted[i], p[i])
			}
			for j := range p {
				if p[i] <= p[j] && adjusted[i] > adjusted[j] {
					t.Fatalf("the order of %d and %d changed", i, j)
				}
			}
		}
	})
}
