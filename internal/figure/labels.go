package figure

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const markRadius = vg.Length(3)

var markStyle = lettering(smallSize, draw.XCenter, level)

// name writes the names of the lines' points.
func (f frame) name(lines []Line) {
	var labels []label
	var nameless []vg.Point
	for _, l := range lines {
		for i, name := range l.Names {
			if name == "" {
				nameless = append(nameless, f.at(l.Points[i]))
			} else {
				labels = append(labels, label{text: name, point: f.at(l.Points[i])})
			}
		}
	}
	place(labels, nameless, f.Rectangle)
	for _, l := range labels {
		if end := nearest(l.box, l.point); l.far {
			start := l.point.Add(end.Sub(l.point).Scale(markRadius / distance(l.box, l.point)))
			f.StrokeLines(draw.LineStyle{Color: grey, Width: 0.4}, []vg.Point{start, end})
		}
		f.SetColor(white) // or a rule would strike it through
		f.Fill(l.box.Path())
		f.FillText(markStyle, l.box.Min.Add(l.box.Max).Scale(0.5), l.text)
	}
}

// A label names a point.
type label struct {
	text  string
	point vg.Point
	box   vg.Rectangle
	far   bool // from its point, so that a line must join the two
}

// place finds each label a box within the frame, clear of the points and of the
// other labels, and near its own point. Each in turn takes its cheapest place;
// further rounds let the early ones make way for the late.
func place(labels []label, nameless []vg.Point, frame vg.Rectangle) {
	const rounds, rings, ringGap = 3, 16, 8
	// In 24ths of a turn, best first: right, left, above, below, then between.
	directions := []float64{0, 12, 6, 18, 3, 21, 9, 15, 1, 23, 11, 13, 2, 22, 10, 14, 4, 20, 8, 16, 5, 19, 7, 17}
	for range rounds {
		for i, l := range labels {
			half := vg.Point{X: markStyle.Width(l.text)/2 + 1, Y: markStyle.Height(l.text) / 2}
			least := math.Inf(1)
			for ring := range rings {
				for rank, direction := range directions {
					price := float64(ring) + float64(rank)/float64(len(directions))
					if price >= least {
						break
					}
					l.box = beside(l.point, half, direction/24, markRadius+2+vg.Length(ring*ringGap))
					l.far = ring > 0
					if price += l.faults(labels, i, nameless, frame); price < least {
						least, labels[i] = price, l
					}
				}
			}
		}
	}
}

// beside returns a box of the given half size, at least gap away from point in
// a direction given in turns.
func beside(point, half vg.Point, turn float64, gap vg.Length) vg.Rectangle {
	sin, cos := math.Sincos(2 * math.Pi * turn)
	toEdge := max(math.Abs(cos), math.Abs(sin))
	centre := point.Add(vg.Point{
		X: gap*vg.Length(cos) + half.X*vg.Length(cos/toEdge),
		Y: gap*vg.Length(sin) + half.Y*vg.Length(sin/toEdge),
	})
	return vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}
}

// faults prices what is wrong with l as the place of labels[self], in units of
// one ring's further distance.
func (l label) faults(labels []label, self int, nameless []vg.Point, frame vg.Rectangle) (price float64) {
	const unreadable, misleading = 1000, 20
	charge := func(amount float64, fault bool) {
		if fault {
			price += amount
		}
	}
	charge(unreadable, distance(frame, l.box.Min) > 0 || distance(frame, l.box.Max) > 0)
	for _, point := range nameless {
		charge(unreadable, distance(l.box, point) < markRadius+1)
	}
	for i, other := range labels {
		if i == self {
			continue
		}
		toPoint := distance(l.box, other.point)
		charge(unreadable, overlap(l.box, other.box) || toPoint < markRadius+1)
		charge(misleading, !l.far && toPoint < 3*markRadius)
		charge(misleading, l.crosses(other.box) || other.crosses(l.box))
		reach := vg.Point{X: markRadius, Y: markRadius}
		marker := vg.Rectangle{Min: other.point.Sub(reach), Max: other.point.Add(reach)}
		charge(misleading, other.point != l.point && l.crosses(marker))
	}
	return price
}

// crosses reports whether the line from l to its point, if it has one, enters box.
func (l label) crosses(box vg.Rectangle) bool {
	const samples = 16
	along := nearest(l.box, l.point).Sub(l.point).Scale(1.0 / samples)
	for i := 1; l.far && i <= samples; i++ {
		if p := l.point.Add(along.Scale(vg.Length(i))); nearest(box, p) == p {
			return true
		}
	}
	return false
}

// nearest returns the point of box that is nearest to p.
func nearest(box vg.Rectangle, p vg.Point) vg.Point {
	return vg.Point{X: min(max(p.X, box.Min.X), box.Max.X), Y: min(max(p.Y, box.Min.Y), box.Max.Y)}
}

func distance(box vg.Rectangle, p vg.Point) vg.Length {
	d := nearest(box, p).Sub(p)
	return vg.Length(math.Sqrt(float64(d.Dot(d))))
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}
