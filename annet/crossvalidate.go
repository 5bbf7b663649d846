package annet

import (
	"cmp"
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/crossval"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/progress"
	"github.com/annet/annet/internal/sample"
)

// A Fold is the outcome of one fit of a cross-validation.
type Fold struct {
	Predicted []int      // a label for each held-out row, in the order given
	Scores    *mat.Dense // the outputs for those rows, a column for each of the training rows' labels in rising order
	Report    Report     // its Flops leave out the work that folds share
}

// CrossValidate fits a classifier once for each list of held-out rows, on all
// the other rows, and labels those held out. The labels of fold i are those of
// FitClassifier with the seed cfg.Seed + i·2³², near ties apart. But folds run
// in parallel, and full ANnet(b) of two or three layers shares most of its
// work: give it all the folds in one call.
func CrossValidate(ctx context.Context, x mat.Matrix, labels []int, tests [][]int, cfg Config) ([]Fold, error) {
	set, err := sample.Labelled(x, labels)
	if err != nil {
		return nil, err
	}
	splits, err := crossval.Splits(set.X.Rows, tests)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(cfg.check(crossval.Fewest(splits)), cfg.checkRows(set.X.Rows)); err != nil {
		return nil, err
	}
	budget := memory.NewBudget(cfg.MaxMemory).Reserve(float64(set.X.Rows) * float64(set.X.Cols))
	need := cfg.need(set.X.Rows, set.X.Cols, len(set.Classes))
	if err := budget.Check(need); err != nil {
		return nil, err
	}

	var shared crossval.Shared
	whole, start := cfg.solver(ctx, budget), 0.0
	report := whole.Progress
	if cfg.symmetric() && cfg.Activation == Atan && cfg.Scaling == AsGiven && cfg.divisor(0) == InputNorm {
		const sharedPart = 0.15 // of the work, if there is any
		whole.Progress = func(done float64) { start = sharedPart; report(sharedPart * done) }
		if shared, err = crossval.Share(whole, set.X, splits, cfg.layers(), cmp.Or(cfg.Gain, 1)); err != nil {
			return nil, err
		}
	}
	runner := crossval.Runner{
		Seed: cfg.Seed, Threads: cfg.Threads, Progress: progress.Span(report, start, 1),
		Budget: budget.Reserve(shared.Size), Need: memory.Bytes(need), Serial: shared.Scores != nil,
	}
	folds := make([]Fold, len(splits))
	err = runner.Run(ctx, splits, func(ctx context.Context, f crossval.Fold) (err error) {
		cfg := cfg
		cfg.Seed, cfg.Threads, cfg.Progress = f.Seed, f.Threads, f.Progress
		folds[f.Number], err = cfg.fold(cfg.solver(ctx, f.Budget), shared, set.X, labels, f.Split)
		return err
	})
	if err != nil {
		return nil, err
	}
	return folds, nil
}

// fold fits and labels a split, from the shared work if that serves.
func (cfg Config) fold(s lstsq.Solver, shared crossval.Shared, x kernel.Mat, labels []int, split crossval.Split) (Fold, error) {
	var train sample.Set
	rows := split.Train()
	train.Codes, train.Classes = sample.Code(sample.Pick(labels, rows))
	y := train.Indicators()

	if shared.Scores != nil {
		scores, solution, err := shared.Scores(s, split.Number, y)
		if err != nil {
			return Fold{}, err
		}
		if solution.Rank > 0 {
			return Fold{sample.Argmax(scores, train.Classes), scores.Dense(), newReport(solution, s.Team)}, s.Team.Err()
		}
	}
	if cfg.Groups != nil {
		cfg.Groups = sample.Pick(cfg.Groups, rows)
	}
	if cfg.Times != nil {
		cfg.Times = sample.Pick(cfg.Times, rows)
	}
	net, err := cfg.fit(s, x.Pick(rows), y, true)
	if err != nil {
		return Fold{}, err
	}
	scores := net.apply(s.Team, x.Pick(split.Test))
	return Fold{sample.Argmax(scores, train.Classes), scores.Dense(), net.report}, s.Team.Err()
}
