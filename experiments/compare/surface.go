package compare

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"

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

// legible fits a user's name on one line of a plot. A letter that the font lacks
// would be left blank, so its code stands in.
func legible(name string) string {
	const half = 22
	face := font.DefaultCache.Lookup(plot.DefaultFont, 1).Face
	var shown []rune
	for _, r := range strings.Join(strings.Fields(name), " ") {
		if glyph, _ := face.GlyphIndex(nil, r); glyph == 0 {
			shown = append(shown, []rune(fmt.Sprintf("<%U>", r))...)
		} else {
			shown = append(shown, r)
		}
	}
	if len(shown) > 2*half+1 {
		shown = slices.Replace(shown, half, len(shown)-half, '…')
	}
	return string(shown)
}

// drawSurface is Figure 4 for a method: its chosen setting, fitted to all the rows.
func (c *Comparison) drawSurface(ctx context.Context, m method.Method, cell result.Cell) error {
	const margin, side, mostPoints = 0.06, 250, 3000
	chosen := m.Grid[max(0, slices.IndexFunc(m.Grid, func(s protocol.Setting) bool { return s.Name == cell.Settings }))]
	model, err := c.Plan.Limited(chosen.Learner(c.Plan.Seed, c.Plan.Threads)).Learn(ctx, c.scale(m, c.given.X), c.given.Labels)
	if err != nil {
		return err
	}
	grid := figure.Grid{
		XMin: c.low[0] - margin*c.span[0], XMax: c.low[0] + (1+margin)*c.span[0], Columns: side,
		YMin: c.low[1] - margin*c.span[1], YMax: c.low[1] + (1+margin)*c.span[1], Rows: side,
	}
	points := grid.Points()
	if !points.IsEmpty() {
		points = c.scale(m, points)
	}
	classes, err := model.Classify(ctx, points)
	if err != nil {
		return err
	}
	groups := synthetic.Groups(c.given, "")
	for i, g := range groups { // more points would hide the regions
		step := (len(c.given.Labels)-1)/mostPoints + 1
		groups[i].Label, groups[i].Points = legible(g.Label), nil
		for j := 0; j < len(g.Points); j += step {
			groups[i].Points = append(groups[i].Points, g.Points[j])
		}
	}
	title := m.ID
	if m.Kind != method.Tuned {
		title += ", " + chosen.Name
	}
	name, inputs := "compare-"+m.ID+".png", c.schema.Features()
	err = figure.Save(c.Out.Figures(name), figure.Regions{
		Axes: figure.Axes{Title: fmt.Sprintf("%s: %.2f%% on held-out rows", title, cell.Value), X: legible(inputs[0]), Y: legible(inputs[1])},
		Grid: grid, Classes: classes, Groups: groups,
	})
	if err == nil {
		c.Surfaces = append(c.Surfaces, name)
	}
	return err
}
