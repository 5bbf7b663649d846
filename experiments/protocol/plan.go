// Package protocol scores any annet.Learner in the same way: tuned on training
// rows only, then tested on folds that depend on nothing but the labels and the seed.
package protocol

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"runtime"

	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/result"
)

// A Setting is a method with all its choices made.
type Setting struct {
	Name    string
	Learner func(seed uint64, threads int) annet.Learner
}

// A Plan is a repeated, stratified K-fold cross-validation.
type Plan struct {
	K     int // folds in a trial
	Folds int // folds to run, trial after trial
	Inner int // folds to run for each setting when tuning, at most K
	Seed  uint64

	Threads   int    // 0: all cores
	MaxMemory uint64 // 0: what the machine or container has

	Work *harness.Work // keeps the finished folds; may be nil
}

// Seed is that of the committed results.
const Seed = 1

// Table1 returns the paper's plan, 10 trials of 10 folds, on the folds of the committed results.
func Table1() Plan { return Plan{K: 10, Folds: 100, Inner: 10, Seed: Seed} }

// Evaluate chooses a setting from the grid by an inner loop on the first
// training set, and cross-validates it. A grid of one is not tuned.
func (p Plan) Evaluate(ctx context.Context, set *data.Set, grid []Setting, progress func(float64)) (result.Cell, error) {
	if len(grid) == 0 {
		return result.Cell{}, errors.New("no setting to evaluate")
	}
	p.Threads = cmp.Or(p.Threads, runtime.GOMAXPROCS(0))
	tests, err := p.folds(set, p.Folds)
	if err != nil {
		return result.Cell{}, err
	}
	chosen, tuned := grid[0], 0.0
	var tuning *result.Tuning
	if len(grid) > 1 {
		inner := float64(len(grid) * p.Inner)
		tuned = inner / (inner + float64(p.Folds))
		train, _ := set.Split(tests[0])
		if chosen, tuning, err = p.tune(ctx, train, grid, Span(progress, 0, tuned)); err != nil {
			return result.Cell{}, err
		}
	}
	s, err := p.crossValidate(ctx, set, tests, chosen, Span(progress, tuned, 1))
	if err != nil {
		return result.Cell{}, err
	}
	scored := 0
	for _, rows := range tests[:min(p.K, len(tests))] {
		scored += len(rows)
	}
	return result.Cell{
		Measure: result.Accuracy, Value: stat.Mean(s.accuracies(), nil), Scored: scored, Fits: len(tests),
		Settings: cmp.Or(s.widths(), chosen.Name), Notes: s.choices(), Warnings: s.warnings(), Training: s.training(), Solver: s.solver(), Tuning: tuning,
		Folds: &result.Folds{PerTrial: p.K, Partition: p.partition(set, tests[0]), Accuracies: s.accuracies()},
	}, nil
}

// tune returns the first of the best settings, so grids list the simplest first.
func (p Plan) tune(ctx context.Context, train *data.Set, grid []Setting, progress func(float64)) (Setting, *result.Tuning, error) {
	tests, err := p.folds(train, p.Inner)
	if err != nil {
		return Setting{}, nil, fmt.Errorf("tuning: %w", err)
	}
	tuning, best := &result.Tuning{Folds: p.Inner}, 0
	for i, setting := range grid {
		n := float64(len(grid))
		s, err := p.crossValidate(ctx, train, tests, setting, Span(progress, float64(i)/n, float64(i+1)/n))
		if err != nil {
			return Setting{}, nil, fmt.Errorf("tuning, at %s: %w", setting.Name, err)
		}
		tuning.Grid = append(tuning.Grid, result.Candidate{Setting: setting.Name, Accuracy: stat.Mean(s.accuracies(), nil), Warnings: s.warnings()})
		tuning.Time = harness.Sum(tuning.Time, s.training(), s.scoring())
		if tuning.Grid[i].Accuracy > tuning.Grid[best].Accuracy+1e-9 { // a tie may differ in its last digit
			best = i
		}
	}
	tuning.Chosen = grid[best].Name
	return grid[best], tuning, nil
}

// folds returns the held-out rows of the first n folds.
func (p Plan) folds(set *data.Set, n int) ([][]int, error) {
	if p.K < 2 || p.K > len(set.Labels) || n < 1 {
		return nil, fmt.Errorf("cannot run %d folds of a %d-fold split of %d rows", n, p.K, len(set.Labels))
	}
	return data.StratifiedFolds(set.Labels, p.K, (n+p.K-1)/p.K, p.Seed)[:n], nil
}

// partition names the sequence of folds, however many of them are run.
func (p Plan) partition(set *data.Set, first []int) string {
	sum := sha256.Sum256(fmt.Append(nil, p.K, p.Seed, set.Labels, first))
	return fmt.Sprintf("%x", sum[:8])
}

// Span maps one stage's progress into its share of the whole.
func Span(progress func(float64), from, to float64) func(float64) {
	return func(done float64) { progress(from + done*(to-from)) }
}
