package annet

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/annet/annet/internal/kernel"
)

// labelled draws standard normal rows, labels them, and then gives each column units and an origin of its own.
func labelled(rows, cols int, seed uint64, label func(x []float64) int) (*mat.Dense, []int) {
	x, labels := kernel.Random(rows, cols, seed), make([]int, rows)
	for i := range labels {
		row := x.Row(i)
		labels[i] = label(row)
		for j := range row {
			row[j] = (row[j] + float64(10*j)) * math.Pow(100, float64(j%4-1))
		}
	}
	return x.Dense(), labels
}

func above(v float64, thresholds ...float64) int {
	n, _ := slices.BinarySearch(thresholds, v)
	return n
}

// shareRight scores net on fresh rows.
func shareRight(t *testing.T, net *Classifier, cols int, label func(x []float64) int) (right float64) {
	fresh, truth := labelled(2000, cols, 2, label)
	predicted, err := net.Classify(t.Context(), fresh)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range truth {
		if predicted[i] == want {
			right += 1 / float64(len(truth))
		}
	}
	return right
}

// Each problem is free of noise, and needs one of the tuner's choices.
func TestTunedFindsWhatEachProblemNeeds(t *testing.T) {
	for _, c := range []struct {
		name    string
		cols    int
		label   func(x []float64) int
		least   float64
		scaling string
	}{
		{"mixed units", 4, func(x []float64) int { return above(x[0]*x[1]+x[2]-x[3], 0) }, 0.94, ""},
		{"idle columns", 16, func(x []float64) int { return above(x[0]*x[1], 0) }, 0.92, "relevance"},
		{"classes in order", 5, func(x []float64) int { return above(floats.Sum(x), -2, -0.7, 0.7, 2) }, 0.95, ""},
		{"rings in order", 3, func(x []float64) int { return above(floats.Norm(x, 2), 1, 1.5, 2) }, 0.88, ""},
		{"a plane", 12, func(x []float64) int { return above(floats.Sum(x), 0.5) }, 0.975, ""},
		{"stripes", 1, func(x []float64) int { return above(math.Sin(12*x[0]), 0) }, 0.92, ""},
	} {
		x, labels := labelled(600, c.cols, 1, c.label)
		net, err := FitClassifier(t.Context(), x, labels, Config{})
		if err != nil {
			t.Fatal(err)
		}
		right := shareRight(t, net, c.cols, c.label)
		if chosen := net.Report().Tuning; right < c.least || !strings.Contains(chosen.Scaling, c.scaling) {
			t.Errorf("%s: %.3f right, with %v", c.name, right, chosen)
		}
	}
}

// One bad training row must not spoil a problem that is otherwise easy.
func TestTunedSurvivesFlawedTables(t *testing.T) {
	label := func(x []float64) int { return above(floats.Sum(x), -1.5, 0, 1.5) }
	for name, flaw := range map[string]func(x *mat.Dense, labels []int){
		"a wild value":   func(x *mat.Dense, _ []int) { x.Set(7, 0, -9999) },
		"a class of one": func(_ *mat.Dense, labels []int) { labels[7] = 9 },
	} {
		x, labels := labelled(400, 4, 1, label)
		flaw(x, labels)
		net, err := FitClassifier(t.Context(), x, labels, Config{})
		if err != nil {
			t.Fatal(err)
		}
		if right := shareRight(t, net, 4, label); right < 0.85 {
			t.Errorf("%s: %.3f right, with %v", name, right, net.Report().Tuning)
		}
	}
}

func TestTunedRegression(t *testing.T) {
	sample := func(rows int, seed uint64) (x, y *mat.Dense) {
		x, y = kernel.Random(rows, 2, seed).Dense(), mat.NewDense(rows, 2, nil)
		for i := range rows {
			a, b := math.Tanh(x.At(i, 0)), math.Tanh(x.At(i, 1))
			x.SetRow(i, []float64{a, b})
			y.SetRow(i, []float64{1e9 + math.Sin(3*a)*b, 1e-9 * (a - b*b)})
		}
		return x, y
	}
	x, y := sample(400, 1)
	net, err := Fit(t.Context(), x, y, Config{})
	if err != nil {
		t.Fatal(err)
	}
	x, y = sample(500, 2)
	got, _ := net.Predict(t.Context(), x)
	for k := range 2 {
		want := mat.Col(nil, k, y)
		if e := floats.Distance(mat.Col(nil, k, got), want, 2) / math.Sqrt(500) / stat.StdDev(want, nil); !(e < 0.002) {
			t.Errorf("output %d is %g deviations off, with %v", k, e, net.Report().Tuning)
		}
	}
}

