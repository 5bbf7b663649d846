package cli

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/annet/tabular"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/figure"
)

// panelOf draws a linear network on a square of rows, whose size is 2x + y·slope and whose side is that of x = 0.
func panelOf(t *testing.T, slope float64, label string, ignore ...string) figure.Panel {
	file := "x,y,size,side\n"
	for i := range 100 {
		x, y := float64(i%10)-4.5, float64(i/10)-4.5
		file += fmt.Sprintf("%g,%g,%g,%v\n", x, y, 2*x+slope*y+0.1, map[bool]string{true: "right", false: "left"}[x > 0])
	}
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	rows, err := table.Read(strings.NewReader(file), "t", table.Options{Label: label, Ignore: ignore})
	check(err)
	model, err := tabular.Fit(t.Context(), rows, annet.Config{Variant: annet.Linear})
	check(err)
	r, err := table.NewReader(strings.NewReader(file), "t", model.Schema(), table.Dialect{})
	check(err)
	p := picture{model: model}
	check(p.findInputs())
	check(p.read(r))
	panel, err := p.panel(t.Context(), "")
	check(err)
	return panel
}

func TestPicturesShowTheModel(t *testing.T) {
	near := func(what string, got, want float64) {
		if math.Abs(got-want) > 1e-9 {
			t.Fatalf("%s: %g, want %g", what, got, want)
		}
	}
	regions := panelOf(t, 0, "side", "size").(figure.Regions)
	points := regions.Grid.Points()
	for i, class := range regions.Classes {
		if g, x := regions.Groups[class], points.At(i, 0); x*g.Points[0].X < -1e-9 || len(g.Points) != 50 {
			t.Fatalf("x = %g is in the region of %q, with %d rows", x, g.Label, len(g.Points))
		}
	}
	surface := panelOf(t, 3, "size", "side").(figure.Surface)
	for i, z := range surface.Values {
		near("surface", z, 2*points.At(i, 0)+3*points.At(i, 1)+0.1)
	}
	for i, p := range surface.Samples {
		near("dot", surface.Sampled[i], 2*p.X+3*p.Y+0.1)
	}
	curve := panelOf(t, 0, "size", "side", "y").(figure.Curves)
	for _, p := range append(curve.Series[0].Line, curve.Series[1].Points...) {
		near("curve", p.Y, 2*p.X+0.1)
	}
	for _, s := range panelOf(t, 0, "side", "size", "y").(figure.Curves).Series[1:] {
		if end := s.Line[len(s.Line)-1]; end.Y > 0.5 != (s.Label == "right") || s.Points[0].X > 0 != (s.Label == "right") {
			t.Errorf("the score of %q ends at %v", s.Label, end)
		}
	}
}
