// Package protocol scores any annet.Learner in the same way: tuned on training
// rows only, then tested on folds that depend on nothing but the labels and the seed.
package protocol

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/crossval"
	"github.com/annet/annet/internal/progress"
	"github.com/annet/annet/internal/sample"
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

	// Encode, if set, makes each fold's inputs in place of the set's, learning
	// what it must from the training rows alone. It is given the rows' numbers.
	Encode func(train, test []int) (xTrain, xTest *mat.Dense, err error)

	Threads   int    // 0: all cores
	MaxMemory uint64 // 0: what the machine or container has

	Work *harness.Work // keeps the finished folds; may be nil
}

// Seed is that of the committed results.
const Seed = 1

// Table1 returns the paper's plan, 10 trials of 10 folds, on the folds of the committed results.
func Table1() Plan { return Plan{K: 10, Folds: 100, Inner: 10, Seed: Seed} }

// Evaluate chooses a setting from the grid by an inner loop on the first
// training set, and cross-validates it. A grid of one is not tuned. Folds run
// side by side, each with a Learner of its own. report, if not nil, is told
// what share of the work is done.
func (p Plan) Evaluate(ctx context.Context, set *data.Set, grid []Setting, report func(float64)) (result.Cell, error) {
	if len(grid) == 0 {
		return result.Cell{}, errors.New("no setting to evaluate")
	}
	splits, err := p.splits(set, p.Folds)
	if err != nil {
		return result.Cell{}, err
	}
	chosen, tuned := grid[0], 0.0
	var tuning *result.Tuning
	if len(grid) > 1 {
		inner := float64(len(grid) * p.Inner)
		tuned = inner / (inner + float64(p.Folds))
		if chosen, tuning, err = p.tune(ctx, set, splits[0].Train(), grid, progress.Span(report, 0, tuned)); err != nil {
			return result.Cell{}, err
		}
	}
	s, err := p.crossValidate(ctx, set, splits, chosen, progress.Span(report, tuned, 1))
	if err != nil {
		return result.Cell{}, err
	}
	cell := p.cell(set, splits, s.accuracies())
	cell.Settings, cell.Notes, cell.Warnings = cmp.Or(s.widths(), chosen.Name), s.choices(), s.warnings()
	cell.Training, cell.Solver, cell.Tuning = s.training(), s.solver(), tuning
	return cell, nil
}

// cell records the accuracy of each split.
func (p Plan) cell(set *data.Set, splits []crossval.Split, accuracies []float64) result.Cell {
	scored := 0
	for _, s := range splits[:min(p.K, len(splits))] {
		scored += len(s.Test)
	}
	// The partition names the sequence of folds, however many of them are run.
	sum := sha256.Sum256(fmt.Append(nil, p.K, p.Seed, set.Labels, splits[0].Test))
	return result.Cell{
		Measure: result.Accuracy, Value: stat.Mean(accuracies, nil), Scored: scored, Fits: len(splits),
		Folds: &result.Folds{PerTrial: p.K, Partition: fmt.Sprintf("%x", sum[:8]), Accuracies: accuracies},
	}
}

// tune returns the first of the settings that do best within the given rows, so grids list the simplest first.
func (p Plan) tune(ctx context.Context, set *data.Set, rows []int, grid []Setting, report func(float64)) (Setting, *result.Tuning, error) {
	train := set.Rows(rows)
	if encode := p.Encode; encode != nil {
		p.Encode = func(train, test []int) (_, _ *mat.Dense, _ error) {
			return encode(sample.Pick(rows, train), sample.Pick(rows, test))
		}
	}
	splits, err := p.splits(train, p.Inner)
	if err != nil {
		return Setting{}, nil, fmt.Errorf("tuning: %w", err)
	}
	tuning, best := &result.Tuning{Folds: p.Inner}, 0
	for i, setting := range grid {
		n := float64(len(grid))
		s, err := p.crossValidate(ctx, train, splits, setting, progress.Span(report, float64(i)/n, float64(i+1)/n))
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

// splits returns the first n folds.
func (p Plan) splits(set *data.Set, n int) ([]crossval.Split, error) {
	if p.K < 2 || p.K > len(set.Labels) || n < 1 {
		return nil, fmt.Errorf("cannot run %d folds of a %d-fold split of %d rows", n, p.K, len(set.Labels))
	}
	return crossval.Splits(len(set.Labels), data.StratifiedFolds(set.Labels, p.K, (n+p.K-1)/p.K, p.Seed)[:n])
}
