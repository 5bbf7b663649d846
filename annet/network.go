package annet

import (
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/network"
	"github.com/annet/annet/internal/sample"
	"github.com/annet/annet/internal/tune"
)

// A Network is a fitted model. It never changes, and is safe for concurrent use.
type Network struct {
	inputs  int
	net     network.Net    // the paper's kind, or a tuned network from a file of version 1
	tuned   *network.Tuned // takes the place of net, if set
	wild    []int
	threads int
	report  Report
}

// A Report says how the output weights pinv(H)·Y were found.
type Report struct {
	// Rank counts the singular values of H above CutOff.
	Rank int
	// RankEstimated says that those below it were counted with random probes.
	RankEstimated bool
	CutOff        float64
	// Blur is 0 if the cut was sharp. Otherwise singular values within about
	// this fraction of CutOff were kept in part; see docs/solver.md.
	Blur float64
	// Route names the solver's steps, for people to read.
	Route string
	// Flops counts the arithmetic in the fit's matrix products and solves.
	Flops float64
	// Tuning is what a Tuned network chose, and nil for the other variants.
	Tuning *Tuning `json:",omitempty"`
}

// Tuning is what a [Tuned] network chose, on its training rows alone: its Scaling,
// its kind of Unit, their Gain, its Width, its Ridge, and what its Output adds. docs/tuned.md defines them.
type Tuning = tune.Tuning

func newReport(s lstsq.Solution, t kernel.Team) Report {
	return Report{s.Rank, s.RankEstimated, s.CutOff, s.Blur, s.Route, t.Flops(), nil}
}

// Dims returns the numbers of inputs and outputs.
func (n *Network) Dims() (inputs, outputs int) {
	if n.tuned != nil {
		return n.inputs, len(n.tuned.Bias)
	}
	return n.inputs, n.net.Output.Cols
}

// WildRows lists the training rows that a tuned regression set aside, since a target or an input
// lay far from all the others and the rest of the row did not account for that. It is not saved.
func (n *Network) WildRows() []int { return slices.Clone(n.wild) }

// WithThreads returns the same network, predicting on at most so many threads; 0 means all cores.
func (n *Network) WithThreads(threads int) *Network {
	limited := *n
	limited.threads = threads
	return &limited
}

// Report returns the rank and the cut-off of the fit.
func (n *Network) Report() Report { return n.report }

// Weights returns copies of W₁ … Wₙ. The first row of W₁ is the bias, and the
// others apply to the inputs after [Config.Scaling]. In a deep, full ANnet(b)
// the inner matrices have a row and a column for each training row. For the tuned
// network W₁ has no bias, and a column for each unit's place: see docs/model-file.md.
func (n *Network) Weights() []*mat.Dense {
	if n.tuned != nil {
		return []*mat.Dense{kernel.Convert[float64](n.tuned.Units.Places.T()).Dense(), kernel.Convert[float64](n.tuned.Units.Weights.T()).Dense()}
	}
	var weights []*mat.Dense
	for _, l := range n.net.Hidden {
		weights = append(weights, l.Whole(kernel.NewTeam(context.Background(), n.threads)).Dense())
	}
	return append(weights, n.net.Output.Dense())
}

// Predict returns the network's output for each row of x. A row gets the same
// digits alone as in any batch.
func (n *Network) Predict(ctx context.Context, x mat.Matrix) (*mat.Dense, error) {
	g, err := n.outputs(ctx, x)
	if err != nil {
		return nil, err
	}
	return mat.NewDense(g.Rows, g.Cols, g.Data), nil
}

func (n *Network) outputs(ctx context.Context, x mat.Matrix) (kernel.Mat, error) {
	if !n.fitted() {
		return kernel.Mat{}, errNotFitted
	}
	rows, err := sample.Inputs(x, n.inputs)
	if err != nil {
		return kernel.Mat{}, err
	}
	return n.apply(kernel.NewTeam(ctx, n.threads), rows), ctx.Err()
}

func (n *Network) apply(t kernel.Team, x kernel.Mat) kernel.Mat {
	if n.tuned != nil {
		return n.tuned.Apply(t, x)
	}
	return n.net.Apply(t, x)
}

var errNotFitted = errors.New("the network has not been fitted")

func (n *Network) fitted() bool { return n != nil && n.inputs > 0 }
