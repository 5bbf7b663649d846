package annet

import (
	"slices"
	"strings"
	"testing"

	"github.com/annet/annet/data"
	"github.com/annet/annet/internal/mattest"
)

// waveClasses labels the rows of wave by the size of its first output.
func waveClasses(rows, inputs int) *data.Set {
	x, y := wave(mattest.Rand(uint64(rows)), rows, inputs)
	set := &data.Set{X: x.Dense()}
	for i := range rows {
		set.Labels = append(set.Labels, 10*int(2*y.At(i, 0)))
	}
	return set
}

func TestCrossValidationGivesTheLabelsOfSeparateFits(t *testing.T) {
	for _, c := range []struct {
		route        string
		rows, inputs int
		cfg          Config
	}{
		{"shared low rank", 1200, 3, Config{Variant: B}},
		{"LU", 1000, 40, Config{Variant: B}},
		{"sampled low rank", 2800, 3, Config{Variant: B, Layers: 3}},
		{"", 1000, 40, Config{Variant: B, Layers: 3}},
		{"low rank", 1000, 3, Config{Variant: B, Scaling: ZScore, Layers: 3, CutOff: 1e6}},
		{"QR", 400, 3, Config{Variant: A, Hidden: []int{40}, Seed: 2}},
	} {
		set := waveClasses(c.rows, c.inputs)
		tests := data.StratifiedFolds(set.Labels, 8, 1, 1)
		set.Labels[tests[0][0]] = 99 // a class that the first fold never trains on
		folds, err := CrossValidate(t.Context(), set.X, set.Labels, tests, c.cfg)
		if err != nil {
			t.Fatal(err)
		}
		for i, fold := range folds[:3] {
			train, test := set.Split(tests[i])
			cfg := c.cfg
			cfg.Seed += uint64(i) << 32
			alone, err := FitClassifier(t.Context(), train.X, train.Labels, cfg)
			if err != nil {
				t.Fatal(err)
			}
			want, _ := alone.Classify(t.Context(), test.X)
			if !slices.Equal(fold.Predicted, want) || fold.Report.Rank != alone.Report().Rank || !strings.Contains(fold.Report.Route, c.route) {
				t.Errorf("%+v, fold %d: %+v, alone %+v; same labels: %v", c, i, fold.Report, alone.Report(), slices.Equal(fold.Predicted, want))
			}
		}
	}
}

func TestHeldOutLabelsDoNotLeak(t *testing.T) {
	set := waveClasses(1200, 3)
	tests := data.StratifiedFolds(set.Labels, 8, 1, 1)
	run := func(threads int) []int {
		folds, err := CrossValidate(t.Context(), set.X, set.Labels, tests, Config{Variant: B, Threads: threads})
		if err != nil {
			t.Fatal(err)
		}
		return folds[0].Predicted
	}
	before := run(1)
	for _, row := range tests[0] {
		set.Labels[row] = -10
	}
	if !slices.Equal(run(3), before) {
		t.Error("a fold's predictions changed with its held-out labels, or with the threads")
	}
}
