// Package crossval runs the folds of every cross-validation in the project. It
// alone decides each fold's seed, and how many folds run at once. [Share] finds
// the work that the folds of ANnet(b) have in common.
package crossval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/annet/annet/internal/memory"
)

// A Runner has what the folds are to divide among them.
type Runner struct {
	Seed     uint64
	Threads  int // 0: all cores
	Budget   memory.Budget
	Need     uint64        // the bytes of one fit; 0 if unknown
	Serial   bool          // even a large fit cannot use many threads
	Progress func(float64) // if set, it is called from one goroutine at a time
}

// A Fold is a split, with its part of what the Runner has.
type Fold struct {
	Split
	// Seed is the Runner's plus Number·2³². With one draw for all the folds, the
	// outcome would measure that draw's luck, and its spread would hide it.
	Seed     uint64
	Threads  int
	Budget   memory.Budget
	Progress func(float64) // a fit need not call it
}

// Run calls fit for each split, several at once, and stops at the first error.
// A fit that outgrows its part of the memory runs again at the end, alone.
func (r Runner) Run(ctx context.Context, splits []Split, fit func(context.Context, Fold) error) error {
	if need := r.Budget.Used + r.Need; need > r.Budget.Limit {
		return &memory.Error{Need: need, Limit: r.Budget.Limit}
	}
	threads, room := cmp.Or(r.Threads, runtime.GOMAXPROCS(0)), r.Budget.Limit-r.Budget.Used
	done := tally{report: r.Progress, parts: make([]float64, len(splits))}
	finished := make([]bool, len(splits))
	for _, workers := range []int{max(1, min(threads, len(splits), r.abreast(room))), 1} {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(workers)
		budget := memory.Budget{Limit: r.Budget.Used + room/uint64(workers), Used: r.Budget.Used}
		for i, split := range splits {
			if finished[i] {
				continue
			}
			fold := Fold{split, r.Seed + uint64(split.Number)<<32, threads / workers, budget, func(part float64) { done.set(i, part) }}
			group.Go(func() error {
				err := fold.run(ctx, fit)
				if _, tooLarge := errors.AsType[*memory.Error](err); tooLarge && workers > 1 {
					return nil
				}
				finished[i] = true
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

// abreast says how many fits there is room for. One thread a fold wastes least,
// but large fits use threads well enough to spare the memory.
func (r Runner) abreast(room uint64) int {
	const large = 1.5e9
	room /= 2 // for garbage
	if !r.Serial {
		room = min(room, large)
	}
	return int(min(room/max(r.Need, 1), 1<<20))
}

// run turns a panic into an error, since no caller can recover it on this goroutine.
func (f Fold) run(ctx context.Context, fit func(context.Context, Fold) error) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("fold %d: panic: %v\n%s", f.Number+1, p, debug.Stack())
		}
	}()
	if err := fit(ctx, f); err != nil {
		return fmt.Errorf("fold %d: %w", f.Number+1, err)
	}
	f.Progress(1)
	return nil
}

// A tally adds up the folds' progress.
type tally struct {
	report func(float64)

	mu    sync.Mutex
	parts []float64
	sum   float64
}

func (t *tally) set(i int, part float64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.report != nil && part > t.parts[i] {
		t.sum, t.parts[i] = t.sum+part-t.parts[i], part
		t.report(min(1, t.sum/float64(len(t.parts))))
	}
}
