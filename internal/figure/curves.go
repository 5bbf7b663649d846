package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Curves shows fitted curves with the points that they were fitted to.
// The first series is the reference: it is drawn black, bold and on top.
type Curves struct {
	Axes
	Series []Series
	// Min and Max, unless they are equal, are as far as the y axis may reach. Lines are cut off there.
	Min, Max float64
}

// A Series is a line and some points in one colour.
// Series with the same Label share an entry in the legend.
type Series struct {
	Label        string
	Line, Points []Point
}

func (p Curves) check() error {
	for _, s := range p.Series {
		if err := checkGroups(Group{s.Label, s.Line}, Group{s.Label, s.Points}); err != nil {
			return err
		}
	}
	return nil
}

func (Curves) size() (width, height vg.Length) { return 4.6 * vg.Inch, 3.7 * vg.Inch }

func (p Curves) draw(c canvas) {
	x, y := noSpan, noSpan
	var keys legend
	for i, s := range p.Series {
		for _, point := range slices.Concat(s.Line, s.Points) {
			x.include(point.X)
			y.include(point.Y)
		}
		sample := curvePen(i)
		if len(s.Points) == 0 {
			sample.shape = shape{}
		}
		if len(s.Line) == 0 {
			sample.line.Width = 0
		}
		keys.add(s.Label, sample)
	}
	if p.Min < p.Max {
		y = span{max(y.lo, p.Min), min(y.hi, p.Max)}
	}
	c = c.surround(p.Title, keys, yAxisRoom)
	f := drawAxes(c, p.Axes, linear(x.padded(0.03)), linear(y.padded(0.05)), false)
	f.rule()
	for i, s := range slices.Backward(p.Series) {
		f.join(curvePen(i).line, s.Line)
	}
	for i, s := range slices.Backward(p.Series) {
		f.mark(curvePen(i), s.Points)
	}
	f.outline(black)
}

func curvePen(series int) pen {
	if series == 0 {
		p := nthPen(0, 1.9)
		p.fill, p.line = black, draw.LineStyle{Color: black, Width: 1.1}
		return p
	}
	p := nthPen(series, 1.6)
	p.line = draw.LineStyle{Color: p.fill, Width: 0.6}
	if series > len(palette) { // the colours have come round again
		p.line.Dashes = []vg.Length{3, 1.5}
	}
	return p
}
