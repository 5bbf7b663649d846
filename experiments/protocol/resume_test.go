package protocol

import (
	"context"
	"io"
	"math"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/cache"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/result"
)

// asJob runs the function as a job, with its cache in root.
func asJob(ctx context.Context, t *testing.T, root string, run func(context.Context, *harness.Task) ([]result.Cell, error)) harness.Outcome {
	runner := harness.Runner{
		Log:   io.Discard,
		Cache: cache.Open(root, "program", false, func(err error) { t.Error(err) }),
	}
	out, _ := runner.Run(ctx, []harness.Job{{ID: "a/b", Parts: []string{"0", "1"}, Run: run}})
	return out
}

// counted is ANnet(a), which calls began at each fit.
type counted struct {
	annet.Config
	began *func()
}

func (c counted) Learn(ctx context.Context, x mat.Matrix, labels []int) (annet.Labeller, error) {
	(*c.began)()
	return c.Config.Learn(ctx, x, labels)
}

// numbers leaves out what two runs need not share.
func numbers(c result.Cell) result.Cell {
	c.Training, c.PeakBytes, c.Provenance, c.Reused, c.Tuning.Time = result.Time{}, 0, result.Provenance{}, nil, result.Time{}
	return c
}

func TestAStoppedRunEndsWithTheSameNumbers(t *testing.T) {
	const all = 2*4 + 8 // tuning's fits, and the cell's
	var began func()
	var grid []Setting
	for _, width := range []int{3, 12} {
		grid = append(grid, Setting{Name: "the same name", Learner: func(seed uint64, threads int) annet.Learner {
			return counted{annet.Config{Variant: annet.A, Hidden: []int{width}, Seed: seed, Threads: threads}, &began}
		}})
	}
	run := func(root string, threads int, stopAt int64) (harness.Outcome, int64) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var fits atomic.Int64
		began = func() {
			if fits.Add(1) == stopAt {
				cancel()
			}
		}
		return asJob(ctx, t, root, func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
			cell, err := Plan{K: 4, Folds: 8, Inner: 4, Seed: 1, Threads: threads, Work: task.Work}.Evaluate(ctx, data.Spirals(40, 3, 1), grid, task.Progress)
			return []result.Cell{cell}, err
		}), fits.Load()
	}
	straight, _ := run(t.TempDir(), 1, 0)
	if c := straight.Cells[0]; c.Reused != nil || c.Training.Wall <= 0 || c.Tuning.Time.Wall <= 0 {
		t.Errorf("a straight run gave %+v", c)
	}
	for _, stopAt := range []int64{3, 5, 9, all} {
		root := t.TempDir()
		if stopped, _ := run(root, 1, stopAt); stopped.Left != 1 {
			t.Fatalf("not stopped at fit %d", stopAt)
		}
		resumed, fits := run(root, 3, 0)
		if got := resumed.Cells[0]; fits != all-stopAt+1 || got.Reused == nil || !reflect.DeepEqual(numbers(got), numbers(straight.Cells[0])) {
			t.Errorf("stopped at fit %d, then %d more gave\n%+v, not\n%+v", stopAt, fits, got, straight.Cells[0])
		}
	}
}

func TestAPanicInAFoldFailsOnlyItsJob(t *testing.T) {
	out := asJob(t.Context(), t, t.TempDir(), func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		bug := fixed("", spy{saw: func([]float64) { panic("a bug") }})
		_, err := Plan{K: 2, Folds: 2, Threads: 2}.Evaluate(ctx, numbered(10), []Setting{bug}, task.Progress)
		return nil, err
	})
	if len(out.Failures) != 1 || !strings.Contains(out.Failures[0].Err.Error(), "a bug") {
		t.Errorf("got %+v", out)
	}
}

func TestRedrawIsHoldOutWithEachSeed(t *testing.T) {
	train, test := data.Spirals(40, 3, 1), data.Spirals(30, 3, 2)
	cfg := annet.Config{Variant: annet.A, Hidden: []int{8}, Seed: 5}
	cells := asJob(t.Context(), t, t.TempDir(), func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		return Redraw(ctx, train, test, cfg, 3, task)
	}).Cells
	for part, cell := range cells {
		sum := 0.0
		for i, draw := range cell.Draws {
			cfg.Seed = 5 + uint64(i)
			_, alone, err := HoldOut(t.Context(), train, test, cfg)
			if err != nil || draw != (result.Draw{Seed: cfg.Seed, Accuracy: alone[part].Value}) || cell.Scored != alone[part].Scored {
				t.Errorf("drew %+v, but alone %+v (%v)", draw, alone, err)
			}
			sum += draw.Accuracy
		}
		if cell.Fits != 3 || math.Abs(cell.Value-sum/3) > 1e-9 {
			t.Errorf("%d fits with the mean %v, from %v", cell.Fits, cell.Value, cell.Draws)
		}
	}
	if len(cells) != 2 {
		t.Errorf("%d cells", len(cells))
	}
}

func TestATunedNetworkSaysWhatEachFoldChose(t *testing.T) {
	cell := evaluate(t, Plan{K: 2, Folds: 2, Seed: 1, Threads: 2}, data.Spirals(20, 3, 1), fixed("", annet.Config{Hidden: []int{10}}))
	if cell.Settings != "h=10" || !strings.Contains(strings.Join(cell.Notes, "\n"), ", 10 ") {
		t.Errorf("settings %q and notes %q", cell.Settings, cell.Notes)
	}
}
