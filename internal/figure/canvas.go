package figure

import (
	"image"
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Sizes of type, in points.
const (
	titleSize = 10.5
	labelSize = 9.5
	smallSize = 8
)

// level centres a line of text by its digits and capitals; draw.YCenter sets it low.
const level text.YAlignment = -0.38

// A canvas is a rectangle of the page, with access to the page's pixels if it has any.
type canvas struct {
	draw.Canvas
	pixels *image.RGBA
	shown  func(title string) string // how much of a title the page has
}

func (c canvas) inset(left, right, bottom, top vg.Length) canvas {
	c.Canvas = draw.Crop(c.Canvas, left, -right, bottom, -top)
	return c
}

// bounds returns the pixels that c covers. Their y runs downwards.
func (c canvas) bounds() image.Rectangle {
	dots := func(l vg.Length) int { return int(math.Round(l.Dots(dpi))) }
	bottom := 0
	if c.pixels != nil {
		bottom = c.pixels.Rect.Max.Y
	}
	return image.Rect(dots(c.Min.X), bottom-dots(c.Max.Y), dots(c.Max.X), bottom-dots(c.Min.Y))
}

// paint colours every pixel of c by the position of its centre, which runs from
// (0, 0) at the lower left to (1, 1). Only a page without pixels
// is given an image, which on the others would be blurred.
func (c canvas) paint(shade func(u, v float64) color.RGBA) {
	r := c.bounds()
	if c.pixels == nil {
		r.Max.X += int(c.Min.X / vg.Inch) // a PDF stores images by width, and equal ones in any order
		c.pixels = image.NewRGBA(r)
		defer c.DrawImage(c.Rectangle, c.pixels)
	}
	du, dv := 1/float64(r.Dx()), 1/float64(r.Dy())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		v := (float64(r.Max.Y-y) - 0.5) * dv
		for x := r.Min.X; x < r.Max.X; x++ {
			c.pixels.SetRGBA(x, y, shade((float64(x-r.Min.X)+0.5)*du, v))
		}
	}
}

func (c canvas) outline(ink color.Color) {
	c.SetLineStyle(draw.LineStyle{Color: ink, Width: 0.6})
	c.Stroke(c.Path())
}

// heading writes centred text along the top of c and returns what is left.
func (c canvas) heading(title string) canvas {
	title = c.shown(title)
	c.FillText(titleStyle, vg.Point{X: c.Center().X, Y: c.Max.Y}, wrap(title, titleStyle, c.Size().X))
	return c.inset(0, 0, 0, min(headingHeight(title, c.Size().X), c.Size().Y/3))
}

var titleStyle = lettering(titleSize, draw.XCenter, draw.YTop)

func headingHeight(title string, width vg.Length) vg.Length {
	return titleStyle.Height(wrap(title, titleStyle, width)) + titleSize/2
}

// surround draws the title above c and the legend below, both set in by indent,
// and returns the room between.
func (c canvas) surround(title string, keys legend, indent vg.Length) canvas {
	return keys.draw(c.inset(indent, 0, 0, 0).heading(title)).inset(-indent, 0, 0, 0)
}

func lettering(size vg.Length, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Color: black, Font: sans(size), XAlign: x, YAlign: y, Handler: plot.DefaultTextHandler}
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// wrap breaks s at spaces into lines of at most the given width.
func wrap(s string, style text.Style, width vg.Length) string {
	var lines []string
	for paragraph := range strings.Lines(s) {
		line := ""
		for _, word := range strings.Fields(paragraph) {
			if line != "" && style.Width(line+" "+word) > width {
				lines, line = append(lines, line), ""
			}
			line = strings.TrimSpace(line + " " + word)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
