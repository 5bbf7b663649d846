package report

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/annet/annet/experiments/result"
)

func folds(accuracies ...float64) *result.Folds {
	return &result.Folds{PerTrial: 4, Partition: "same", Accuracies: accuracies}
}

func TestJudge(t *testing.T) {
	// The paper has 86.03 for MNIST and 99.54 for Pendigits. Two standard errors
	// of the first are 0.693 on 10,000 samples and 6.93 on 100; of the second, 0.13.
	const mnist, pendigits = "mnist/linear/test", "uci/pendigits/b-2L"
	for _, c := range []struct {
		id     string
		value  float64
		scored int
		scope  result.Scope
		want   Verdict
	}{
		{mnist, 86.72, 10000, result.Full, Reproduced},
		{mnist, 86.73, 10000, result.Full, Close},
		{mnist, 84.03, 10000, result.Full, Close},
		{mnist, 84.02, 10000, result.Full, Lower},
		{mnist, 88.04, 10000, result.Full, Higher},
		{mnist, 80, 100, result.Full, Reproduced},
		{pendigits, 99.04, 10992, result.Full, Reproduced},
		{pendigits, 99.03, 10992, result.Full, Close},
		{pendigits, 99.54, 10992, result.Quick, None},
		{pendigits, 99.54, 10992, result.Reduced, None},
		{"uci/letter/ffnet", 0, 20000, result.Full, None},
	} {
		if got := Judge(result.Cell{ID: c.id, Value: c.value, Scored: c.scored, Scope: c.scope}); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestSpreadIsOverWholeTrials(t *testing.T) {
	if sd, ok := spread(result.Cell{Folds: folds(0, 20, 0, 20, 12, 12, 12, 12, 99)}); !ok || math.Abs(sd-math.Sqrt2) > 1e-12 {
		t.Errorf("the spread of the means 10 and 12 is %v", sd)
	}
	if _, ok := spread(result.Cell{Folds: folds(1, 2, 3, 4, 5)}); ok {
		t.Error("one trial has a spread")
	}
}

func TestResampledT(t *testing.T) {
	// t and p are from NumPy and scipy.stats.t, on the eight shared folds.
	a, b := folds(91, 93, 92, 95, 90, 94, 92, 93, 0, 0), folds(90, 91, 92, 92, 91, 90, 91, 91)
	if c, ok := resampledT(a, b); !ok || c.folds != 8 || !floats.EqualApprox([]float64{c.t, c.p}, []float64{1.381698559415515, 0.20955099422116935}, 1e-10) {
		t.Errorf("got %+v", c)
	}
	if c, _ := resampledT(a, a); c.p != 1 {
		t.Errorf("a method against itself: %+v", c)
	}
	if c, _ := resampledT(folds(1, 2), folds(2, 3)); c.p != 0 || c.t > 0 {
		t.Errorf("a constant difference: %+v", c)
	}
	b.Partition = "other"
	if _, ok := resampledT(a, b); ok {
		t.Error("paired folds that held out different rows")
	}
}

func TestHolm(t *testing.T) {
	if got := holm([]float64{0.04, 0.01, 0.6, 0.03}); !floats.EqualApprox(got, []float64{0.09, 0.04, 0.6, 0.09}, 1e-12) {
		t.Errorf("got %v", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		p := rapid.SliceOf(rapid.Float64Range(0, 1)).Draw(t, "p")
		adjusted := holm(p)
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
