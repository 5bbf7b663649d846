package ffnet

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/sample"
)

// A Network is a trained model. It is safe for concurrent use.
type Network struct {
	shape            shape
	weights          weights
	columns, threads int
	report           Report
}

// Fit trains a network to map the rows of x to those of y.
func Fit(ctx context.Context, x, y mat.Matrix, cfg Config) (*Network, error) {
	inputs, targets, err := sample.Regression(x, y)
	if err != nil {
		return nil, err
	}
	if err := cfg.check(); err != nil {
		return nil, err
	}
	return cfg.fit(ctx, inputs, targets)
}

func (c Config) shape(x, y kernel.Mat) shape {
	inputs := slices.DeleteFunc(spans(x), span.constant)
	return shape{c.widths(len(inputs), y.Cols), c.Units, inputs, spans(y)}
}

func (c Config) fit(ctx context.Context, x, y kernel.Mat) (*Network, error) {
	s := c.shape(x, y)
	if err := memory.NewBudget(c.MaxMemory).Check(c.size(x.Rows, len(s.inputs), y.Cols, s.twoLayers())); err != nil {
		return nil, err
	}
	// The weights come first, so that a seed has one start with and without the split.
	rng := rand.New(rand.NewPCG(c.Seed, 0x66666e6574))
	w := start(rng, s.widths)
	training, validation := divide(rng, x.Rows, !c.NoSplit)

	team := kernel.NewTeam(ctx, c.Threads)
	pick := func(rows []int) batch { return newBatch(team, s, x.Pick(rows), y.Pick(rows)) }
	p := newBackprop(pick(training))
	t := newTrainer(p, systems(p, len(w.all)), w)
	score := func(weights) float64 { return t.mse }
	if len(validation) > 0 {
		score = pick(validation).mse
	}
	best, report, err := t.run(cmp.Or(c.Epochs, epochLimit), score)
	if err != nil {
		return nil, err
	}
	return &Network{s, best, x.Cols, c.Threads, report}, nil
}

// Predict returns the outputs for each row of x.
func (n *Network) Predict(ctx context.Context, x mat.Matrix) (*mat.Dense, error) {
	inputs, err := sample.Inputs(x, n.columns)
	if err != nil {
		return nil, err
	}
	p := newPass(kernel.NewTeam(ctx, n.threads), n.shape, inputs)
	p.forward(n.weights)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return p.out.T().Dense(), nil
}

// Report says how training went.
func (n *Network) Report() Report { return n.report }

// Warning is empty unless training was cut off before it had converged.
func (n *Network) Warning() string {
	if n.report.Stop == EpochLimit {
		return "stopped at the epoch limit"
	}
	return ""
}
