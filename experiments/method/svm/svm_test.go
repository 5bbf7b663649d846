package svm

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
	"github.com/annet/annet/internal/sample"
)

// blobs returns overlapping classes labelled −3, 2, 7, …, with repeated rows.
func blobs(seed uint64, rows, inputs, classes int) *data.Set {
	x, centres := kernel.Random(rows, inputs, seed), kernel.Random(classes, inputs, seed+1)
	labels := make([]int, rows)
	for i := range labels {
		labels[i] = 5*(i%classes) - 3
		kernel.Axpy(2, centres.Row(i%classes), x.Row(i))
		if i%17 == 16 {
			copy(x.Row(i), x.Row(i/2))
		}
	}
	x.Scale(0.4)
	return &data.Set{X: x.Dense(), Labels: labels}
}

// textbook is the kernel by its definition.
func textbook(s space, x, z []float64) float64 {
	if s.degree > 0 {
		return math.Pow(floats.Dot(x, z)+s.constant, float64(s.degree))
	}
	return math.Exp(-math.Pow(s.scale*floats.Distance(x, z, 2), 2) / 2)
}

// The optimality conditions prove a solution right without a second solver.
func TestSolutionsAreOptimal(t *testing.T) {
	mattest.EachLevel(t, func(t *testing.T) {
		shrunk := false
		for seed := range uint64(24) {
			rng := mattest.Rand(seed)
			rows, inputs := 2+rng.IntN(400), 1+rng.IntN(5)
			b := blobs(seed, rows, inputs, 2)
			set, _ := sample.Labelled(b.X, b.Labels)
			s := space{make([]float64, inputs), 1, int(seed % 4), float64(seed / 4 % 2)}
			o := defaults(math.Pow(10, 3*rng.Float64()-2), 1)
			if seed%3 == 0 {
				o.cache = 20 * rows * int(seed%2) // a few rows, or the least possible
			}
			groups, err := split(set, &s)
			if err != nil {
				t.Fatal(err)
			}
			var p problem
			if p.pose(&s, groups[0], groups[1], o); !p.solve(t.Context(), o.tolerance, &o.steps) {
				t.Fatalf("seed %d: no convergence", seed)
			}
			shrunk = shrunk || p.part != nil
			if held := len(p.rows.rows) * len(p.weight); held > max(o.cache, 2*len(p.weight)) {
				t.Errorf("seed %d: the cache holds %d values, over its budget of %d", seed, held, o.cache)
			}
			if sum := floats.Sum(p.weight); math.Abs(sum) > 1e-10 {
				t.Errorf("seed %d: the weights sum to %g", seed, sum)
			}
			order, bias := slices.Concat(set.ByClass()...), p.bias()
			for i, row := range order {
				f, y := bias, float64(1-2*set.Codes[row])
				for j, other := range order {
					if p.weight[j] != 0 {
						f += p.weight[j] * textbook(s, set.X.Row(row), set.X.Row(other))
					}
				}
				alpha, margin := y*p.weight[i], y*f-1
				if alpha < 0 || alpha > o.cost || alpha < o.cost && margin < -o.tolerance || alpha > 0 && margin > o.tolerance {
					t.Fatalf("seed %d, row %d: α = %g of %g, with yf − 1 = %g", seed, row, alpha, o.cost, margin)
				}
			}
		}
		if !shrunk {
			t.Error("no problem was shrunk")
		}
	})
}

func TestClassesAreAVoteOfSeparateMachines(t *testing.T) {
	const classes = 4
	train, test := blobs(1, 1400, 3, classes), blobs(5, 500, 3, classes)
	for _, settings := range []fitter{RBF{C: 0.05, Gamma: 2}, Poly{C: 1, Degree: 2}} {
		set, _ := sample.Labelled(train.X, train.Labels)
		members, votes := set.ByClass(), kernel.New(len(test.Labels), classes)
		for b := range classes {
			for a := range b {
				pair, _ := score(t, settings, train.Rows(slices.Concat(members[a], members[b])), test)
				for i, label := range classify(t, pair, test.X) {
					votes.Row(i)[slices.Index(set.Classes, label)]++
				}
			}
		}
		m, right := score(t, settings, train, train)
		if !slices.Equal(classify(t, m, test.X), sample.Argmax(votes, set.Classes)) {
			t.Errorf("%T differs from the vote of its pairs", settings)
		}
		if right < len(train.Labels)/2 {
			t.Errorf("%T gets only %d training rows right", settings, right)
		}
	}
}

func TestTwoPointsAreSplitHalfWay(t *testing.T) {
	// The offset would swamp distances that were taken from the origin.
	for settings, offset := range map[fitter]float64{RBF{C: 10, Gamma: 1}: 1e9, Poly{C: 10, Degree: 1}: 3} {
		m, _ := score(t, settings,
			&data.Set{X: mat.NewDense(2, 1, []float64{offset, offset + 2}), Labels: []int{9, 4}},
			&data.Set{X: mat.NewDense(1, 1, nil), Labels: []int{0}})
		got := classify(t, m, mat.NewDense(2, 1, []float64{offset + 0.999, offset + 1.001}))
		if !slices.Equal(got, []int{9, 4}) || m.SupportVectors() != 2 {
			t.Errorf("%T: labels %v from %d vectors", settings, got, m.SupportVectors())
		}
	}
}

