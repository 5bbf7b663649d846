package protocol

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/result"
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

// scores is what one setting did on some folds.
type scores struct {
	accuracies []float64
	time       result.Time
	warnings   []string
	reports    []annet.Report
}

func (p Plan) crossValidate(ctx context.Context, set *data.Set, tests [][]int, setting Setting, progress func(float64)) (scores, error) {
	// ANnet(a) has no work to share, and one call would give every fold the same random matrices.
	if cfg, ok := setting.Learner(p.Seed, p.Threads).(annet.Config); ok && cfg.Variant != annet.A {
		cfg.MaxMemory, cfg.Progress = p.MaxMemory, progress
		return sharedFolds(ctx, set, tests, cfg)
	}
	return p.separateFolds(ctx, set, tests, setting, progress)
}

// sharedFolds hands ANnet all the folds at once, so that it can share work between them.
func sharedFolds(ctx context.Context, set *data.Set, tests [][]int, cfg annet.Config) (scores, error) {
	elapsed := harness.Stopwatch()
	folds, err := annet.CrossValidate(ctx, set.X, set.Labels, tests, cfg)
	if err != nil {
		return scores{}, err
	}
	s := scores{time: elapsed()}
	for i, fold := range folds {
		s.accuracies = append(s.accuracies, Accuracy(fold.Predicted, set.Rows(tests[i]).Labels))
		s.reports = append(s.reports, fold.Report)
	}
	return s, nil
}

// separateFolds trains on every fold before it tests on any, so that the process's CPU time is training's alone.
func (p Plan) separateFolds(ctx context.Context, set *data.Set, tests [][]int, setting Setting, progress func(float64)) (scores, error) {
	workers, err := p.workers(set, tests, setting.Learner(p.Seed, 1))
	if err != nil {
		return scores{}, err
	}
	const trainingShare = 0.9
	models := make([]annet.Labeller, len(tests))
	elapsed := harness.Stopwatch()
	err = each(ctx, len(tests), workers, Span(progress, 0, trainingShare), func(ctx context.Context, i int) (err error) {
		train, _ := set.Split(tests[i])
		learner := setting.Learner(p.Seed+uint64(i)<<32, p.Threads/workers) // each fold draws its own random start
		models[i], err = learner.Learn(ctx, train.X, train.Labels)
		return err
	})
	if err != nil {
		return scores{}, err
	}
	s := scores{time: elapsed(), accuracies: make([]float64, len(tests))}
	var warnings []string
	for _, model := range models {
		if w, ok := model.(warner); ok {
			warnings = append(warnings, w.Warning())
		}
		if r, ok := model.(reporter); ok {
			s.reports = append(s.reports, r.Report())
		}
	}
	s.warnings = Tally(warnings)
	return s, each(ctx, len(tests), workers, Span(progress, trainingShare, 1), func(ctx context.Context, i int) (err error) {
		s.accuracies[i], err = Score(ctx, models[i], set.Rows(tests[i]))
		return err
	})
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
		group.Go(func() error {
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