// With far more columns than rows, any choice that saw a probe's target would fit the noise.
func TestTunedDoesNotFitNoise(t *testing.T) {
	for seed := range uint64(5) {
		net, err := Fit(t.Context(), kernel.Random(120, 300, seed).Dense(), kernel.Random(120, 1, seed+10).Dense(), Config{})
		if err != nil {
			t.Fatal(err)
		}
		got, _ := net.Predict(t.Context(), kernel.Random(300, 300, seed+20).Dense())
		if sd := stat.StdDev(got.RawMatrix().Data, nil); !(sd < 0.35) {
			t.Errorf("seed %d: predictions of noise vary by %g, with %v", seed, sd, net.Report().Tuning)
		}
	}
}

func TestTunedTakesAnyTable(t *testing.T) {
	value := rapid.SampledFrom([]float64{0, 0, 1, 1, 2, -0.5, 1e-300, 1e-150, 1e50, -1e50})
	draw := func(t *rapid.T, rows, cols int) *mat.Dense {
		pool := rapid.SliceOfN(value, 1, 4).Draw(t, "pool")
		return mat.NewDense(rows, cols, rapid.SliceOfN(rapid.SampledFrom(pool), rows*cols, rows*cols).Draw(t, "values"))
	}
	rapid.Check(t, func(t *rapid.T) {
		m, d := rapid.IntRange(1, 70).Draw(t, "rows"), rapid.IntRange(1, 4).Draw(t, "columns")
		x, ctx := draw(t, m, d), context.Background()
		regression, err := Fit(ctx, x, draw(t, m, 2), Config{})
		if err != nil {
			t.Fatal(err)
		}
		classifier, err := FitClassifier(ctx, x, rapid.SliceOfN(rapid.IntRange(0, 2), m, m).Draw(t, "labels"), Config{})
		if err != nil {
			t.Fatal(err)
		}
		for _, net := range []*Network{regression, classifier.Network} {
			got, err := net.Predict(ctx, draw(t, 5, d))
			if sum := mat.Sum(got); err != nil || math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("predicted %v (%v), with %v", got, err, net.Report().Tuning)
			}
		}
	})
}

func TestTunedFitsXOR(t *testing.T) {
	x, labels := mat.NewDense(4, 2, []float64{0, 0, 1, 1, 0, 1, 1, 0}), []int{0, 0, 1, 1}
	net, err := FitClassifier(t.Context(), x, labels, Config{})
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := net.Classify(t.Context(), x); !slices.Equal(got, labels) {
		t.Errorf("got %v, with %v", got, net.Report().Tuning)
	}
}

func TestTunedWidth(t *testing.T) {
	x, labels := labelled(2500, 3, 1, func(x []float64) int { return above(x[0]*x[1], -0.3, 0.3) })
	fit := func(x mat.Matrix, cfg Config) int {
		rows, _ := x.Dims()
		net, err := FitClassifier(t.Context(), x, labels[:rows], cfg)
		if err != nil {
			t.Fatal(err)
		}
		_, units := net.Weights()[0].Dims()
		if chosen := net.Report().Tuning; chosen.Width != units {
			t.Errorf("%v, but the layer has %d columns", chosen, units)
		}
		return units
	}
	if got := fit(x, Config{Hidden: []int{30}}); got != 30 {
		t.Errorf("asked for 30 units, got %d", got)
	}
	if got := fit(x.Slice(0, 20, 0, 3), Config{Hidden: []int{50}}); got != 20 {
		t.Errorf("asked for 50 units on 20 rows, got %d", got)
	}
	tight := Config{MaxMemory: 20e6}
	if got := fit(x, tight); got >= 2500 || tight.Memory(2500, 3, 3) > tight.MaxMemory {
		t.Errorf("%d units in 20 MB", got)
	}
	if _, err := FitClassifier(t.Context(), x, labels, Config{MaxMemory: 1000}); !errors.As(err, new(*MemoryError)) {
		t.Errorf("in 1000 bytes: %v", err)
	}
}
