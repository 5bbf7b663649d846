package annet

import (
	"context"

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
	net     network.Net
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
// whether its units are Radial, their Gain, its Width and its Ridge. docs/tuned.md defines them.
type Tuning = tune.Tuning

func newReport(s lstsq.Solution, t kernel.Team) Report {
	return Report{s.Rank, s.RankEstimated, s.CutOff, s.Blur, s.Route, t.Flops(), nil}
}

// Dims returns the numbers of inputs and outputs.
func (n *Network) Dims() (inputs, outputs int) { return n.inputs, n.net.Output.Cols }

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
// the inner matrices have a row and a column for each training row. With
// radial units, W₁ has a last row for the squared norm of the scaled inputs.
func (n *Network) Weights() []*mat.Dense {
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
	rows, err := sample.Inputs(x, n.inputs)
	if err != nil {
		return kernel.Mat{}, err
	}
	return n.apply(kernel.NewTeam(ctx, n.threads), rows), ctx.Err()
}

func (n *Network) apply(t kernel.Team, x kernel.Mat) kernel.Mat { return n.net.Apply(t, x) }
