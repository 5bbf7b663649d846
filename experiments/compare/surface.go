package compare

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/experiments/internal/synthetic"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
)

// planar says whether the inputs are two numbers that vary.
func (c *Comparison) planar() bool {
	return len(c.span) == 2 && floats.Min(c.span) > 0 &&
		!slices.ContainsFunc(c.schema.Columns, func(c table.Column) bool { return c.Kind == table.Category })
}

// drawSurface is Figure 4 for a method: its chosen setting, fitted to all the rows.
func (c *Comparison) drawSurface(ctx context.Context, m method.Method, cell result.Cell) error {
	chosen := m.Grid[max(0, slices.IndexFunc(m.Grid, func(s protocol.Setting) bool { return s.Name == cell.Settings }))]
	learner := c.Plan.Limited(chosen.Learner(c.Plan.Seed, c.Plan.Threads))
	if cfg, ok := learner.(annet.Config); ok {
		cfg.Groups = c.Plan.Groups
		learner = cfg
	}
	model, err := learner.Learn(ctx, c.scale(m, c.given.X), c.given.Labels)
	if err != nil {
		return err
	}
	groups := synthetic.Groups(c.given, "")
	grid := figure.GridAround(groups...)
	points := grid.Points()
	if !points.IsEmpty() {
		points = c.scale(m, points)
	}
	classes, err := model.Classify(ctx, points)
	if err != nil {
		return err
	}
	for i, g := range groups {
		groups[i].Label, groups[i].Points = figure.Legible(g.Label), figure.Thin(g.Points, len(c.given.Labels))
	}
	title := m.ID
	if m.Kind != method.Tuned {
		title += ", " + chosen.Name
	}
	name, inputs := "compare-"+m.ID+".png", c.schema.Features()
	err = figure.Update(c.Out.Figures(name), figure.Regions{
		Axes: figure.Axes{Title: fmt.Sprintf("%s: %.2f%% on held-out rows", title, cell.Value), X: figure.Legible(inputs[0]), Y: figure.Legible(inputs[1])},
		Grid: grid, Classes: classes, Groups: groups,
	})
	if err == nil {
		c.Surfaces = append(c.Surfaces, name)
	}
	return err
}
