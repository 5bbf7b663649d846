package method

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments/method/ffnet"
	"github.com/annet/annet/experiments/method/poly"
	"github.com/annet/annet/experiments/method/svm"
	"github.com/annet/annet/experiments/protocol"
)

func learners(threads int) map[string]annet.Learner {
	return map[string]annet.Learner{
		"rm":        poly.RM{Order: 3, Threads: threads},
		"terrm":     poly.TERRM{Order: 3, Threads: threads},
		"terrp":     poly.TERRP{Width: 40, Seed: 1, Threads: threads},
		"svm-poly":  svm.Poly{C: 10, Degree: 3, Threads: threads},
		"svm-rbf":   svm.RBF{C: 10, Gamma: 2, Threads: threads},
		"ffnet":     ffnet.Config{Hidden: []int{6}, Epochs: 30, Seed: 1, Threads: threads},
		"linear":    annet.Config{Variant: annet.Linear, Threads: threads},
		"a":         annet.Config{Variant: annet.A, Hidden: []int{20}, Seed: 1, Threads: threads},
		"b":         annet.Config{Variant: annet.B, Threads: threads},
		"condensed": annet.Config{Variant: annet.B, Hidden: []int{20}, Threads: threads},
		"theorem1":  annet.Config{Variant: annet.Theorem1, Threads: threads},
	}
}

var classes = []int{40, -7, 3} // neither ordered nor consecutive

// clusters scatters class c around the c-th unit vector. The fourth input is constant.
func clusters(rows int, noise float64, seed uint64) (*mat.Dense, []int) {
	rng := rand.New(rand.NewPCG(seed, 0))
	x, labels := mat.NewDense(rows, 4, nil), make([]int, rows)
	for i := range rows {
		c := rng.IntN(len(classes))
		row := []float64{noise * rng.NormFloat64(), noise * rng.NormFloat64(), noise * rng.NormFloat64(), 0.5}
		row[c]++
		x.SetRow(i, row)
		labels[i] = classes[c]
	}
	return x, labels
}

func learn(t *testing.T, l annet.Learner, x mat.Matrix, labels []int) annet.Labeller {
	t.Helper()
	model, err := l.Learn(t.Context(), x, labels)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func classify(t *testing.T, model annet.Labeller, x mat.Matrix) []int {
	t.Helper()
	labels, err := model.Classify(t.Context(), x)
	if err != nil {
		t.Fatal(err)
	}
	return labels
}

func TestConformance(t *testing.T) {
	for name, l := range learners(1) {
		t.Run(name, func(t *testing.T) {
			t.Run("learns", func(t *testing.T) { learns(t, l) })
			t.Run("repeats itself", func(t *testing.T) { repeats(t, l, learners(3)[name]) })
			t.Run("shares no memory with its caller", func(t *testing.T) { sharesNothing(t, l) })
			t.Run("refuses bad input", func(t *testing.T) { refuses(t, l) })
			t.Run("stops when cancelled", func(t *testing.T) { stops(t, l) })
		})
	}
}

func learns(t *testing.T, l annet.Learner) {
	x, labels := clusters(150, 0.1, 1)
	fresh, want := clusters(200, 0.1, 2)
	// Chance is 33%. The forms that interpolate are the weakest here.
	if got := protocol.Accuracy(classify(t, learn(t, l, x, labels), fresh), want); got < 90 {
		t.Errorf("%.1f%% of fresh points are right", got)
	}
	one := slices.Repeat([]int{7}, len(labels))
	if got := classify(t, learn(t, l, x, one), x); !slices.Equal(got, one) {
		t.Errorf("after learning one class, predicts %v", got)
	}
}

// repeats uses classes that overlap, so that a change in the model shows in its labels.
func repeats(t *testing.T, l, threaded annet.Learner) {
	x, labels := clusters(150, 0.6, 1)
	fresh, _ := clusters(500, 0.6, 2)
	model := learn(t, l, x, labels)
	want := classify(t, model, fresh)

	if !slices.Equal(classify(t, learn(t, threaded, x, labels), fresh), want) {
		t.Error("the number of threads changes the labels")
	}
	transposed := func(x mat.Matrix) mat.Matrix { return mat.DenseCopyOf(x.T()).T() }
	if !slices.Equal(classify(t, learn(t, l, transposed(x), labels), transposed(fresh)), want) {
		t.Error("the layout of the matrices changes the labels")
	}
	var group errgroup.Group
	for i := range 8 {
		group.Go(func() error {
			got, err := model.Classify(t.Context(), fresh.Slice(i, i+1, 0, 4))
			if err == nil && got[0] != want[i] {
				t.Errorf("row %d is %d alone, and %d among the others", i, got[0], want[i])
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Error(err)
	}
}

func sharesNothing(t *testing.T, l annet.Learner) {
	x, labels := clusters(60, 0.6, 1)
	sameX, sameLabels := clusters(60, 0.6, 1)
	model := learn(t, l, x, labels)
	want := classify(t, model, x)
	if !mat.Equal(x, sameX) || !slices.Equal(labels, sameLabels) {
		t.Error("the caller's data were changed")
	}
	x.Zero()
	clear(labels)
	if !slices.Equal(classify(t, model, sameX), want) {
		t.Error("the model changes with the caller's data")
	}
}

func refuses(t *testing.T, l annet.Learner) {
	x, labels := clusters(60, 0.1, 1)
	spoilt := func(v float64) mat.Matrix {
		bad := mat.DenseCopyOf(x)
		bad.Set(5, 2, v)
		return bad
	}
	check := func(what string, err error) {
		if _, ok := errors.AsType[*annet.InputError](err); !ok {
			t.Errorf("%s: got %v, want an InputError", what, err)
		}
	}
	model := learn(t, l, x, labels)
	for what, bad := range map[string]mat.Matrix{"nil": nil, "empty": new(mat.Dense), "NaN": spoilt(math.NaN()), "Inf": spoilt(math.Inf(-1))} {
		_, err := l.Learn(t.Context(), bad, labels)
		check("Learn on "+what, err)
		_, err = model.Classify(t.Context(), bad)
		check("Classify on "+what, err)
	}
	_, err := l.Learn(t.Context(), x, labels[1:])
	check("too few labels", err)
	_, err = model.Classify(t.Context(), x.Slice(0, 60, 0, 3))
	check("too few columns", err)
}

func stops(t *testing.T, l annet.Learner) {
	x, labels := clusters(60, 0.1, 1)
	ctx, cancel := context.WithCancel(t.Context())
	model, err := l.Learn(ctx, x, labels)
	cancel()
	if err != nil {
		t.Fatal(err)
	}
	classify(t, model, x) // a model outlives the context of its fit
	if _, err := model.Classify(ctx, x); !errors.Is(err, context.Canceled) {
		t.Errorf("Classify: got %v", err)
	}
	if model, err := l.Learn(ctx, x, labels); model != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("Learn: got %v and %v", model, err)
	}
}
