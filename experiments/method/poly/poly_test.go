package poly

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
	"github.com/annet/annet/internal/memory"
)

// uneven returns three classes of unequal size. The inputs sum to about 20, as
// Optdigits' do, and as there the last of several is always zero.
func uneven(seed uint64, rows, inputs int) (x kernel.Mat, labels []int) {
	rng, live := mattest.Rand(seed), max(1, inputs-1)
	x = kernel.New(rows, inputs)
	for i := range rows {
		for j := range live {
			x.Set(i, j, (10+20*rng.Float64())/float64(live))
		}
		labels = append(labels, int(math.Abs(2.9*math.Sin(x.At(i, 0)/2))))
	}
	return x, labels
}

func learn(t *testing.T, settings annet.Learner, x kernel.Mat, labels []int) model {
	t.Helper()
	m, err := settings.Learn(t.Context(), x.Dense(), labels)
	if err != nil {
		t.Fatal(err)
	}
	return m.(model)
}

func compare(t *testing.T, m model, terms func([]float64) []*big.Float, x kernel.Mat, labels []int, balanced bool, within float64) {
	t.Helper()
	test, _ := uneven(99, 40, x.Cols)
	got := m.scores(kernel.NewTeam(t.Context(), 1), test).T().Clone()
	for c, class := range m.classes {
		var member []bool
		for _, label := range labels {
			member = append(member, label == class)
		}
		d := floats.Distance(got.Row(c), oracle(terms, x, test, member, balanced), math.Inf(1))
		t.Logf("class %d: scores differ by %.1e", class, d)
		if !(d < within) {
			t.Fail()
		}
	}
}

func TestPolynomialsAgainstExactArithmetic(t *testing.T) {
	for _, c := range []struct {
		rows, inputs, order int
		within              float64
	}{
		{30, 1, 1, 1e-13}, {2500, 3, 2, 1e-12}, {12, 5, 3, 1e-9}, {200, 4, 6, 1e-8}, {200, 4, 10, 1e-6},
	} {
		x, labels := uneven(1, c.rows, c.inputs)
		terms := func(x []float64) []*big.Float { return publishedTerms(x, c.order) }
		if got, want := len(terms(x.Row(0))), 1+c.order+c.inputs*(2*c.order-1); got != want {
			t.Fatalf("the oracle has %d terms, want %d", got, want)
		}
		for settings, balanced := range map[annet.Learner]bool{RM{Order: c.order}: false, TERRM{Order: c.order}: true} {
			t.Run(fmt.Sprintf("%T/%d", settings, c.order), func(t *testing.T) {
				compare(t, learn(t, settings, x, labels), terms, x, labels, balanced, c.within)
			})
		}
	}
}

func TestProjectionsAgainstExactArithmetic(t *testing.T) {
	const width, seed, inputs = 55, 4, 3
	x, labels := uneven(2, 200, inputs)
	var mean [inputs]float64
	square, w := 0.0, kernel.Random(width, inputs+1, seed)
	for j := range mean {
		column := mat.Col(nil, j, x.Dense())
		mean[j] = stat.Mean(column, nil)
		square += stat.PopVariance(column, nil)
	}
	terms := func(x []float64) []*big.Float {
		p := []*big.Float{exact(1)}
		for k := range width {
			sum := w.At(k, inputs)
			for j, v := range x {
				sum += w.At(k, j) * (v - mean[j]) / math.Sqrt(square)
			}
			p = append(p, exact(math.Atan(sum)))
		}
		return p
	}
	compare(t, learn(t, TERRP{Width: width, Seed: seed}, x, labels), terms, x, labels, true, 1e-8)
}

func methods(threads int) []annet.Learner {
	return []annet.Learner{RM{4, threads}, TERRM{4, threads}, TERRP{150, 1, threads}}
}

func TestThreadsChangeNoDigit(t *testing.T) {
	x, labels := uneven(3, 3000, 20)
	before := x.Clone()
	for i, settings := range methods(1) {
		if !slices.Equal(learn(t, settings, x, labels).weights.Data, learn(t, methods(3)[i], x, labels).weights.Data) {
			t.Errorf("%T: the weights differ", settings)
		}
	}
	if !slices.Equal(x.Data, before.Data) {
		t.Error("x was changed")
	}
}

func TestSmallSetsAreLearnt(t *testing.T) {
	for _, c := range []struct {
		x      []float64
		labels []int
	}{{[]float64{0, 1, 2}, []int{7, -1, 7}}, {[]float64{2, 2}, []int{4, 4}}, {[]float64{0}, []int{3}}} {
		x := kernel.Shape(c.x, len(c.x), 1)
		for _, settings := range methods(0) {
			if got, err := learn(t, settings, x, c.labels).Classify(t.Context(), x.Dense()); !slices.Equal(got, c.labels) {
				t.Errorf("%T: got %v and %v, want %v", settings, got, err, c.labels)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	x, labels := mat.NewDense(2, 1, []float64{0, 1}), []int{0, 1}
	huge := mat.NewDense(2, 1, []float64{0, 1e40})
	for want, c := range map[string]struct {
		settings annet.Learner
		x        mat.Matrix
	}{
		"Order is 0":    {RM{}, x},
		"Order is 11":   {TERRM{Order: 11}, x},
		"Width is 0":    {TERRP{}, x},
		"x is nil":      {RM{Order: 1}, nil},
		"has 2 entries": {TERRP{Width: 1}, x.T()},
		"too large":     {TERRM{Order: 9}, huge},
	} {
		if m, err := c.settings.Learn(t.Context(), c.x, labels); m != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	var tooBig *memory.Error
	if _, err := (TERRP{Width: math.MaxInt}).Learn(t.Context(), x, labels); !errors.As(err, &tooBig) {
		t.Errorf("got %v, want a memory error", err)
	}

	m := learn(t, RM{Order: 9}, kernel.FromDense(x), labels)
	for want, x := range map[string]mat.Matrix{"2 columns": x.T(), "row 1 of x is too large": huge} {
		if _, err := m.Classify(t.Context(), x); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, settings := range methods(0) {
		if _, err := settings.Learn(ended, x, labels); !errors.Is(err, context.Canceled) {
			t.Errorf("%T after cancelling: %v", settings, err)
		}
	}
	if _, err := m.Classify(ended, x); !errors.Is(err, context.Canceled) {
		t.Errorf("Classify after cancelling: %v", err)
	}
}

// Unscaled inputs put the ridge far below the rounding of the terms.
func TestUnscaledInputsAreStillFitted(t *testing.T) {
	x, labels := uneven(5, 600, 4)
	x.Scale(100)
	for _, settings := range []annet.Learner{RM{Order: 10}, TERRM{Order: 10}} {
		got, err := learn(t, settings, x, labels).Classify(t.Context(), x.Dense())
		if err != nil {
			t.Fatal(err)
		}
		wrong := 0
		for i, label := range got {
			if label != labels[i] {
				wrong++
			}
		}
		if wrong > len(labels)/10 {
			t.Errorf("%T gets %d of %d training rows wrong", settings, wrong, len(labels))
		}
	}
}
