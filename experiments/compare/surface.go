package compare

import (
	"context"
	"fmt"
	"slices"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/figure"
	"github.com/annet/annet/experiments/paper"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
)

// drawSurface is Figure 4 for a method: its chosen setting, fitted to all the rows.
func (c *Comparison) drawSurface(ctx context.Context, m paper.Method, set *data.Set, cell result.Cell) error {
	const margin, side, mostPoints = 0.06, 250, 3000
	chosen := m.Grid[max(0, slices.IndexFunc(m.Grid, func(s protocol.Setting) bool { return s.Name == cell.Settings }))]
	model, err := chosen.Learner(c.Plan.Seed, c.Plan.Threads).Learn(ctx, set.X, set.Labels)
	if err != nil {
		return err
	}
	grid := figure.Grid{
		XMin: c.low[0] - margin*c.span[0], XMax: c.low[0] + (1+margin)*c.span[0], Columns: side,
		YMin: c.low[1] - margin*c.span[1], YMax: c.low[1] + (1+margin)*c.span[1], Rows: side,
	}
	points := grid.Points()
	if set == c.scaled && !points.IsEmpty() {
		points = c.scale(points)
	}
	classes, err := model.Classify(ctx, points)
	if err != nil {
		return err
	}
	groups := paper.Groups(c.given, "")
	for i, g := range groups { // more points would hide the regions
		step := (len(set.Labels)-1)/mostPoints + 1
		groups[i].Points = nil
		for j := 0; j < len(g.Points); j += step {
			groups[i].Points = append(groups[i].Points, g.Points[j])
		}
	}
	title := m.ID
	if m.ID != Tuned {
		title += ", " + chosen.Name
	}
	name := "compare-" + m.ID + ".png"
	err = figure.Save(c.Out.Figures(name), figure.Regions{
		Axes: figure.Axes{Title: fmt.Sprintf("%s: %.2f%% on held-out rows", title, cell.Value), X: c.inputs[0], Y: c.inputs[1]},
		Grid: grid, Classes: classes, Groups: groups,
	})
	if err == nil {
		c.Surfaces = append(c.Surfaces, name)
	}
	return err
}
