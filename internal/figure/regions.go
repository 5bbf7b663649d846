package figure

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"
)

// Regions shows a classifier's decision regions, each in a light tone of the
// colour of its class's points.
type Regions struct {
	Axes
	Grid    Grid
	Classes []int // indices into Groups, in the order of Grid.Points
	Groups  []Group
	// Leads say by how much each class won, which places the borders between the
	// grid's points. Without them, the borders are smoothed from the classes alone.
	Leads []float64
}

// Winners returns the column of each row's highest score, and its lead over the next.
func Winners(scores *mat.Dense) (classes []int, leads []float64) {
	for i := range scores.RawMatrix().Rows {
		row := scores.RawRowView(i)
		class, lead := floats.MaxIdx(row), 1e100
		for j, score := range row {
			if j != class {
				lead = min(lead, row[class]-score)
			}
		}
		classes, leads = append(classes, class), append(leads, lead)
	}
	return classes, leads
}

func (p Regions) check() error {
	for i, class := range p.Classes {
		if class < 0 || class >= len(p.Groups) {
			return fmt.Errorf("grid point %d has class %d, but there are %d groups", i+1, class, len(p.Groups))
		}
	}
	if p.Leads != nil && len(p.Leads) != len(p.Classes) {
		return fmt.Errorf("%d leads for %d classes", len(p.Leads), len(p.Classes))
	}
	return cmp.Or(p.Grid.check(len(p.Classes)), drawable("lead", p.Leads...), checkGroups(p.Groups...))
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
	if p.Leads == nil {
		p.Leads = p.majorities()
	}
	dotsPerCell := float64(f.bounds().Dx()) / float64(p.Grid.Columns-1)
	f.paint(func(u, v float64) color.RGBA {
		const halfWidth = 1.8 // in dots, of the line that parts the pale tones
		class, cells := p.winner(u, v)
		return mix(grey, tones[class], min(1, cells*dotsPerCell/halfWidth))
	})
	for i, g := range p.Groups {
		f.mark(nthPen(i, radius), g.Points)
	}
	f.outline(black)
}

// winner interpolates the leads around (u, v). It returns the class that is
// ahead there, and how many cells away its lead would run out.
func (p Regions) winner(u, v float64) (class int, border float64) {
	corners, s, t := p.Grid.cell(u, v)
	class, best := -1, math.Inf(-1)
	for _, candidate := range corners {
		if p.Classes[candidate] == class {
			continue
		}
		var leads [4]float64
		for k, i := range corners {
			if leads[k] = p.Leads[i]; p.Classes[i] != p.Classes[candidate] {
				leads[k] = -leads[k]
			}
		}
		if lead, ds, dt := bilinear(leads, s, t); lead > best {
			class, best, border = p.Classes[candidate], lead, math.Abs(lead)/(math.Sqrt(ds*ds+dt*dt)+1e-300)
		}
	}
	return class, border
}

// majorities stand in for leads: how far each point's class outvotes the others nearby. Each keeps its class.
func (p Regions) majorities() []float64 {
	weights, columns := []float64{1, 2, 3, 4, 3, 2, 1}, p.Grid.Columns
	leads := make([]float64, len(p.Classes))
	for i, class := range p.Classes {
		for dy, wy := range weights {
			for dx, wx := range weights {
				row, column := min(max(i/columns+dy-3, 0), p.Grid.Rows-1), min(max(i%columns+dx-3, 0), columns-1)
				if leads[i] -= wx * wy; p.Classes[row*columns+column] == class {
					leads[i] += 2 * wx * wy
				}
			}
		}
		leads[i] = max(leads[i], 8)
	}
	return leads
}
