package figure

import (
	"cmp"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Parity shows pairs of numbers that should be equal, about the line on which they would be.
// A group keeps its marker when an earlier one is empty, and an empty one has no entry in the legend.
type Parity struct {
	Axes
	Groups []Group
	// Residual plots Y − X in place of Y, which shows small differences better.
	Residual bool
	// Margin is the least room on each side of the line, so that a trifling difference looks it.
	Margin float64
}

func (p Parity) check() error { return cmp.Or(drawable("margin", p.Margin), checkGroups(p.Groups...)) }

func (Parity) size() (width, height vg.Length) { return 5 * vg.Inch, 3.9 * vg.Inch }

func (p Parity) draw(c canvas) {
	slope := 1.0 // of the line
	if p.Residual {
		slope = 0
	}
	x, y := noSpan, noSpan
	var keys legend
	points := make([][]Point, len(p.Groups))
	for i, g := range p.Groups {
		for _, point := range g.Points {
			point.Y -= (1 - slope) * point.X
			points[i] = append(points[i], point)
			x.include(point.X)
			y.include(point.Y, slope*point.X-p.Margin, slope*point.X+p.Margin)
		}
		if len(g.Points) > 0 {
			keys.add(g.Label, parityPen(i))
		}
	}
	if !p.Residual {
		x = y
	}
	c = c.surround(p.Title, keys, yAxisRoom)
	f := drawAxes(c, p.Axes, linear(x.padded(0.05)), linear(y.padded(0.05)), false)
	f.rule()
	f.join(draw.LineStyle{Color: grey, Width: 0.7}, []Point{{f.x.lo, slope * f.x.lo}, {f.x.hi, slope * f.x.hi}})
	for i := range points {
		f.mark(parityPen(i), points[i])
	}
	f.outline(black)
}

// parityPen gives a disc, a ring, and triangles pointing up and down: on the line, near it, above and below.
func parityPen(group int) pen {
	const radius = 2.3
	pens := []pen{
		{fill: palette[0], edge: white, shape: shapes[0], radius: radius},
		{fill: palette[2], hollow: true, shape: shapes[0], radius: radius},
		{fill: palette[1], edge: white, shape: shapes[1], radius: radius},
		{fill: palette[1], edge: white, shape: shapes[4], radius: radius},
	}
	if group < len(pens) {
		return pens[group]
	}
	return nthPen(group-1, radius)
}
