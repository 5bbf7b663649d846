package compare

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/annet/tabular"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
)

func evaluate(t *testing.T, unit float64, id string, gaps bool) (*table.Table, result.Cell) {
	t.Helper()
	var text strings.Builder
	for i := range 60 {
		a, b := float64(i*7%16), float64(i*5%9)
		first, kind := fmt.Sprint(unit*a), []string{"u", "v", "w"}[i%3]
		if gaps && i%4 == 1 {
			first, kind = "", ""
		}
		fmt.Fprintf(&text, "%s,%g,%d,%s,%v\n", first, b, i%5, kind, math.Hypot(a-8, b-4) < 4.5)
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
	m, _ := method.Lookup(id)
	cell, err := c.evaluate(t.Context(), m, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	return tab, cell
}

func TestMethods(t *testing.T) {
	ids := func(asked ...string) (ids []string) {
		methods, _ := Methods(asked...)
		for _, m := range methods {
			ids = append(ids, m.ID)
		}
		return ids
	}
	if all := ids(); all[0] != "tuned" || !slices.Contains(all, "a-2L") || slices.Contains(all, "a-2L-inferred") {
		t.Errorf("by default: %v", all)
	}
	if got := ids("a-2L-inferred", "rm", "rm"); !slices.Equal(got, []string{"tuned", "rm", "a-2L-inferred"}) {
		t.Errorf("by name: %v", got)
	}
}

func TestUnitsDoNotHarmTheRivals(t *testing.T) {
	_, plain := evaluate(t, 1, "svm-rbf", false)
	if _, vast := evaluate(t, 1<<20, "svm-rbf", false); vast.Value != plain.Value || plain.Value < 75 {
		t.Errorf("%g%% in one unit, and %g%% in another", plain.Value, vast.Value)
	}
}

func TestSameFoldsAsPlainValidation(t *testing.T) {
	for _, gaps := range []bool{false, true} {
		tab, tuned := evaluate(t, 1, "tuned", gaps)
		if _, rival := evaluate(t, 1, "rm", gaps); rival.Folds.Partition != tuned.Folds.Partition {
			t.Error("the methods ran on different folds")
		}
		v, err := tabular.CrossValidate(t.Context(), tab, 3, 1, annet.Config{Seed: 1})
		if err != nil || math.Abs(v.Accuracy()-tuned.Value) > 1e-9 {
			t.Errorf("%g%% in the comparison, but %g%% alone (%v)", tuned.Value, v.Accuracy(), err)
		}
	}
}

func TestFillsAreOfTheTrainingRows(t *testing.T) {
	tab, err := table.Read(strings.NewReader("x,c,y\n0,w,a\n2,w,b\n,,a\n8,v,b\n8,v,a\n8,v,b\n"), "t", table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	c, err := New(tab)
	if err != nil {
		t.Fatal(err)
	}
	plan, _ := c.task(method.Method{})
	if _, x, err := plan.Encode([]int{0, 1, 3}, []int{2}); err != nil || x.At(0, 0) > 0.5 {
		t.Errorf("a gap among 0, 2 and 8 became %v (%v)", x, err) // the other rows would raise it to 5 or more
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
