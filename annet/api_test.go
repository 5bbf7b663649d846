package annet

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
	"github.com/annet/annet/internal/network"
)

func TestBadInputIsNamed(t *testing.T) {
	good, cfg := mat.NewDense(3, 2, []float64{1, 2, 3, 4, 5, 7}), Config{Variant: B}
	with := func(v float64) mat.Matrix {
		d := mat.DenseCopyOf(good)
		d.Set(2, 1, v)
		return d
	}
	for want, args := range map[string][2]mat.Matrix{
		"x at row 2, column 1 (counted from 0) is NaN":  {with(math.NaN()), good},
		"y at row 2, column 1 (counted from 0) is -Inf": {good, with(math.Inf(-1))},
		"beyond the limit":          {with(1e200), good},
		"x is empty":                {new(mat.Dense), good},
		"x is nil":                  {nil, good},
		"y is nil":                  {good, (*mat.Dense)(nil)},
		"y has 2 rows, but x has 3": {good, good.T()},
	} {
		_, err := Fit(t.Context(), args[0], args[1], cfg)
		if _, ok := errors.AsType[*InputError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an InputError saying %q", err, want)
		}
	}

	net, _ := Fit(t.Context(), good, good, cfg)
	_, err := net.Predict(t.Context(), with(math.NaN()))
	if e, ok := errors.AsType[*InputError](err); !ok || e.Row != 2 || e.Column != 1 {
		t.Errorf("Predict on NaN: %v", err)
	}
	if _, err := net.Predict(t.Context(), good.T()); err == nil || !strings.Contains(err.Error(), "3 columns") {
		t.Errorf("Predict on the wrong shape: %v", err)
	}
	if _, err := FitClassifier(t.Context(), good, []int{1}, cfg); err == nil || !strings.Contains(err.Error(), "labels has 1") {
		t.Errorf("too few labels: %v", err)
	}
	for _, tests := range [][][]int{nil, {{}}, {{0, 1, 2}}, {{3}}, {{-1}}, {{1, 1}}} {
		_, err := CrossValidate(t.Context(), good, []int{0, 1, 0}, tests, cfg)
		if _, ok := errors.AsType[*InputError](err); !ok {
			t.Errorf("folds %v: %v", tests, err)
		}
	}
}

func TestBadConfigIsNamed(t *testing.T) {
	x := mat.NewDense(3, 1, []float64{1, 2, 3})
	for field, configs := range map[string][]Config{
		"Variant": {{Variant: -1}, {Variant: 9}},
		"Layers":  {{Variant: B, Layers: -1}, {Variant: Linear, Layers: 2}},
		"Hidden": {
			{Variant: A}, {Variant: A, Hidden: []int{0}}, {Variant: B, Hidden: []int{4}},
			{Variant: Theorem1, Hidden: []int{2}}, {Variant: A, Hidden: []int{2, 2}, Layers: 4},
		},
		"CutOff":  {{Variant: B, CutOff: math.NaN()}, {Variant: B, CutOff: -1}},
		"Scaling": {{Variant: B, Scaling: 17}},
		"Threads": {{Variant: B, Threads: -2}},
	} {
		for _, cfg := range configs {
			_, err := Fit(t.Context(), x, x, cfg)
			if e, ok := errors.AsType[*ConfigError](err); !ok || e.Field != field {
				t.Errorf("%+v: got %v, want a fault in %s", cfg, err, field)
			}
		}
	}
}

func TestTooLargeAFitIsRefused(t *testing.T) {
	x := kernel.Random(2000, 3, 1).Dense()
	for _, cfg := range []Config{
		{Variant: B, MaxMemory: 1 << 20},
		{Variant: A, Hidden: []int{math.MaxInt / 2}},
	} {
		_, err := Fit(t.Context(), x, x, cfg)
		if e, ok := errors.AsType[*MemoryError](err); !ok || e.Need != cfg.Memory(2000, 3, 3) || e.Need <= e.Limit {
			t.Errorf("%+v: %v", cfg, err)
		}
	}
}

func TestAFitRunsInTheMemoryThatItAsksFor(t *testing.T) {
	x, y := wave(mattest.Rand(1), 900, 30)
	for _, cfg := range append(sundry, Config{Variant: B, Layers: 6}, Config{Variant: Theorem1}) {
		cfg.MaxMemory = cfg.Memory(x.Rows, x.Cols, y.Cols)
		if _, err := Fit(t.Context(), x.Dense(), y.Dense(), cfg); err != nil {
			t.Errorf("%+v: %v", cfg, err)
		}
	}
}

