package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var (
	black     = rgb(0x000000)
	grey      = rgb(0x808080)
	lightGrey = rgb(0xe4e4e4)
	white     = rgb(0xffffff)

	// Okabe and Ito's palette, less its yellow, which is faint on white.
	palette = []color.RGBA{rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xcc79a7), rgb(0xe69f00), rgb(0x56b4e9)}

	// Points along viridis, whose lightness rises steadily, also when printed grey.
	viridis = []color.RGBA{rgb(0x440154), rgb(0x3b528b), rgb(0x21918c), rgb(0x5ec962), rgb(0xfde725)}
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// mix returns the colour a fraction t of the way from a to b.
func mix(a, b color.RGBA, t float64) color.RGBA {
	between := func(a, b uint8) uint8 { return uint8(float64(a) + t*(float64(b)-float64(a)) + 0.5) }
	return color.RGBA{R: between(a.R, b.R), G: between(a.G, b.G), B: between(a.B, b.B), A: 255}
}

// ramp returns the colour of t in [0, 1].
func ramp(t float64) color.RGBA {
	t *= float64(len(viridis) - 1)
	i := min(int(t), len(viridis)-2)
	return mix(viridis[i], viridis[i+1], t-float64(i))
}

// A shape is a regular polygon, scaled so that all shapes look equally large.
type shape struct {
	corners     int
	turn, scale float64 // turn is the first corner's angle, in turns
}

// A circle, a triangle, a square, a diamond and an inverted triangle.
var shapes = []shape{{20, 0, 1}, {3, 0.25, 1.35}, {4, 0.125, 1.22}, {4, 0, 1.25}, {3, 0.75, 1.35}}

// A pen is the look of one series or group.
type pen struct {
	fill, edge color.RGBA
	shape      shape
	radius     vg.Length
	hollow     bool
	line       draw.LineStyle // of no width where there are only markers
}

// nthPen cycles through six colours and five shapes, so thirty pens differ.
func nthPen(n int, radius vg.Length) pen {
	return pen{fill: palette[n%len(palette)], edge: white, shape: shapes[n%len(shapes)], radius: radius}
}

func (p pen) mark(c canvas, at vg.Point) {
	if p.shape.corners == 0 { // a line without markers
		return
	}
	corners := make([]vg.Point, p.shape.corners)
	layer := func(ink color.RGBA, radius vg.Length) {
		for i := range corners {
			sin, cos := math.Sincos(2 * math.Pi * (p.shape.turn + float64(i)/float64(len(corners))))
			corners[i] = at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius))
		}
		c.FillPolygon(ink, corners)
	}
	// The edge is a larger polygon underneath: filling is far cheaper than stroking.
	radius := p.radius * vg.Length(p.shape.scale)
	rim := 0.18 * p.radius
	if p.hollow {
		p.fill, p.edge, radius, rim = white, p.fill, 0.7*radius, 0.35*p.radius
	}
	layer(p.edge, radius+rim/vg.Length(math.Cos(math.Pi/float64(len(corners)))))
	layer(p.fill, radius)
}
