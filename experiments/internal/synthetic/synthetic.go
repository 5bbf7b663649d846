// Package synthetic has what the experiments on small made-up problems share.
// The paper gives pictures and words for those, and no numbers.
package synthetic

import (
	"context"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/internal/variant"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
)

// AnyDepth makes an experiment's Vary of its job for ANnet(b).
func AnyDepth(job func(s harness.Settings, layers int) harness.Job) func(harness.Settings, string) []harness.Job {
	return func(s harness.Settings, network string) []harness.Job {
		if n, ok := variant.Parse(network); ok && n.Letter == "b" && n.Width == 0 {
			return []harness.Job{job(s, n.Layers)}
		}
		return nil
	}
}

// Interpolate fits a network to a few points, and measures how closely it passes through them.
func Interpolate(ctx context.Context, x, y *mat.Dense, cfg annet.Config) (*annet.Network, result.Cell, error) {
	elapsed := harness.Stopwatch()
	net, err := annet.Fit(ctx, x, y, cfg)
	if err != nil {
		return nil, result.Cell{}, err
	}
	rows, _ := x.Dims()
	cell := result.Cell{
		Measure: result.LargestError, Scored: rows, Fits: 1, Scope: result.Full,
		Settings: Structure(cfg.Layers, rows, 1), Training: elapsed(), Solver: protocol.Solver(net.Report()),
	}
	outputs, err := net.Predict(ctx, x)
	if err != nil {
		return nil, result.Cell{}, err
	}
	cell.Value = LargestError(outputs, y)
	return net, cell, nil
}

// LargestError returns how far the worst output is from its target.
func LargestError(outputs, y mat.Matrix) float64 {
	var residual mat.Dense
	residual.Sub(outputs, y)
	return floats.Norm(residual.RawMatrix().Data, math.Inf(1))
}

// Structure writes a network's widths as the paper does: 8-8-8-8-1.
func Structure(layers, width, outputs int) string {
	return strings.Repeat(fmt.Sprint(width, "-"), layers-1) + fmt.Sprint(outputs)
}

// Groups returns the points of a set in the plane, class by class.
func Groups(set *data.Set, prefix string) []figure.Group {
	g := make([]figure.Group, len(set.Classes))
	for i, class := range set.Classes {
		g[i].Label = prefix + class
	}
	for i, label := range set.Labels {
		g[label].Points = append(g[label].Points, figure.Point{X: set.X.At(i, 0), Y: set.X.At(i, 1)})
	}
	return g
}
