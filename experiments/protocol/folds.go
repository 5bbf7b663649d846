package protocol

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/internal/memory"
)

// A Learner may say how many bytes a fit needs, and its Labeller why the fit
// did not converge, or how it was solved.
type (
	sizer interface {
		Memory(rows, inputs, outputs int) uint64
	}
	warner   interface{ Warning() string }
	reporter interface{ Report() annet.Report }
)

// sideBySide caps the memory of the fits that run at once. Fits that large use threads well enough.
const sideBySide = 1.5e9

// crossValidate fits a setting on each fold that no earlier run has finished.
func (p Plan) crossValidate(ctx context.Context, set *data.Set, tests [][]int, setting Setting, progress func(float64)) (fits, error) {
	// Only ANnet(b) has work to share. The others draw at random, and one call would give every fold the same seed.
	cfg, ok := setting.Learner(p.Seed, p.Threads).(annet.Config)
	if !ok || cfg.Variant != annet.B {
		return p.separateFolds(ctx, set, tests, setting, progress)
	}
	cfg.MaxMemory, cfg.Progress = p.MaxMemory, progress
	defer progress(1)
	// What is shared, and so the rounding, depends on which folds go together: they are kept all or none.
	return harness.Once(ctx, p.Work, p.name(set, tests, setting), func() (fits, error) { return sharedFolds(ctx, set, tests, cfg) })
}

// name tells one cross-validation from any other in the same job.
func (p Plan) name(set *data.Set, tests [][]int, setting Setting) string {
	sum := sha256.New()
	for i := range set.Labels {
		_ = binary.Write(sum, binary.LittleEndian, set.X.RawRowView(i)) // a hash takes anything
	}
	fmt.Fprint(sum, set.Labels, tests)
	return fmt.Sprintf("%s %#v seed %d on %x", setting.Name, setting.Learner(p.Seed, 1), p.Seed, sum.Sum(nil))
}

// sharedFolds hands ANnet all the folds at once, so that it can share work between them.
func sharedFolds(ctx context.Context, set *data.Set, tests [][]int, cfg annet.Config) (fits, error) {
	elapsed := harness.Stopwatch()
	folds, err := annet.CrossValidate(ctx, set.X, set.Labels, tests, cfg)
	if err != nil {
		return nil, err
	}
	all := make(fits, len(folds))
	all[0].Training = elapsed() // only the sum is known
	for i, fold := range folds {
		all[i].Accuracy, all[i].Solver = Accuracy(fold.Predicted, set.Rows(tests[i]).Labels), Solver(fold.Report)
	}
	return all, nil
}

// separateFolds trains and tests fold by fold, several at once, and keeps each as it ends.
func (p Plan) separateFolds(ctx context.Context, set *data.Set, tests [][]int, setting Setting, progress func(float64)) (fits, error) {
	workers, err := p.workers(set, tests, p.learner(setting, 0, 1))
	if err != nil {
		return nil, err
	}
	kept := harness.Resume[fit](p.Work, p.name(set, tests, setting))
	defer kept.Close()
	all, meter := make(fits, len(tests)), harness.NewMeter()
	return all, each(ctx, len(tests), workers, progress, func(ctx context.Context, i int) (err error) {
		var done bool
		if all[i], done = kept.Get(i); done {
			return nil
		}
		if all[i], err = fitFold(ctx, p.learner(setting, i, p.Threads/workers), set, tests[i], meter); err == nil {
			kept.Put(i, all[i])
		}
		return err
	})
}

// learner gives each fold its own random start.
func (p Plan) learner(setting Setting, fold, threads int) annet.Learner {
	return p.Limited(setting.Learner(p.Seed+uint64(fold)<<32, threads))
}

// Limited holds an ANnet to the plan's memory limit, and returns any other learner as it is.
func (p Plan) Limited(learner annet.Learner) annet.Learner {
	if cfg, ok := learner.(annet.Config); ok && p.MaxMemory != 0 {
		cfg.MaxMemory = p.MaxMemory
		return cfg
	}
	return learner
}

func fitFold(ctx context.Context, learner annet.Learner, set *data.Set, held []int, meter *harness.Meter) (f fit, err error) {
	stop := meter.Start()
	train, test := set.Split(held)
	model, err := learner.Learn(ctx, train.X, train.Labels)
	f.Training = stop()
	if err != nil {
		return f, err
	}
	if w, ok := model.(warner); ok {
		f.Warning = w.Warning()
	}
	if r, ok := model.(reporter); ok {
		f.Solver, f.Tuning = Solver(r.Report()), r.Report().Tuning
	}
	stop = meter.Start()
	f.Accuracy, err = Score(ctx, model, test)
	f.Scoring = stop()
	if err == nil {
		err = ctx.Err() // a fit that was cut short must never be kept
	}
	return f, err
}

// workers says how many folds to train at once. One thread a fold wastes least, where memory allows.
func (p Plan) workers(set *data.Set, tests [][]int, learner annet.Learner) (int, error) {
	workers := min(p.Threads, len(tests))
	l, ok := learner.(sizer)
	if !ok {
		return workers, nil
	}
	rows, inputs := set.X.Dims()
	need, limit := l.Memory(rows-len(tests[0]), inputs, len(set.Classes)), memory.NewBudget(p.MaxMemory).Limit
	if need > limit {
		return 0, &annet.MemoryError{Need: need, Limit: limit}
	}
	return max(1, min(workers, int(min(limit, sideBySide)/max(need, 1)))), nil
}

// each calls do for every fold, on at most the given number of goroutines.
func each(ctx context.Context, folds, workers int, progress func(float64), do func(ctx context.Context, fold int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	var mu sync.Mutex
	done := 0
	for i := range folds {
		group.Go(func() (err error) {
			defer harness.Recover(&err)
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := do(ctx, i); err != nil {
				return fmt.Errorf("fold %d: %w", i+1, err)
			}
			mu.Lock()
			defer mu.Unlock()
			done++
			progress(float64(done) / float64(folds))
			return nil
		})
	}
	return group.Wait()
}
