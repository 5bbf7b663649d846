package figure

import (
	"cmp"
	"fmt"
	"image/color"

	"gonum.org/v1/plot/vg"
)

// Regions shows a classifier's decision regions, each in a light tone of the
// colour of its class's points.
type Regions struct {
	Axes
	Grid    Grid
	Classes []int // indices into Groups, in the order of Grid.Points
	Groups  []Group
}

func (p Regions) check() error {
	for i, class := range p.Classes {
		if class < 0 || class >= len(p.Groups) {
			return fmt.Errorf("grid point %d has class %d, but there are %d groups", i+1, class, len(p.Groups))
		}
	}
	return cmp.Or(p.Grid.check(len(p.Classes)), checkGroups(p.Groups...))
}

func (Regions) size() (width, height vg.Length) { return 4.4 * vg.Inch, 4.7 * vg.Inch }

func (p Regions) draw(c canvas) {
	const radius = 1.35
	var keys legend
	tones := make([]color.RGBA, len(p.Groups))
	for i, g := range p.Groups {
		pen := nthPen(i, radius)
		keys.add(g.Label, pen)
		tones[i] = mix(pen.fill, white, 0.76)
	}
	f := p.Grid.drawAxes(c.surround(p.Title, keys, yAxisRoom), p.Axes)
	f.paint(func(u, v float64) color.RGBA {
		class, lead := p.vote(u, v)
		// Pale tones are hard to tell apart, so a line parts the regions too.
		if lead < 0.5 {
			return mix(grey, tones[class], 2*lead)
		}
		return tones[class]
	})
	for i, g := range p.Groups {
		f.mark(nthPen(i, radius), g.Points)
	}
	f.outline(black)
}

// vote lets the four grid points around (u, v) vote with bilinear weights, which
// rounds off the grid's steps. lead is the winner's share less all the others'.
func (p Regions) vote(u, v float64) (class int, lead float64) {
	i, s, t := p.Grid.cell(u, v)
	low, high := p.Classes[i:], p.Classes[i+p.Grid.Columns:]
	voters := [4]int{low[0], low[1], high[0], high[1]}
	if voters == [4]int{low[0], low[0], low[0], low[0]} {
		return low[0], 1
	}
	weights := [4]float64{(1 - s) * (1 - t), s * (1 - t), (1 - s) * t, s * t}
	best := 0.0
	for _, candidate := range voters {
		share := 0.0
		for j, voter := range voters {
			if voter == candidate {
				share += weights[j]
			}
		}
		if share > best {
			class, best = candidate, share
		}
	}
	return class, max(0, 2*best-1)
}
