package figure

import (
	"cmp"
	"fmt"
	"image/color"

	"gonum.org/v1/plot/vg"
)

// Surface shows a function of two inputs as a map with contours and a colour bar.
type Surface struct {
	Axes
	Z      string // the colour bar's label
	Grid   Grid
	Values []float64 // in the order of Grid.Points

	// Min and Max are the range of the colours, so that panels can share one.
	// Values beyond it take the colour of its end. If both are 0, the range is
	// that of Values.
	Min, Max float64

	Marks []Group
	// Samples are dots, each in the colour of its value in Sampled.
	Samples []Point
	Sampled []float64
}

func (p Surface) check() error {
	if p.Min > p.Max {
		return fmt.Errorf("the colour range [%g, %g] is empty", p.Min, p.Max)
	}
	return cmp.Or(p.Grid.check(len(p.Values)), drawable("surface", p.Values...),
		drawable("colour range", p.Min, p.Max), checkGroups(p.Marks...))
}

func (Surface) size() (width, height vg.Length) { return 4.4 * vg.Inch, 4 * vg.Inch }

func (p Surface) draw(c canvas) {
	var keys legend
	for i, g := range p.Marks {
		keys.add(g.Label, markPen(i))
	}
	c = c.surround(p.Title, keys, 0) // the colour bar balances the y axis

	z := span{p.Min, p.Max}
	if z == (span{}) {
		z = noSpan
		z.include(p.Values...)
	}
	bands := newBands(z.padded(0))
	f := p.Grid.drawAxes(c.inset(0, bands.barRoom(), 0, 0), p.Axes)
	cellsPerDotX := float64(p.Grid.Columns-1) / float64(f.bounds().Dx())
	cellsPerDotY := float64(p.Grid.Rows-1) / float64(f.bounds().Dy())
	f.paint(func(u, v float64) color.RGBA {
		corners, s, t := p.Grid.cell(u, v)
		z, dx, dy := bilinear([4]float64{p.Values[corners[0]], p.Values[corners[1]], p.Values[corners[2]], p.Values[corners[3]]}, s, t)
		return bands.shade(z, dx*cellsPerDotX, dy*cellsPerDotY)
	})
	f.outline(black)
	for i, value := range p.Sampled {
		f.mark(pen{fill: bands.shade(value, 0, 0), edge: white, shape: shapes[0], radius: 1.9}, p.Samples[i:i+1])
	}
	for i, g := range p.Marks {
		f.mark(markPen(i), g.Points)
	}
	bands.drawBar(f.canvas, p.Z)
}

// markPen stands out on every colour of the ramp.
func markPen(group int) pen {
	p := nthPen(group, 4.2)
	p.fill, p.edge = white, black
	if group%2 == 1 {
		p.fill = palette[1]
	}
	return p
}
