// Package sinc is §4.1: ANnet(b) of two and of five layers, on eight samples of sin(2x)/(2x).
package sinc

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/internal/synthetic"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
)

var figures = synthetic.Figures{"sinc/b-2L": "1a", "sinc/b-5L": "1b"}

// Experiment gives Figure 1.
var Experiment = synthetic.Reported(report.Experiment{
	Name: "sinc", Title: "Sinc",
	Jobs: func(s harness.Settings) []harness.Job { return []harness.Job{job(s, 2), job(s, 5)} },
	Vary: synthetic.AnyDepth(job),
	Claims: []report.Claim{{
		Section: "4.1", Says: "Two layers fit sinc, and five under-fit",
		Rule: fmt.Sprintf("A network fits if it is less than %g from every training target.", synthetic.FitError),
		Parts: []report.Part{
			synthetic.Each("Two layers fit", synthetic.Fits, "sinc/b-2L"),
			synthetic.Each("Five layers do not", func(c result.Cell) bool { return !synthetic.Fits(c) }, "sinc/b-5L"),
		},
	}},
}, "Figure 1: sinc regression", figures)

func job(s harness.Settings, layers int) harness.Job {
	id := fmt.Sprintf("sinc/b-%dL", layers)
	run := func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		// The hidden layers do not depend on the targets, so one fit with eleven outputs is eleven fits.
		x, y := data.Sinc(s.Seed)
		net, cell, err := synthetic.Interpolate(ctx, x, y, s.Network(annet.B, layers))
		if err != nil {
			return nil, err
		}
		const steps = 281
		along := mat.NewDense(steps, 1, floats.Span(make([]float64, steps), mat.Min(x), mat.Max(x)))
		outputs, err := net.Predict(ctx, along)
		if err != nil {
			return nil, err
		}
		picture := figures.Of(id)
		curves := figure.Curves{Axes: figure.Axes{
			Title: fmt.Sprintf("%s: ANnet(b), %s, on sin(2x)/(2x)", picture.Caption, cell.Settings), X: "x", Y: "y",
		}}
		for j := range y.RawMatrix().Cols {
			series := figure.Series{Label: "samples varied by up to 20%", Line: points(along, outputs, j), Points: points(x, y, j)}
			if j == 0 {
				series.Label = "clean samples"
			}
			curves.Series = append(curves.Series, series)
		}
		return []result.Cell{cell}, task.Draw(picture.File, curves)
	}
	return harness.Job{ID: id, Protocol: "8 points, 11 sets of targets", Cost: 0.1, Memory: harness.Small, Run: run}
}

// points pairs the column x with column j of y.
func points(x, y *mat.Dense, j int) []figure.Point {
	p := make([]figure.Point, x.RawMatrix().Rows)
	for i := range p {
		p[i] = figure.Point{X: x.At(i, 0), Y: y.At(i, j)}
	}
	return p
}