// The answers are those of LIBSVM 3.24's svm-train and svm-predict.
// scikit-learn's SVC gives the same where the labels rise.
func TestTiesAreLIBSVMs(t *testing.T) {
	cycle := []float64{2, 6, 2, 3, 5, 4, 0, 0, 6, 6, 6, 4} // each class wins one pair at (5, 5)
	two, drawn := []float64{0.1, 0, 0.7, 0}, []float64{0.4, 0, 100, 0, -100, 0, 5, 0, -5, 0}
	for _, c := range []struct {
		settings     fitter
		x, at        []float64
		labels, want []int
	}{
		{Poly{C: 100, Degree: 1}, cycle, []float64{5, 5}, []int{1, 1, 2, 2, 3, 3}, []int{1}},
		{Poly{C: 100, Degree: 1}, cycle, []float64{5, 5}, []int{2, 2, 3, 3, 1, 1}, []int{2}},
		{Poly{C: 100, Degree: 1}, cycle, []float64{5, 5}, []int{3, 3, 1, 1, 2, 2}, []int{3}},
		{RBF{C: 1, Gamma: 1}, two, drawn, []int{4, 9}, []int{9, 9, 9, 9, 4}},
		{RBF{C: 1, Gamma: 1}, two, drawn, []int{9, 4}, []int{4, 4, 4, 4, 9}},
	} {
		train := &data.Set{X: mat.NewDense(len(c.labels), 2, c.x), Labels: c.labels}
		m, _ := score(t, c.settings, train, train)
		if got := classify(t, m, mat.NewDense(len(c.want), 2, c.at)); !slices.Equal(got, c.want) {
			t.Errorf("%T on labels %v gives %v, want %v", c.settings, c.labels, got, c.want)
		}
	}
}

func TestThreadsChangeNoDigit(t *testing.T) {
	set := blobs(2, 900, 4, 5)
	before := mat.DenseCopyOf(set.X)
	one, _ := score(t, RBF{C: 30, Gamma: 1, Threads: 1}, set, set)
	many, _ := score(t, RBF{C: 30, Gamma: 1, Threads: 3}, set, set)
	if !reflect.DeepEqual(one.support, many.support) || !reflect.DeepEqual(one.bias, many.bias) ||
		!slices.Equal(classify(t, one, set.X), classify(t, many, set.X)) {
		t.Error("the models differ")
	}
	if !mat.Equal(set.X, before) {
		t.Error("x was changed")
	}
}

func TestDegenerateSets(t *testing.T) {
	for want, labels := range map[int][]int{3: {5, 5, 5}, 2: {5, 6, 6}} {
		set := &data.Set{X: mat.NewDense(3, 2, nil), Labels: labels}
		if m, right := score(t, RBF{C: 1, Gamma: 1}, set, set); right != want || m.Warning() != "" {
			t.Errorf("equal rows labelled %v: %d right, warning %q", labels, right, m.Warning())
		}
	}
}

func TestIterationLimitIsAWarning(t *testing.T) {
	b, o := blobs(3, 200, 2, 2), defaults(10, 1)
	set, _ := sample.Labelled(b.X, b.Labels)
	o.steps = 3
	m, err := fit(t.Context(), set, space{make([]float64, 2), 1, 0, 1}, o)
	if err != nil || m.Warning() == "" || m.SupportVectors() == 0 {
		t.Errorf("got %+v and %v, want a model with a warning", m, err)
	}
}

func TestRefusals(t *testing.T) {
	x, labels := mat.NewDense(2, 1, []float64{0, 1}), []int{0, 1}
	huge := mat.NewDense(2, 1, []float64{0, 1e40})
	for want, c := range map[string]struct {
		settings annet.Learner
		x        mat.Matrix
	}{
		"C is 0":        {RBF{Gamma: 1}, x},
		"C is +Inf":     {Poly{C: math.Inf(1), Degree: 1}, x},
		"Gamma is NaN":  {RBF{C: 1, Gamma: math.NaN()}, x},
		"Degree is 0":   {Poly{C: 1}, x},
		"x is nil":      {RBF{C: 1, Gamma: 1}, nil},
		"has 2 entries": {Poly{C: 1, Degree: 1}, x.T()},
		"too large":     {Poly{C: 1, Degree: 5}, huge},
		"too far":       {RBF{C: 1, Gamma: 1}, huge},
	} {
		if m, err := c.settings.Learn(t.Context(), c.x, labels); m != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}

	set := &data.Set{X: x, Labels: labels}
	m, _ := score(t, Poly{C: 1, Degree: 5}, set, set)
	for want, x := range map[string]mat.Matrix{"2 columns": x.T(), "row 1 of x is too large": huge} {
		if _, err := m.Classify(t.Context(), x); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, fitErr := RBF{C: 1, Gamma: 1}.Fit(ended, x, labels)
	if _, err := m.Classify(ended, x); !errors.Is(err, context.Canceled) || !errors.Is(fitErr, context.Canceled) {
		t.Errorf("after cancelling, Fit gave %v and Classify %v", fitErr, err)
	}
}
