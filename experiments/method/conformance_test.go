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
	"github.com/annet/annet/experiments/protocol"
)

// A candidate makes a learner for so many threads.
type candidate func(threads int) annet.Learner

// candidates has every method of the list at a middling setting, and the forms
// of ANnet that the list lacks.
func candidates() map[string]candidate {
	all := make(map[string]candidate)
	for _, m := range All() {
		grid := m.Quick
		if grid == nil {
			grid = m.Grid
		}
		all[m.ID] = func(threads int) annet.Learner { return grid[len(grid)/2].Learner(1, threads) }
	}
	for name, cfg := range map[string]annet.Config{
		"linear": {Variant: annet.Linear}, "condensed": {Variant: annet.B, Hidden: []int{20}}, "theorem1": {Variant: annet.Theorem1},
	} {
		all[name] = func(threads int) annet.Learner { cfg.Threads = threads; return cfg }
	}
	return all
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
	for name, with := range candidates() {
		l := with(1)
		t.Run(name, func(t *testing.T) {
			t.Run("learns", func(t *testing.T) { learns(t, l) })
			t.Run("repeats itself", func(t *testing.T) { repeats(t, l, with(3)) })
			t.Run("shares no memory with its caller", func(t *testing.T) { sharesNothing(t, l) })
			t.Run("refuses bad input", func(t *testing.T) { refuses(t, l) })
			t.Run("stops when cancelled", func(t *testing.T) { stops(t, l) })
		})
	}
}

// ripples has three bands with wavy borders, which take many units to follow.
func ripples(rows int, seed uint64) (*mat.Dense, []int) {
	rng := rand.New(rand.NewPCG(seed, 0))
	x, labels := mat.NewDense(rows, 3, nil), make([]int, rows)
	for i := range rows {
		a, b, c := rng.Float64(), rng.Float64(), rng.Float64()
		x.SetRow(i, []float64{a, b, c})
		labels[i] = classes[min(2, max(0, int(3*a+math.Sin(15*b)*math.Sin(15*c))))]
	}
	return x, labels
}

// Past 2000 rows the tuned network searches on a sample and widens in stages,
// and the other methods take their rows in blocks.
func TestConformanceOnManyRows(t *testing.T) {
	x, labels := ripples(2100, 1)
	fresh, want := ripples(1000, 2)
	for name, with := range candidates() {
		if name == "theorem1" { // its cost is cubic in the rows
			continue
		}
		t.Run(name, func(t *testing.T) {
			got := classify(t, learn(t, with(1), x, labels), fresh)
			// Chance is 33%, and the linear classifier gets 64%.
			if right := protocol.Accuracy(got, want); right < 60 || name == tuned.ID && right < 85 {
				t.Errorf("%.1f%% of fresh points are right", right)
			}
			if !slices.Equal(classify(t, learn(t, with(3), x, labels), fresh), got) {
				t.Error("the number of threads changes the labels")
			}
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
