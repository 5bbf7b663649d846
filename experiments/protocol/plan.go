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
	"github.com/annet/annet/experiments/internal/harness"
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

	// Groups, if set, has a number for each row. No fold, and no tuning, parts rows with the same one.
	Groups []int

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
	tests, err := p.HeldOut(set)
	if err != nil {
		return result.Cell{}, err
	}
	chosen, tuned := grid[0], 0.0
	var tuning *result.Tuning
	if len(grid) > 1 {
		inner := float64(len(grid) * p.Inner)
		tuned = inner / (inner + float64(p.Folds))
		if chosen, tuning, err = p.tune(ctx, set, sample.Others(len(set.Labels), tests[0]), grid, progress.Span(report, 0, tuned)); err != nil {
			return result.Cell{}, err
		}
	}
	s, err := p.crossValidate(ctx, set, tests, chosen, progress.Span(report, tuned, 1))
	if err != nil {
		return result.Cell{}, err
	}
	cell := p.cell(set, tests, s.accuracies())
	cell.Settings, cell.Notes, cell.Warnings = cmp.Or(s.widths(), chosen.Name), s.choices(), s.warnings()
	cell.Training, cell.Solver, cell.Tuning = s.training(), s.solver(), tuning
	return cell, nil
}

// tune returns the first of the settings that do best within the given rows, so grids list the simplest first.
func (p Plan) tune(ctx context.Context, set *data.Set, rows []int, grid []Setting, report func(float64)) (Setting, *result.Tuning, error) {
	train := set.Rows(rows)
	if encode := p.Encode; encode != nil {
		p.Encode = func(train, test []int) (_, _ *mat.Dense, _ error) {
			return encode(sample.Pick(rows, train), sample.Pick(rows, test))
		}
	}
	if p.Folds = p.Inner; p.Groups != nil {
		p.Groups = sample.Pick(p.Groups, rows)
	}
	tests, err := p.HeldOut(train)
	if err != nil {
		return Setting{}, nil, fmt.Errorf("tuning: %w", err)
	}
	tuning, best := &result.Tuning{Folds: p.Inner}, 0
	for i, setting := range grid {
		n := float64(len(grid))
		s, err := p.crossValidate(ctx, train, tests, setting, progress.Span(report, float64(i)/n, float64(i+1)/n))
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

// HeldOut returns the rows that each fold is tested on, trial after trial.
func (p Plan) HeldOut(set *data.Set) ([][]int, error) {
	if p.K < 2 || p.K > len(set.Labels) || p.Folds < 1 {
		return nil, fmt.Errorf("cannot run %d folds of a %d-fold split of %d rows", p.Folds, p.K, len(set.Labels))
	}
	trials := (p.Folds + p.K - 1) / p.K
	if p.Groups != nil {
		tests, err := crossval.Grouped(set.Labels, p.Groups, p.K, trials, p.Seed)
		return tests[:min(p.Folds, len(tests))], err
	}
	return data.StratifiedFolds(set.Labels, p.K, trials, p.Seed)[:p.Folds], nil
}

// Judge scores labels that were predicted elsewhere. predicted gives a row's
// label in a trial, which counts from 0, by the model that did not train on it.
func (p Plan) Judge(set *data.Set, predicted func(row, trial int) int) (result.Cell, error) {
	tests, err := p.HeldOut(set)
	if err != nil {
		return result.Cell{}, err
	}
	accuracies := make([]float64, len(tests))
	for i, rows := range tests {
		labels := make([]int, len(rows))
		for j, row := range rows {
			labels[j] = predicted(row, i/p.K)
		}
		accuracies[i] = Accuracy(labels, sample.Pick(set.Labels, rows))
	}
	return p.cell(set, tests, accuracies), nil
}

// cell records the accuracy of each fold.
func (p Plan) cell(set *data.Set, tests [][]int, accuracies []float64) result.Cell {
	scored := 0
	for _, rows := range tests[:min(p.K, len(tests))] {
		scored += len(rows)
	}
	// The partition names the sequence of folds, however many of them are run.
	sum := sha256.Sum256(fmt.Append(nil, p.K, p.Seed, set.Labels, tests[0]))
	return result.Cell{
		Measure: result.Accuracy, Value: stat.Mean(accuracies, nil), Scored: scored, Fits: len(tests),
		Folds: &result.Folds{PerTrial: p.K, Partition: fmt.Sprintf("%x", sum[:8]), Accuracies: accuracies},
	}
}
