package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet/tabular"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/figure"
	"github.com/annet/annet/internal/sample"
)

// A picture is a model of one or two numbers, and the rows to draw with it.
type picture struct {
	model  *tabular.Model
	inputs []int    // where those numbers are among the network's inputs; any others flag a missing one
	names  []string // of their axes
	// groups has each class's rows, or a regression's. With one input, a point's
	// Y is its target, which for a class's own score is 1.
	groups  []figure.Group
	targets []float64 // of all the rows
}

// findInputs refuses a model that cannot be drawn.
func (p *picture) findInputs() error {
	schema := p.model.Schema()
	features, next := schema.Features(), 0
	for _, c := range schema.Columns {
		switch c.Kind {
		case table.Category:
			return fmt.Errorf("only numbers can be drawn, but the model has categories, such as %q", features[min(next, len(features)-1)])
		case table.Number:
			name := figure.Legible(features[next])
			if c.Unit == "date" {
				name += ", in days from 1970"
			}
			p.inputs, p.names = append(p.inputs, next), append(p.names, name)
		}
		next += (&table.Schema{Columns: []table.Column{c}}).Width()
	}
	if len(p.inputs) > 2 {
		return fmt.Errorf("the model has %d inputs, and only one or two can be drawn: fit another, with --ignore for the rest", len(p.inputs))
	}
	return nil
}

// read keeps the rows that have a label, and no flag for a missing number.
func (p *picture) read(r *table.Reader) error {
	err := r.WantLabels()
	for err == nil {
		var b *table.Batch
		if b, err = r.Next(); err == nil {
			p.add(b, r.Classes())
		}
	}
	if !errors.Is(err, io.EOF) {
		return err
	} else if len(p.targets) == 0 {
		return errors.New("there is no whole row to draw")
	}
	return nil
}

func (p *picture) add(b *table.Batch, classes []string) {
	if p.model.Classes() == nil {
		classes = []string{"rows"}
	}
	for _, name := range classes[len(p.groups):] {
		p.groups = append(p.groups, figure.Group{Label: figure.Legible(name)})
	}
	for i := range b.X.RawMatrix().Rows {
		x, class, target := b.X.RawRowView(i), 0, 1.0
		if p.model.Classes() != nil {
			class = b.Labels[i]
		} else {
			target = b.Targets[i]
		}
		whole := class >= 0 && !math.IsNaN(target)
		for j, v := range x {
			whole = whole && (v == 0 || slices.Contains(p.inputs, j))
		}
		if !whole {
			continue
		}
		point := figure.Point{X: x[p.inputs[0]], Y: target}
		if len(p.inputs) == 2 {
			point.Y = x[p.inputs[1]]
		}
		p.groups[class].Points, p.targets = append(p.groups[class].Points, point), append(p.targets, target)
	}
}

// panel predicts on a grid around the rows, and lays both out.
func (p *picture) panel(ctx context.Context, title string) (figure.Panel, error) {
	schema, grid := p.model.Schema(), figure.GridAround(p.groups...)
	if len(p.inputs) == 1 {
		grid.Columns, grid.Rows = 1000, 2 // of which the first row is drawn
	}
	points, x := grid.Points(), mat.NewDense(grid.Rows*grid.Columns, schema.Width(), nil)
	for j, input := range p.inputs {
		x.SetCol(input, mat.Col(nil, j, points))
	}
	scores, err := p.model.Network().Predict(ctx, x)
	if err != nil {
		return nil, err
	}
	for i, g := range p.groups {
		p.groups[i].Points = figure.Thin(g.Points, len(p.targets))
	}
	groupOf := make([]int, scores.RawMatrix().Cols) // each output's
	for k, class := range p.model.Classes() {
		groupOf[k] = slices.Index(schema.Classes, class)
	}
	label := figure.Legible(schema.Label())
	axes := figure.Axes{Title: figure.Legible(title), X: p.names[0], Y: label}
	// A network can swing far past its targets. That must not squeeze them out of sight.
	low, high := floats.Min(p.targets), floats.Max(p.targets)
	if len(p.inputs) == 1 {
		curves := figure.Curves{Axes: axes, Series: make([]figure.Series, 1+len(p.groups))}
		for i, g := range p.groups {
			curves.Series[1+i] = figure.Series{Label: g.Label, Points: g.Points}
		}
		fitted := curves.Series
		if p.model.Classes() != nil {
			fitted, low, curves.Y = fitted[1:], 0, "score for "+label
		} else {
			fitted[0].Label = "model"
		}
		for k, group := range groupOf {
			for i := range grid.Columns {
				fitted[group].Line = append(fitted[group].Line, figure.Point{X: points.At(i, 0), Y: scores.At(i, k)})
			}
		}
		curves.Min, curves.Max = low-(high-low)/2, high+(high-low)/2
		return curves, nil
	}
	axes.Y = p.names[1]
	if p.model.Classes() == nil {
		return figure.Surface{
			Axes: axes, Z: label, Grid: grid, Values: scores.RawMatrix().Data, Min: low, Max: high,
			Samples: p.groups[0].Points, Sampled: figure.Thin(p.targets, len(p.targets)),
		}, nil
	}
	winners, leads := figure.Winners(scores)
	return figure.Regions{Axes: axes, Grid: grid, Classes: sample.Pick(groupOf, winners), Leads: leads, Groups: p.groups}, nil
}
