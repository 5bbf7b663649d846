package figure

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"pgregory.net/rapid"
)

func pixelsOf(p Panel) (*image.RGBA, error) {
	page, err := render("png", []Panel{p})
	if err != nil {
		return nil, err
	}
	return page.(vgimg.PngCanvas).Image().(*image.RGBA), nil
}

// centroid returns the mean position of the pixels of one colour, y downwards.
func centroid(t *testing.T, p Panel, colour color.RGBA) image.Point {
	t.Helper()
	img, err := pixelsOf(p)
	if err != nil {
		t.Fatal(err)
	}
	var sum image.Point
	n := 0
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if img.RGBAAt(x, y) == colour {
				sum, n = sum.Add(image.Pt(x, y)), n+1
			}
		}
	}
	if n == 0 {
		t.Fatalf("nothing is drawn in %v", colour)
	}
	return sum.Div(n)
}

// A map that was flipped, transposed or shifted would part a patch from its marker.
func TestMapsAndMarkersAgree(t *testing.T) {
	grid := Grid{XMin: -1, XMax: 3, YMin: 0, YMax: 2, Columns: 81, Rows: 41}
	spot := Point{2, 0.5}
	inside := func(x, y float64) int {
		if math.Hypot(x-spot.X, y-spot.Y) < 0.42 {
			return 1
		}
		return 0
	}
	marks := []Group{{}, {Points: []Point{spot}}}
	regions := Regions{Grid: grid, Classes: sampled(grid, inside), Groups: marks}
	surface := Surface{Grid: grid, Marks: marks, Values: sampled(grid, func(x, y float64) float64 { return float64(inside(x, y)) })}
	for name, c := range map[string]struct {
		panel     Panel
		patch     color.RGBA
		tolerance float64 // in pixels; the colour bar draws the surface's centroid aside
	}{
		"regions": {regions, mix(palette[1], white, 0.76), 2},
		"surface": {surface, ramp(1), 30},
	} {
		d := centroid(t, c.panel, c.patch).Sub(centroid(t, c.panel, palette[1]))
		if math.Hypot(float64(d.X), float64(d.Y)) > c.tolerance {
			t.Errorf("%s: the patch is %v pixels from its marker", name, d)
		}
	}
}

// Linear scores have a straight border, which must not follow the steps of a coarse grid.
func TestBordersLieWhereTheScoresCross(t *testing.T) {
	p := Regions{Grid: Grid{XMax: 1, YMax: 1, Columns: 6, Rows: 6}}
	scores := mat.NewDense(36, 2, nil)
	scores.SetCol(1, sampled(p.Grid, func(x, y float64) float64 { return y - 0.3 - 0.17*x }))
	p.Classes, p.Leads = Winners(scores)
	for x := 0.01; x < 1; x += 0.02 {
		below, _ := p.winner(x, 0.299+0.17*x)
		above, cells := p.winner(x, 0.301+0.17*x)
		if want := 5 * 0.001 / math.Hypot(1, 0.17); below != 0 || above != 1 || math.Abs(cells-want) > 1e-9 {
			t.Fatalf("at x = %g the classes are %d and %d, %g cells from the border", x, below, above, cells)
		}
	}
}

func TestTilesAreUpright(t *testing.T) {
	img := image.NewRGBA(image.Rect(5, 5, 7, 7))
	img.SetRGBA(5, 5, palette[0])
	img.SetRGBA(6, 6, palette[1])
	m := Montage{Sheets: []Sheet{{Tiles: []Tile{{Image: img}}}}}
	if d := centroid(t, m, palette[1]).Sub(centroid(t, m, palette[0])); d.X <= 0 || d.Y <= 0 {
		t.Errorf("the last pixel is %v from the first, want right and down", d)
	}
}

func TestContoursLieOnLevels(t *testing.T) {
	b := newBands(span{0.02, 0.97})
	if b.span != (span{0, 1}) || len(b.colours) != 20 {
		t.Fatalf("%d bands over %v, want 20 over [0, 1]", len(b.colours), b.span)
	}
	const slope = 1e-3
	if got := b.shade(0.5+5*slope, slope, 0); got != b.colours[10] {
		t.Errorf("five pixels above a level: %v, want the band's %v", got, b.colours[10])
	}
	if b.shade(0.5, slope, 0) == b.colours[10] {
		t.Error("no contour on a level")
	}
	if b.shade(0.5-1e-16, 1e-17, 0) != b.colours[10] {
		t.Error("rounding error shows on a plateau")
	}
}

func TestTickLabelsStateTheirValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		unit := math.Pow10(rapid.IntRange(-12, 12).Draw(t, "power"))
		lo := unit * rapid.Float64Range(-1e4, 1e4).Draw(t, "lo")
		width := unit * rapid.Float64Range(0.01, 10).Draw(t, "width")
		ticks := linear(span{lo, lo + width}).ticks
		if len(ticks) < 3 || len(ticks) > 10 {
			t.Fatalf("%d ticks", len(ticks))
		}
		for _, tick := range ticks {
			said, err := strconv.ParseFloat(strings.ReplaceAll(tick.Label, "−", "-"), 64)
			if err != nil || math.Abs(said-tick.Value) > 1e-5*width {
				t.Fatalf("%v is labelled %q", tick.Value, tick.Label)
			}
		}
	})
}

func TestTenLabelsNeverCollide(t *testing.T) {
	frame := vg.Rectangle{Max: vg.Point{X: 310, Y: 205}}
	rng := rand.New(rand.NewPCG(1, 2))
	for trial := range 100 {
		// Clusters of every size down to a single point, also in the corners.
		spread := []float64{0, 10, 40, 300}[trial%4]
		x, y := float64(rng.IntN(3))*155, float64(rng.IntN(3))*85+17
		labels := make([]label, 10)
		for i := range labels {
			p := vg.Point{X: vg.Length(x + spread*(rng.Float64()-0.5)), Y: vg.Length(y + spread*(rng.Float64()-0.5))}
			labels[i] = label{text: "ANnet(b)-2L", point: nearest(frame, p)}
		}
		place(labels, nil, frame)
		for i, l := range labels {
			if l.box.Size().X <= 0 || distance(frame, l.box.Min) > 0 || distance(frame, l.box.Max) > 0 {
				t.Errorf("trial %d: label %d is at %v, outside the frame", trial, i, l.box)
			}
			for j, other := range labels {
				if j < i && overlap(l.box, other.box) || distance(l.box, other.point) < markRadius {
					t.Errorf("trial %d: label %d covers label or point %d", trial, i, j)
				}
			}
		}
	}
}
