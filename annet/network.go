package annet

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/sample"
)

// A Network is a fitted model. It never changes, and is safe for concurrent use.
type Network struct {
	inputs  int
	scaler  scaler
	hidden  []layer
	output  kernel.Mat
	threads int
	report  Report
}

// A layer maps H to activation(H·W). If basis is not empty, W is of low rank and
// kept as basisᵀ·weights.
type layer struct {
	basis, weights kernel.Mat
	activation     Activation
}

// whole returns W.
func (l layer) whole(t kernel.Team) kernel.Mat {
	if l.basis.Rows == 0 {
		return l.weights
	}
	return t.Times(l.basis.T(), l.weights)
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

func newReport(s lstsq.Solution, t kernel.Team) Report {
	return Report{s.Rank, s.RankEstimated, s.CutOff, s.Blur, s.Route, t.Flops(), nil}
}

// Report returns the rank and the cut-off of the fit.
func (n *Network) Report() Report { return n.report }

// Weights returns copies of W₁ … Wₙ. The first row of W₁ is the bias, and the
// others apply to the inputs after [Config.Scaling]. In a deep, full ANnet(b)
// the inner matrices have a row and a column for each training row. With
// [Tuning.Radial], W₁ has a last row for the squared norm of the scaled inputs.
func (n *Network) Weights() []*mat.Dense {
	var weights []*mat.Dense
	for _, l := range n.hidden {
		weights = append(weights, l.whole(kernel.NewTeam(context.Background(), n.threads)).Dense())
	}
	return append(weights, n.output.Dense())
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

func (n *Network) apply(t kernel.Team, x kernel.Mat) kernel.Mat {
	return lstsq.Times(t, activations{n, x}, n.output)
}

// activations is the last hidden layer that the network has so far, on the rows
// of x: H₀ if it has none. It is made piece by piece, as it is asked for.
type activations struct {
	net *Network
	x   kernel.Mat
}

func (a activations) Dims() (rows, cols int) {
	if last := len(a.net.hidden) - 1; last >= 0 {
		return a.x.Rows, a.net.hidden[last].weights.Cols
	}
	return a.x.Rows, a.net.scaler.columns(a.x.Cols)
}

func (a activations) Rows(t kernel.Team, lo, hi, step int) lstsq.Outer {
	h := lstsq.Stored(a.net.scaler.augment(t, a.x.RowRange(lo, hi).Every(step)))
	for _, l := range a.net.hidden {
		if l.basis.Rows > 0 {
			h = lstsq.Stored(lstsq.Times(t, h, l.basis.T()))
		}
		h = lstsq.Outer{A: h.Values(t), B: l.weights, F: l.activation.Apply}
	}
	return h
}
