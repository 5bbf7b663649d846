package figure

import (
	"fmt"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Lines shows measured points joined by straight lines.
type Lines struct {
	Axes
	LogX, LogY bool // every value on such an axis must be positive
	Lines      []Line
	Rules      []Rule
}

// A Line joins its points in order. Lines of one Colour, counted from 0, also share a marker.
type Line struct {
	Label  string
	Points []Point
	Names  []string // if any, one for each point; those not empty are written beside them
	Colour int
	Dashed bool // with hollow markers
	Bare   bool // without markers
	Loose  bool // with markers alone
}

// A Rule is a grey line across the plot, at a value of y or, if Vertical, of x.
type Rule struct {
	Label    string
	At       float64
	Vertical bool
}

// scaled returns a copy with logarithms in place of the values on logarithmic axes.
func (p Lines) scaled() Lines {
	scale := func(v float64, log bool) float64 {
		if log {
			return math.Log10(v)
		}
		return v
	}
	q := Lines{Axes: p.Axes, LogX: p.LogX, LogY: p.LogY}
	for _, l := range p.Lines {
		points := make([]Point, len(l.Points))
		for i, point := range l.Points {
			points[i] = Point{scale(point.X, p.LogX), scale(point.Y, p.LogY)}
		}
		l.Points = points
		q.Lines = append(q.Lines, l)
	}
	for _, r := range p.Rules {
		r.At = scale(r.At, r.Vertical && p.LogX || !r.Vertical && p.LogY)
		q.Rules = append(q.Rules, r)
	}
	return q
}

func (p Lines) check() error {
	p = p.scaled()
	for _, l := range p.Lines {
		if l.Colour < 0 {
			return fmt.Errorf("%s: no colour %d", l.Label, l.Colour)
		}
		if len(l.Names) > len(l.Points) {
			return fmt.Errorf("%s: more names than points", l.Label)
		}
		if err := checkGroups(Group{l.Label, l.Points}); err != nil {
			return err
		}
	}
	for _, r := range p.Rules {
		if err := drawable(r.Label, r.At); err != nil {
			return err
		}
	}
	return nil
}

func (Lines) size() (width, height vg.Length) { return 5 * vg.Inch, 3.9 * vg.Inch }

func (p Lines) draw(c canvas) {
	p = p.scaled()
	x, y := noSpan, noSpan
	var keys legend
	for _, l := range p.Lines {
		for _, point := range l.Points {
			x.include(point.X)
			y.include(point.Y)
		}
		keys.add(l.Label, l.pen())
	}
	for _, r := range p.Rules {
		if r.Vertical {
			x.include(r.At)
		} else {
			y.include(r.At)
		}
		keys.add(r.Label, r.pen())
	}
	c = c.surround(p.Title, keys, yAxisRoom)
	f := drawAxes(c, p.Axes, scaledAxis(x.padded(0.04), p.LogX), scaledAxis(y.padded(0.06), p.LogY), false)
	f.rule()
	for _, r := range p.Rules {
		ends := []Point{{f.x.lo, r.At}, {f.x.hi, r.At}}
		if r.Vertical {
			ends = []Point{{r.At, f.y.lo}, {r.At, f.y.hi}}
		}
		f.join(r.pen().line, ends)
	}
	for _, l := range p.Lines {
		f.join(l.pen().line, l.Points)
		f.mark(l.pen(), l.Points)
	}
	f.outline(black)
	f.name(p.Lines)
}

func (l Line) pen() pen {
	p := nthPen(l.Colour, 2.2)
	p.line = draw.LineStyle{Color: p.fill, Width: 1}
	if l.Dashed {
		p.line.Dashes, p.hollow = []vg.Length{3, 2}, true
	}
	if l.Loose {
		p.line.Width, p.radius = 0, markRadius
	}
	if l.Bare {
		p.shape = shape{}
	}
	return p
}

func (r Rule) pen() pen {
	p := pen{line: draw.LineStyle{Color: grey, Width: 0.9, Dashes: []vg.Length{1, 1.5}}}
	if r.Vertical {
		p.line.Dashes = nil
	}
	return p
}

// scaledAxis is logarithmic or linear. It fits s closely, unless that would leave fewer than two labels.
func scaledAxis(s span, log bool) axis {
	if !log {
		return linear(s)
	}
	whole, fitted, labels := logarithmic(s), axis{span: s}, 0
	for _, t := range whole.ticks {
		if s.lo <= t.Value && t.Value <= s.hi {
			fitted.ticks = append(fitted.ticks, t)
			if !t.IsMinor() {
				labels++
			}
		}
	}
	if labels < 2 {
		return whole
	}
	return fitted
}
