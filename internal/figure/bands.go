package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// bands divide a range of values at round levels, and give each part a colour.
type bands struct {
	span
	step    float64
	colours []color.RGBA
}

func newBands(z span) bands {
	step := z.step(20)
	first, last := math.Floor(z.lo/step+slack), math.Ceil(z.hi/step-slack)
	b := bands{span{first * step, last * step}, step, make([]color.RGBA, int(last-first))}
	for i := range b.colours {
		b.colours[i] = ramp(float64(i) / float64(len(b.colours)-1))
	}
	return b
}

// shade colours a pixel from the value there and its change per pixel. Their
// ratio is the distance to the nearest contour, so contours come out smooth
// without being traced (plotter.Contour would trace them in a random order).
func (b bands) shade(z, dx, dy float64) color.RGBA {
	const halfWidth = 1.3 // of a contour, in pixels
	n := float64(len(b.colours))
	height := min(max((z-b.lo)/b.step, 0), n)
	colour := b.colours[int(min(height+slack, n-1))]

	nearest := math.Floor(height + 0.5)
	slope := math.Sqrt(dx*dx+dy*dy) / b.step
	if gap := math.Abs(height - nearest); gap < halfWidth*slope && slope > slack && 0 < nearest && nearest < n {
		return mix(colour, black, 0.6*min(1, halfWidth-gap/slope))
	}
	return colour
}

const barGap, barWidth, barTick = vg.Length(9), vg.Length(10), vg.Length(3)

var barStyle = lettering(smallSize, draw.XLeft, level)

// labelled returns the levels that the colour bar names.
func (b bands) labelled() axis {
	if len(b.colours) > 10 {
		return axis{b.span, b.ticks(2 * b.step)}
	}
	return axis{b.span, b.ticks(b.step)}
}

// barRoom returns the width of the colour bar with all its lettering.
func (b bands) barRoom() vg.Length {
	var widest vg.Length
	for _, t := range b.labelled().ticks {
		widest = max(widest, barStyle.Width(" "+t.Label))
	}
	return barGap + barWidth + barTick + widest + 1.6*labelSize
}

// drawBar draws the colour bar to the right of the map.
func (b bands) drawBar(beside canvas, label string) {
	bar := beside
	bar.Min.X, bar.Max.X = beside.Max.X+barGap, beside.Max.X+barGap+barWidth
	perDot := (b.hi - b.lo) / float64(bar.bounds().Dy())
	bar.paint(func(_, v float64) color.RGBA { return b.shade(b.lo+v*(b.hi-b.lo), 0, perDot) })
	bar.outline(black)
	for _, t := range b.labelled().ticks {
		end := vg.Point{X: bar.Max.X + barTick, Y: bar.Y(b.fraction(t.Value))}
		bar.StrokeLine2(draw.LineStyle{Color: black, Width: 0.5}, bar.Max.X, end.Y, end.X, end.Y)
		bar.FillText(barStyle, end, " "+t.Label)
	}
	upright := lettering(labelSize, draw.XCenter, draw.YBottom)
	upright.Rotation = math.Pi / 2
	bar.FillText(upright, vg.Point{X: beside.Max.X + b.barRoom(), Y: bar.Center().Y}, label)
}
