package paper

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/method/ffnet"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
)

const xorUnits, xorSeeds = 4, 100

// xor is §4.2: ANnet(b) against a network of the same shape trained by Levenberg-Marquardt.
func (r Run) xor() []harness.Job {
	return []harness.Job{r.xorANnet(2, "2a"), r.xorFFnet(2, "2b"), r.xorANnet(5, "3a"), r.xorFFnet(5, "3b")}
}

func xorProblem() (x, y *mat.Dense) {
	set := data.XOR()
	y = mat.NewDense(len(set.Labels), 1, nil)
	for i, label := range set.Labels {
		y.Set(i, 0, float64(label))
	}
	return set.X, y
}

func (r Run) xorANnet(layers int, number string) harness.Job {
	run := func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		x, y := xorProblem()
		net, cell, err := r.interpolate(ctx, x, y, layers)
		if err != nil {
			return nil, err
		}
		panel, err := xorSurface(ctx, net, fmt.Sprintf("Figure %s: ANnet(b), %s, on XOR", number, cell.Settings))
		if err != nil {
			return nil, err
		}
		return []result.Cell{cell}, draw(task, number, panel)
	}
	return harness.Job{ID: fmt.Sprintf("xor/b-%dL", layers), Protocol: "4 points", Cost: 0.1, Memory: small, Run: run}
}

// xorFFnet tries the claim that trainlm stops early, both with MATLAB's default
// split of the data and on all four points. It draws the first seed, however that went.
func (r Run) xorFFnet(layers int, number string) harness.Job {
	run := func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		var cells []result.Cell
		var panels []figure.Panel
		for _, way := range []struct {
			name    string
			noSplit bool
		}{{"default split", false}, {"all four points", true}} {
			first, cell, err := r.xorStudy(ctx, ffnet.Config{
				Hidden: slices.Repeat([]int{xorUnits}, layers-1), Units: ffnet.Atan, NoSplit: way.noSplit, Threads: 1,
			})
			if err != nil {
				return nil, err
			}
			cell.Settings = structure(layers, xorUnits, 1) + ", " + way.name
			panel, err := xorSurface(ctx, first, fmt.Sprintf("Figure %s: FFnet, %s", number, cell.Settings))
			if err != nil {
				return nil, err
			}
			cells, panels = append(cells, cell), append(panels, panel)
		}
		return cells, draw(task, number, panels...)
	}
	return harness.Job{
		ID: fmt.Sprintf("xor/ffnet-%dL", layers), Parts: []string{"split", "whole"},
		Protocol: fmt.Sprintf("4 points, %d seeds", xorSeeds), Cost: 0.2, Memory: small, Run: run,
	}
}

// xorStudy counts the seeds that fail, by missing a point's target by ½ or more. It returns the first seed's network.
func (r Run) xorStudy(ctx context.Context, cfg ffnet.Config) (*ffnet.Network, result.Cell, error) {
	x, y := xorProblem()
	nets := make([]*ffnet.Network, xorSeeds)
	elapsed := harness.Stopwatch()
	for i := range nets {
		var err error
		cfg.Seed = r.Seed + uint64(i)
		if nets[i], err = ffnet.Fit(ctx, x, y, cfg); err != nil {
			return nil, result.Cell{}, err
		}
	}
	cell := result.Cell{Measure: result.Failures, Scored: y.RawMatrix().Rows, Fits: len(nets), Scope: result.Full, Training: elapsed()}
	const near = 0.01
	var stops []string
	fitted := 0
	for _, net := range nets {
		outputs, err := net.Predict(ctx, x)
		if err != nil {
			return nil, result.Cell{}, err
		}
		if miss := largestError(outputs, y); miss < near {
			fitted++
		} else if !(miss < 0.5) {
			cell.Value++
		}
		stops = append(stops, string(net.Report().Stop))
	}
	cell.Notes = []string{fmt.Sprintf("%d seeds come within %g of all four targets; stopped by %s",
		fitted, near, strings.Join(protocol.Tally(stops), ", "))}
	return nets[0], cell, nil
}

type regressor interface {
	Predict(ctx context.Context, x mat.Matrix) (*mat.Dense, error)
}

func xorSurface(ctx context.Context, net regressor, title string) (figure.Panel, error) {
	grid := figure.Grid{XMin: -0.25, XMax: 1.25, YMin: -0.25, YMax: 1.25, Columns: 200, Rows: 200}
	outputs, err := net.Predict(ctx, grid.Points())
	if err != nil {
		return nil, err
	}
	return figure.Surface{
		Axes: figure.Axes{Title: title, X: "x1", Y: "x2"}, Z: "Output, clipped to this range",
		Grid: grid, Values: mat.Col(nil, 0, outputs), Min: -0.5, Max: 1.5, // one scale for all, centred on the decision
		Marks: Groups(data.XOR(), "target "),
	}, nil
}
