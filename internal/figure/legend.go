package figure

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A legend stands in centred rows under its plot, where it can hide no data.
type legend []key

// A key is a label and the pens that share it.
type key struct {
	label string
	pens  []pen
}

// add leaves out an empty label, and shows at most three pens for one label.
func (l *legend) add(label string, p pen) {
	p.radius = 2.6
	switch i := slices.IndexFunc(*l, func(k key) bool { return k.label == label }); {
	case label == "":
	case i < 0:
		*l = append(*l, key{label, []pen{p}})
	case len((*l)[i].pens) < 3:
		(*l)[i].pens = append((*l)[i].pens, p)
	}
}

const (
	keyHeight = vg.Length(12)
	keySample = vg.Length(14) // the width for one pen
	keyGap    = vg.Length(12)
)

var keyStyle = lettering(smallSize, draw.XLeft, level)

func (k key) width() vg.Length {
	return vg.Length(len(k.pens))*keySample + keyStyle.Width(" "+k.label)
}

// draw puts the legend along the bottom of c and returns what is left.
func (l legend) draw(c canvas) canvas {
	if len(l) == 0 {
		return c
	}
	var rows []legend
	var widths []vg.Length
	for _, k := range l {
		if last := len(rows) - 1; last >= 0 && widths[last]+keyGap+k.width() <= c.Size().X {
			rows[last], widths[last] = append(rows[last], k), widths[last]+keyGap+k.width()
		} else {
			rows, widths = append(rows, legend{k}), append(widths, k.width())
		}
	}
	if most := max(2, int(c.Size().Y/3/keyHeight)); len(rows) > most {
		rest := key{label: fmt.Sprintf("and %d more", len(slices.Concat(rows[most-1:]...)))}
		rows, widths = append(rows[:most-1], legend{rest}), append(widths[:most-1], rest.width())
	}
	height := vg.Length(len(rows)) * keyHeight
	for i, row := range rows {
		at := vg.Point{X: c.Center().X - widths[i]/2, Y: c.Min.Y + height - (vg.Length(i)+0.5)*keyHeight}
		for _, k := range row {
			k.draw(c, at)
			at.X += k.width() + keyGap
		}
	}
	return c.inset(0, 0, height+4, 0)
}

func (k key) draw(c canvas, at vg.Point) {
	for _, p := range k.pens {
		c.StrokeLine2(p.line, at.X, at.Y, at.X+keySample, at.Y)
		p.mark(c, vg.Point{X: at.X + keySample/2, Y: at.Y})
		at.X += keySample
	}
	c.FillText(keyStyle, at, " "+k.label)
}
