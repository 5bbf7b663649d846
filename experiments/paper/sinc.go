package paper

import (
	"context"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
)

// sinc is §4.1: ANnet(b) of two and of five layers, on eight samples of sin(2x)/(2x).
func (r Run) sinc() []harness.Job {
	return []harness.Job{r.sincJob(2, "1a"), r.sincJob(5, "1b")}
}

func (r Run) sincJob(layers int, number string) harness.Job {
	run := func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		// The hidden layers do not depend on the targets, so one fit with eleven outputs is eleven fits.
		x, y := data.Sinc(r.Seed)
		net, cell, err := r.interpolate(ctx, x, y, layers)
		if err != nil {
			return nil, err
		}
		const steps = 281
		along := mat.NewDense(steps, 1, floats.Span(make([]float64, steps), mat.Min(x), mat.Max(x)))
		outputs, err := net.Predict(ctx, along)
		if err != nil {
			return nil, err
		}
		curves := figure.Curves{Axes: figure.Axes{
			Title: fmt.Sprintf("Figure %s: ANnet(b), %s, on sin(2x)/(2x)", number, cell.Settings), X: "x", Y: "y",
		}}
		for j := range y.RawMatrix().Cols {
			series := figure.Series{Label: "samples varied by up to 20%", Line: points(along, outputs, j), Points: points(x, y, j)}
			if j == 0 {
				series.Label = "clean samples"
			}
			curves.Series = append(curves.Series, series)
		}
		return []result.Cell{cell}, draw(task, number, curves)
	}
	return harness.Job{ID: fmt.Sprintf("sinc/b-%dL", layers), Protocol: "8 points, 11 sets of targets", Cost: 0.1, Memory: small, Run: run}
}

// interpolate fits ANnet(b) to a few points, and measures how closely it passes through them.
func (r Run) interpolate(ctx context.Context, x, y *mat.Dense, layers int) (*annet.Network, result.Cell, error) {
	elapsed := harness.Stopwatch()
	net, err := annet.Fit(ctx, x, y, r.Network(annet.B, layers))
	if err != nil {
		return nil, result.Cell{}, err
	}
	rows, _ := x.Dims()
	cell := result.Cell{
		Measure: result.LargestError, Scored: rows, Fits: 1, Scope: result.Full,
		Settings: structure(layers, rows, 1), Training: elapsed(), Solver: protocol.Solver(net.Report()),
	}
	outputs, err := net.Predict(ctx, x)
	if err != nil {
		return nil, result.Cell{}, err
	}
	cell.Value = largestError(outputs, y)
	return net, cell, nil
}

func largestError(outputs, y mat.Matrix) float64 {
	var residual mat.Dense
	residual.Sub(outputs, y)
	return floats.Norm(residual.RawMatrix().Data, math.Inf(1))
}

// structure writes a network's widths as the paper does: 8-8-8-8-1.
func structure(layers, width, outputs int) string {
	return strings.Repeat(fmt.Sprint(width, "-"), layers-1) + fmt.Sprint(outputs)
}
