package xor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/internal/synthetic"
	"github.com/annet/annet/experiments/method/ffnet"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
)

const units, seeds = 4, 100

func problem() (x, y *mat.Dense) {
	set := data.XOR()
	y = mat.NewDense(len(set.Labels), 1, nil)
	for i, label := range set.Labels {
		y.Set(i, 0, float64(label))
	}
	return set.X, y
}

func analytic(s harness.Settings, layers int) harness.Job {
	id := fmt.Sprintf("xor/b-%dL", layers)
	run := func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		x, y := problem()
		net, cell, err := synthetic.Interpolate(ctx, x, y, s.Network(annet.B, layers))
		if err != nil {
			return nil, err
		}
		panel, err := surface(ctx, net, fmt.Sprintf("%s: ANnet(b), %s, on XOR", figures.Of(id).Caption, cell.Settings))
		if err != nil {
			return nil, err
		}
		return []result.Cell{cell}, task.Draw(figures.Of(id).File, panel)
	}
	return harness.Job{ID: id, Protocol: "4 points", Cost: 0.1, Memory: harness.Small, Run: run}
}

// iterated tries the claim that trainlm stops early, both with MATLAB's default
// split of the data and on all four points. It draws the first seed, however that went.
func iterated(s harness.Settings, layers int) harness.Job {
	id := fmt.Sprintf("xor/ffnet-%dL", layers)
	run := func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		var cells []result.Cell
		var panels []figure.Panel
		for _, way := range []struct {
			name    string
			noSplit bool
		}{{"default split", false}, {"all four points", true}} {
			first, cell, err := study(ctx, ffnet.Config{
				Hidden: slices.Repeat([]int{units}, layers-1), Units: ffnet.Atan, NoSplit: way.noSplit, Seed: s.Seed, Threads: 1,
			})
			if err != nil {
				return nil, err
			}
			cell.Settings = synthetic.Structure(layers, units, 1) + ", " + way.name
			panel, err := surface(ctx, first, fmt.Sprintf("%s: FFnet, %s", figures.Of(id).Caption, cell.Settings))
			if err != nil {
				return nil, err
			}
			cells, panels = append(cells, cell), append(panels, panel)
		}
		return cells, task.Draw(figures.Of(id).File, panels...)
	}
	return harness.Job{
		ID: id, Parts: []string{"split", "whole"},
		Protocol: fmt.Sprintf("4 points, %d seeds", seeds), Cost: 0.2, Memory: harness.Small, Run: run,
	}
}

// study counts the seeds, from cfg's own on, that fail, by missing a point's target by ½ or more. It returns the first seed's network.
func study(ctx context.Context, cfg ffnet.Config) (*ffnet.Network, result.Cell, error) {
	x, y := problem()
	nets := make([]*ffnet.Network, seeds)
	elapsed := harness.Stopwatch()
	for i := range nets {
		var err error
		if nets[i], err = ffnet.Fit(ctx, x, y, cfg); err != nil {
			return nil, result.Cell{}, err
		}
		cfg.Seed++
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
		if miss := synthetic.LargestError(outputs, y); miss < near {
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

func surface(ctx context.Context, net regressor, title string) (figure.Panel, error) {
	grid := figure.Grid{XMin: -0.25, XMax: 1.25, YMin: -0.25, YMax: 1.25, Columns: 200, Rows: 200}
	outputs, err := net.Predict(ctx, grid.Points())
	if err != nil {
		return nil, err
	}
	return figure.Surface{
		Axes: figure.Axes{Title: title, X: "x1", Y: "x2"}, Z: "Output, clipped to this range",
		Grid: grid, Values: mat.Col(nil, 0, outputs), Min: -0.5, Max: 1.5, // one scale for all, centred on the decision
		Marks: synthetic.Groups(data.XOR(), "target "),
	}, nil
}
