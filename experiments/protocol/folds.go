package protocol

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/internal/crossval"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/sample"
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

// crossValidate fits a setting on each fold that no earlier run has finished.
func (p Plan) crossValidate(ctx context.Context, set *data.Set, tests [][]int, setting Setting, progress func(float64)) (fits, error) {
	learner := p.Limited(setting.Learner(p.Seed, p.Threads))
	name := p.name(set, tests, setting)
	if cfg, ok := learner.(annet.Config); ok && cfg.Variant == annet.B && p.Encode == nil {
		cfg.Progress = progress
		defer progress(1)
		// What is shared, and so the rounding, depends on which folds go together: they are kept all or none.
		return harness.Once(ctx, p.Work, name, func() (fits, error) { return fitTogether(ctx, set, tests, cfg) })
	}
	splits, err := crossval.Splits(len(set.Labels), tests)
	if err != nil {
		return nil, err
	}
	runner := crossval.Runner{Seed: p.Seed, Threads: p.Threads, Budget: memory.NewBudget(p.MaxMemory), Progress: progress}
	if l, ok := p.Limited(setting.Learner(p.Seed, 1)).(sizer); ok {
		runner.Need = l.Memory(crossval.Fewest(splits), set.X.RawMatrix().Cols, len(set.Classes))
	}
	all, meter := make(fits, len(splits)), harness.NewMeter()
	return all, runner.Run(ctx, splits, func(ctx context.Context, f crossval.Fold) (err error) {
		p := p
		p.MaxMemory = f.Budget.Limit
		all[f.Number], err = harness.Once(ctx, p.Work, fmt.Sprint(name, ", fold ", f.Number), func() (fit, error) {
			return p.fitFold(ctx, setting.Learner(f.Seed, f.Threads), set, f.Split, meter)
		})
		return err
	})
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

// Limited holds an ANnet to the plan's memory limit, and returns any other learner as it is.
func (p Plan) Limited(learner annet.Learner) annet.Learner {
	if cfg, ok := learner.(annet.Config); ok && p.MaxMemory != 0 {
		cfg.MaxMemory = p.MaxMemory
		return cfg
	}
	return learner
}

// fitTogether hands ANnet(b) all the folds at once, so that it can share work between them.
func fitTogether(ctx context.Context, set *data.Set, tests [][]int, cfg annet.Config) (fits, error) {
	elapsed := harness.Stopwatch()
	folds, err := annet.CrossValidate(ctx, set.X, set.Labels, tests, cfg)
	if err != nil {
		return nil, err
	}
	all := make(fits, len(folds))
	all[0].Training = elapsed() // only the sum is known
	for i, fold := range folds {
		all[i].Accuracy, all[i].Solver = Accuracy(fold.Predicted, sample.Pick(set.Labels, tests[i])), Solver(fold.Report)
	}
	return all, nil
}

func (p Plan) fitFold(ctx context.Context, learner annet.Learner, set *data.Set, split crossval.Split, meter *harness.Meter) (f fit, err error) {
	stop, rows := meter.Start(), split.Train()
	train, test := set.Rows(rows), set.Rows(split.Test)
	if p.Encode != nil {
		train.X, test.X, err = p.Encode(rows, split.Test)
	}
	if cfg, ok := learner.(annet.Config); ok && p.Groups != nil {
		cfg.Groups = sample.Pick(p.Groups, rows)
		learner = cfg
	}
	var model annet.Labeller
	if err == nil {
		model, err = p.Limited(learner).Learn(ctx, train.X, train.Labels)
	}
	if f.Training = stop(); err != nil {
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
