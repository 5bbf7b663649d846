package figure

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// yAxisRoom is about the width of a y axis with its lettering. What is set in by
// it stands centred on the frame.
const yAxisRoom = vg.Length(32)

// A frame is the part of a panel that lies within its axes.
type frame struct {
	canvas
	x, y axis
}

// drawAxes draws labelled axes in c and returns their frame: all the room that
// is left, or else the largest square.
func drawAxes(c canvas, labels Axes, x, y axis, square bool) frame {
	p := plot.New()
	p.BackgroundColor = nil
	setAxis(&p.X, labels.X, x)
	setAxis(&p.Y, labels.Y, y)

	// plot moves the data away from the axes by as much as the first tick
	// labels overhang. Take that back, so that the ticks touch the frame.
	noX, noY := *p, *p
	noX.X.Tick.Marker, noY.Y.Tick.Marker = plot.ConstantTicks(nil), plot.ConstantTicks(nil)
	corner := p.DataCanvas(c.Canvas).Min
	p.Y.Padding = noX.DataCanvas(c.Canvas).Min.X - corner.X
	p.X.Padding = noY.DataCanvas(c.Canvas).Min.Y - corner.Y

	if room := p.DataCanvas(c.Canvas).Size(); square {
		side := min(room.X, room.Y)
		c = c.inset((room.X-side)/2, (room.X-side)/2, room.Y-side, 0)
	}
	p.Draw(c.Canvas)
	c.Canvas = p.DataCanvas(c.Canvas)
	return frame{c, x, y}
}

func setAxis(a *plot.Axis, label string, from axis) {
	a.Min, a.Max = from.lo, from.hi
	a.Padding = 0
	a.Width = 0 // the frame's outline takes the line's place
	a.Label.Text, a.Label.Padding, a.Label.TextStyle.Font = label, 4, sans(labelSize)
	a.Tick.Marker, a.Tick.Length, a.Tick.Label.Font = plot.ConstantTicks(from.ticks), 3.5, sans(smallSize)
}

// at returns the place of p on the page.
func (f frame) at(p Point) vg.Point {
	return vg.Point{X: f.X(f.x.fraction(p.X)), Y: f.Y(f.y.fraction(p.Y))}
}

// rule draws faint lines at the labelled ticks.
func (f frame) rule() {
	faint := draw.LineStyle{Color: lightGrey, Width: 0.4}
	for _, t := range f.x.ticks {
		if x := f.X(f.x.fraction(t.Value)); !t.IsMinor() {
			f.StrokeLine2(faint, x, f.Min.Y, x, f.Max.Y)
		}
	}
	for _, t := range f.y.ticks {
		if y := f.Y(f.y.fraction(t.Value)); !t.IsMinor() {
			f.StrokeLine2(faint, f.Min.X, y, f.Max.X, y)
		}
	}
}

// join draws a line through the points.
func (f frame) join(style draw.LineStyle, points []Point) {
	line := make([]vg.Point, len(points))
	for i, point := range points {
		line[i] = f.at(point)
	}
	f.StrokeLines(style, f.ClipLinesY(line)...)
}

// mark draws a marker at each of the points that lie within the frame.
func (f frame) mark(p pen, points []Point) {
	for _, point := range points {
		if f.x.lo <= point.X && point.X <= f.x.hi && f.y.lo <= point.Y && point.Y <= f.y.hi {
			p.mark(f.canvas, f.at(point))
		}
	}
}