func TestVanishingLayerIsAnError(t *testing.T) {
	x, y := wave(mattest.Rand(1), 300, 2)
	for _, hidden := range [][]int{nil, {20}} {
		cfg := Config{Variant: B, Layers: 30, Hidden: hidden, Divisor: RowCount}
		x.Scale(0.01)
		if _, err := Fit(t.Context(), x.Dense(), y.Dense(), cfg); err == nil || !strings.Contains(err.Error(), "zero") {
			t.Errorf("%+v: %v", cfg, err)
		}
	}
}

var sundry = []Config{
	{Hidden: []int{120}, Seed: 3},
	{Variant: Linear, Scaling: ZScore},
	{Variant: A, Hidden: []int{200, 150}, Seed: 5},
	{Variant: B, Hidden: []int{300}},
	{Variant: B, Layers: 3},
}

// A fit leaves its data alone and keeps no hold on it, and neither threads,
// batching nor concurrent callers change a digit.
func TestFitsAreSelfContainedAndRepeatable(t *testing.T) {
	rows, targets := wave(mattest.Rand(2), 900, 5)
	for _, cfg := range sundry {
		var first *mat.Dense
		for _, cfg.Threads = range []int{1, 5} {
			x, y := rows.Dense(), targets.Dense()
			net, err := Fit(t.Context(), x, y, cfg)
			if err != nil {
				t.Fatal(err)
			}
			if !mat.Equal(x, rows.Dense()) || !mat.Equal(y, targets.Dense()) {
				t.Fatalf("%+v changed its data", cfg)
			}
			x.Zero()
			y.Zero()
			if first == nil {
				first, _ = net.Predict(t.Context(), rows.Dense())
			}
			var wg sync.WaitGroup
			for _, hi := range []int{4, 30, 900} {
				wg.Go(func() {
					got, err := net.Predict(t.Context(), rows.RowRange(3, hi).Dense())
					if err != nil || !mat.Equal(got, first.Slice(3, hi, 0, 2)) {
						t.Errorf("%+v: rows 3 to %d differ (%v)", cfg, hi, err)
					}
				})
			}
			wg.Wait()
		}
	}
}

func TestWeightsGiveTheOutputs(t *testing.T) {
	x, y := wave(mattest.Rand(3), 900, 6)
	x.Scale(0.3)
	net, _ := Fit(t.Context(), x.Dense(), y.Dense(), Config{Variant: B, Layers: 3})
	want, _ := net.Predict(t.Context(), x.RowRange(0, 20).Dense())
	h := network.Scaler{}.Augment(kernel.NewTeam(t.Context(), 1), x.RowRange(0, 20))
	for k, w := range net.Weights() {
		if h = mattest.Times(h, kernel.FromDense(w)); k < 2 {
			kernel.Atan(h.Data)
		}
	}
	if d := mattest.Distance(h, kernel.FromDense(want)); d > 1e-3 {
		t.Errorf("off by %g", d)
	}
}

func TestProgressAndCancellation(t *testing.T) {
	x, y := wave(mattest.Rand(4), 900, 5)
	for _, cfg := range append(sundry, Config{Variant: Theorem1}) {
		var seen []float64
		cfg.Progress = func(done float64) { seen = append(seen, done) }
		if _, err := Fit(t.Context(), x.Dense(), y.Dense(), cfg); err != nil || !slices.IsSorted(seen) || seen[len(seen)-1] != 1 {
			t.Errorf("%+v: progress %v (%v)", cfg, seen, err)
		}
		// Stop at one check of the context after another: none may panic or go unnoticed.
		for checks := int64(0); checks < 3000; checks = checks*3/2 + 1 {
			ctx := &fuse{Context: t.Context()}
			ctx.left.Store(checks)
			if _, err := Fit(ctx, x.Dense(), y.Dense(), cfg); ctx.left.Load() < 0 && !errors.Is(err, context.Canceled) {
				t.Errorf("%+v, cancelled at check %d: %v", cfg, checks, err)
			}
		}
	}
}

// A fuse is a context that ends after it has been asked so many times.
type fuse struct {
	context.Context
	left atomic.Int64
}

func (f *fuse) Err() error {
	if f.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}
