package crossval

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/annet/annet/internal/memory"
)

// leaveOneOut holds out each of so many rows in turn.
func leaveOneOut(t *testing.T, rows int) []Split {
	tests := make([][]int, rows)
	for i := range tests {
		tests[i] = []int{i}
	}
	splits, err := Splits(rows, tests)
	if err != nil {
		t.Fatal(err)
	}
	return splits
}

func TestAFoldsSeedDependsOnlyOnItsNumber(t *testing.T) {
	for _, threads := range []int{1, 3} {
		seeds, shown := make([]uint64, 4), []float64{}
		r := Runner{Seed: 7, Threads: threads, Budget: memory.NewBudget(0), Progress: func(done float64) { shown = append(shown, done) }}
		err := r.Run(t.Context(), leaveOneOut(t, 4)[2:], func(_ context.Context, f Fold) error {
			seeds[f.Number] = f.Seed
			f.Progress(0.5)
			f.Progress(0.25)
			return nil
		})
		if err != nil || !slices.Equal(seeds, []uint64{0, 0, 2<<32 + 7, 3<<32 + 7}) || !slices.Equal(shown, []float64{0.25, 0.5, 0.75, 1}) {
			t.Errorf("%d threads: seeds %x, progress %v, error %v", threads, seeds, shown, err)
		}
	}
}

func TestMemoryLimitsTheFoldsAtOnce(t *testing.T) {
	for _, c := range []struct {
		need, limit uint64
		serial      bool
		threads     int // of each fold, out of 8
	}{{0, 1000, false, 1}, {200, 1000, false, 4}, {1000, 1000, false, 8}, {1e9, 1e12, false, 8}, {1e9, 1e12, true, 1}} {
		r := Runner{Threads: 8, Budget: memory.Budget{Limit: c.limit}, Need: c.need, Serial: c.serial}
		err := r.Run(t.Context(), leaveOneOut(t, 10), func(_ context.Context, f Fold) error {
			if f.Threads != c.threads || f.Budget.Limit != c.limit/8*uint64(c.threads) {
				t.Errorf("%+v: a fold got %+v", c, f)
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}

func TestAFoldThatOutgrowsItsPartRunsAgainAlone(t *testing.T) {
	for floats, fits := range map[float64]bool{100: true, 200: false} {
		runs := make([]int, 3)
		err := Runner{Threads: 3, Budget: memory.Budget{Limit: 1000}}.Run(t.Context(), leaveOneOut(t, 3), func(_ context.Context, f Fold) error {
			if runs[f.Number]++; f.Number == 1 {
				return f.Budget.Check(floats)
			}
			return nil
		})
		if e, refused := errors.AsType[*memory.Error](err); refused == fits || refused && e.Limit != 1000 || !slices.Equal(runs, []int{1, 2, 1}) {
			t.Errorf("%g floats: ran %v times, with %v", floats, runs, err)
		}
	}
}

func TestAPanicIsAnErrorThatNamesItsFold(t *testing.T) {
	err := Runner{Threads: 1, Budget: memory.NewBudget(0)}.Run(t.Context(), leaveOneOut(t, 3)[1:], func(context.Context, Fold) error { panic("a bug") })
	if err == nil || !strings.HasPrefix(err.Error(), "fold 2: panic: a bug") {
		t.Error(err)
	}
}
