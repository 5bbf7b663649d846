package compare

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/annet/tabular"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
)

func evaluate(t *testing.T, unit float64, id string) (*table.Table, result.Cell) {
	t.Helper()
	var text strings.Builder
	for i := range 60 {
		a, b := float64(i*7%16), float64(i*5%9)
		fmt.Fprintf(&text, "%g,%g,%d,%v\n", unit*a, b, i%5, math.Hypot(a-8, b-4) < 4.5)
	}
	tab, err := table.Read(strings.NewReader(text.String()), "t", table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	c, err := New(tab)
	if err != nil {
		t.Fatal(err)
	}
	c.Plan = protocol.Plan{K: 3, Folds: 3, Inner: 3, Seed: 1, Threads: 1}
	for _, m := range Methods() {
		if m.ID == id {
			cell, err := c.evaluate(t.Context(), m, func(float64) {})
			if err != nil {
				t.Fatal(err)
			}
			return tab, cell
		}
	}
	t.Fatalf("no method %s", id)
	return nil, result.Cell{}
}

func TestUnitsDoNotHarmTheRivals(t *testing.T) {
	_, plain := evaluate(t, 1, "svm-rbf")
	if _, vast := evaluate(t, 1<<20, "svm-rbf"); vast.Value != plain.Value || plain.Value < 75 {
		t.Errorf("%g%% in one unit, and %g%% in another", plain.Value, vast.Value)
	}
}

func TestSameFoldsAsPlainValidation(t *testing.T) {
	tab, tuned := evaluate(t, 1, Tuned)
	if _, rival := evaluate(t, 1, "rm"); rival.Folds.Partition != tuned.Folds.Partition {
		t.Error("the methods ran on different folds")
	}
	v, err := tabular.CrossValidate(t.Context(), tab, 3, 1, annet.Config{Seed: 1})
	if err != nil || math.Abs(v.Accuracy()-tuned.Value) > 1e-9 {
		t.Errorf("%g%% in the comparison, but %g%% alone (%v)", tuned.Value, v.Accuracy(), err)
	}
}

func TestLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, c := range []struct {
			after   time.Duration
			done    float64
			givenUp bool
		}{{5 * time.Second, 0.001, false}, {20 * time.Second, 0.15, false}, {20 * time.Second, 0.05, true}, {101 * time.Second, 0.99, true}} {
			ctx, progress, stop := limit(t.Context(), 100*time.Second, func(float64) {})
			time.Sleep(c.after)
			progress(c.done)
			if errors.Is(context.Cause(ctx), ErrTooSlow) != c.givenUp {
				t.Errorf("%+v: %v", c, context.Cause(ctx))
			}
			stop()
		}
	})
}
