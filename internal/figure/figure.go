// Package figure draws figures for print, as PNG files at 300 dots an inch, or as SVG or PDF.
//
// A panel is a plain value: [Curves], [Lines], [Surface], [Regions] or [Montage].
// The package knows no experiment and computes no result, and the same panels always
// give the same file. Groups differ in shape as well as in colour, and the colours are
// safe for colour-blind readers.
//
// A PDF is for a paper, which sets its own caption, so it has no title. Panels that
// stand side by side keep what tells them apart: their titles after any colon.
package figure

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

const (
	dpi    = 300
	margin = vg.Length(7) // around each panel
)

// A Panel is one plot of a figure.
type Panel interface {
	check() error
	size() (width, height vg.Length)
	draw(c canvas)
}

// Axes holds a panel's title and the labels of its axes.
type Axes struct{ Title, X, Y string }

// A Point is a position in the units of the axes.
type Point struct{ X, Y float64 }

// A Group is a set of points with one marker and one entry in the legend.
type Group struct {
	Label  string
	Points []Point
}

// render draws the panels side by side, on a page of one of the Formats.
func render(format string, panels []Panel) (vg.CanvasWriterTo, error) {
	if len(panels) == 0 || slices.Contains(panels, nil) {
		return nil, errors.New("a panel is missing")
	}
	var width, height vg.Length
	for i, p := range panels {
		if err := p.check(); err != nil {
			return nil, fmt.Errorf("panel %d: %w", i+1, err)
		}
		w, h := p.size()
		width, height = width+w, max(height, h)
	}
	var page vg.CanvasWriterTo
	var pixels *image.RGBA
	shown := func(title string) string { return title }
	switch format {
	case "svg":
		page = outlined{vgsvg.New(width, height)}
	case "pdf":
		shown = func(title string) string { return title[strings.LastIndex(title, ":")+1:] }
		if len(panels) == 1 {
			shown, height = func(string) string { return "" }, height-titleSize
		}
		page = outlined{uprightPDF{vgpdf.New(width, height)}}
	default:
		raster := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dpi))
		page, pixels = vgimg.PngCanvas{Canvas: raster}, raster.Image().(*image.RGBA)
	}
	c := canvas{draw.New(page), pixels, shown}
	for _, p := range panels {
		w, h := p.size()
		c.Min.Y, c.Max.X = max(0, height-h), c.Min.X+w
		p.draw(c.inset(margin, margin, margin, margin))
		c.Min.X += w
	}
	return page, nil
}

// drawable refuses NaN, the infinities, and numbers whose differences overflow.
func drawable(what string, values ...float64) error {
	for _, v := range values {
		if !(math.Abs(v) <= 1e300) {
			return fmt.Errorf("%s: cannot draw %v", what, v)
		}
	}
	return nil
}

func checkGroups(groups ...Group) error {
	for _, g := range groups {
		for i, p := range g.Points {
			if err := drawable(g.Label, p.X, p.Y); err != nil {
				return fmt.Errorf("point %d of %w", i+1, err)
			}
		}
	}
	return nil
}
