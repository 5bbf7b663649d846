package annet

import (
	"cmp"
	"context"
	"errors"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/sample"
	"github.com/annet/annet/internal/tune"
)

// Fit fits a network to the targets y, which have a row for each row of x.
//
// Bad arguments give an [*InputError] or a [*ConfigError], a fit that is too
// large a [*MemoryError], and a context that ends its own error.
func Fit(ctx context.Context, x, y mat.Matrix, cfg Config) (*Network, error) {
	inputs, targets, err := sample.Regression(x, y)
	if err != nil {
		return nil, err
	}
	if cfg.Balance {
		return nil, &ConfigError{"Balance", "is for classes, and this is a regression"}
	}
	if err := cfg.admit(inputs, targets.Cols); err != nil {
		return nil, err
	}
	return cfg.fit(cfg.solver(ctx, memory.NewBudget(cfg.MaxMemory)), inputs, targets, false)
}

// admit refuses a fit that is ill-described or too large, before any work.
func (cfg Config) admit(x kernel.Mat, outputs int) error {
	if err := cmp.Or(cfg.check(x.Rows), cfg.checkRows(x.Rows)); err != nil {
		return err
	}
	return memory.NewBudget(cfg.MaxMemory).Check(cfg.need(x.Rows, x.Cols, outputs))
}

func (cfg Config) solver(ctx context.Context, budget memory.Budget) lstsq.Solver {
	return lstsq.Solver{
		Team: kernel.NewTeam(ctx, cfg.Threads), Budget: budget,
		CutOff: cfg.CutOff, Progress: rising(cfg.Progress),
	}
}

// rising hides the setbacks of a solver that changes route.
func rising(progress func(float64)) func(float64) {
	best := 0.0
	return func(done float64) {
		if progress != nil && done > best {
			best = done
			progress(done)
		}
	}
}

func (cfg Config) fit(s lstsq.Solver, x, y kernel.Mat, classes bool) (*Network, error) {
	n := &Network{inputs: x.Cols, threads: cfg.Threads}
	if cfg.Variant == Tuned {
		options := cfg.tuning()
		options.Classes = classes
		found, err := options.Fit(s.Team, x, y, s.Progress)
		if err != nil {
			return nil, err
		}
		n.tuned, n.wild = found.Net, found.Wild
		n.report = Report{Rank: found.Tuning.Width, Route: "ridge, by Cholesky", Flops: s.Team.Flops(), Tuning: &found.Tuning}
		return n, nil
	}
	n.net.Scaler = cfg.Scaling.learn(x)
	s.Budget = s.Budget.Reserve(float64(x.Rows) * float64(x.Cols+y.Cols))
	learn := cfg.learn
	if cfg.symmetric() {
		learn = cfg.learnSymmetric
	}
	solution, err := learn(s, &n.net, x, y)
	if err != nil {
		return nil, err
	}
	if solution.Rank == 0 {
		return nil, errors.New("the last hidden layer is zero to working precision: use fewer layers, a higher gain or a lower cut-off")
	}
	n.net.Output, n.report = solution.X, newReport(solution, s.Team)
	s.Progress(1)
	return n, nil
}

func (cfg Config) tuning() tune.Options {
	o := tune.Options{Seed: cfg.Seed, Budget: memory.NewBudget(cfg.MaxMemory), Balance: cfg.Balance, Groups: cfg.Groups, Times: cfg.Times}
	if len(cfg.Hidden) > 0 {
		o.Width = cfg.Hidden[0]
	}
	return o
}
