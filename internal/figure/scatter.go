package figure

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Scatter shows labelled points over a logarithmic x axis.
type Scatter struct {
	Axes
	Marks []Mark
}

// A Mark is a labelled point. Marks of one Group share a marker and an entry in
// the legend. A logarithmic axis has no place for an X of zero, such as a time
// too short to measure: it goes on the left edge, and its label says so.
type Mark struct {
	Label, Group string
	X, Y         float64
}

func (p Scatter) check() error {
	for _, m := range p.Marks {
		if m.X < 0 {
			return fmt.Errorf("%s: cannot draw %v on a logarithmic axis", m.Label, m.X)
		}
		if err := drawable(m.Label, m.X, m.Y); err != nil {
			return err
		}
	}
	return nil
}

func (Scatter) size() (width, height vg.Length) { return 5 * vg.Inch, 3.9 * vg.Inch }

const markRadius = vg.Length(3)

var markStyle = lettering(smallSize, draw.XCenter, level)

func (p Scatter) draw(c canvas) {
	x, y := noSpan, noSpan
	var keys legend
	var groups []string
	penOf := func(m Mark) pen { return nthPen(slices.Index(groups, m.Group), markRadius) }
	for _, m := range p.Marks {
		if m.X > 0 {
			x.include(math.Log10(m.X))
		}
		y.include(m.Y)
		if !slices.Contains(groups, m.Group) {
			groups = append(groups, m.Group)
			keys.add(m.Group, penOf(m))
		}
	}
	c = c.surround(p.Title, keys, yAxisRoom)
	f := drawAxes(c, p.Axes, logarithmic(x.padded(0.03)), linear(y.padded(0.1)), false)
	f.rule()
	f.outline(black)

	labels := make([]label, len(p.Marks))
	for i, m := range p.Marks {
		labels[i] = label{text: m.Label, point: f.at(Point{max(math.Log10(m.X), f.x.lo), m.Y})}
		if m.X == 0 {
			labels[i].text += " (at 0)"
		}
	}
	place(labels, f.Rectangle)
	for _, l := range labels {
		if l.far {
			f.StrokeLines(draw.LineStyle{Color: grey, Width: 0.4}, []vg.Point{l.point, nearest(l.box, l.point)})
		}
	}
	for i, l := range labels {
		penOf(p.Marks[i]).mark(f.canvas, l.point)
		f.FillText(markStyle, l.box.Min.Add(l.box.Max).Scale(0.5), l.text)
	}
}
