package ridge

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
)

// wave is a smooth function of x's first two columns, plus noise.
func wave(x kernel.Mat32, noise float64) kernel.Mat {
	y := kernel.Random(x.Rows, 2, 7)
	for i := range y.Rows {
		for k := range y.Cols {
			y.Set(i, k, noise*y.At(i, k)+math.Sin(float64(x.At(i, k))))
		}
	}
	return y
}

func TestFewerAgainstNormalEquations(t *testing.T) {
	for _, c := range []struct {
		rows, units, depth int
		noise, ridge       float64
		double             bool
	}{
		{passRows + 500, 70, 4, 0.3, 0.1, false},
		{1300, stripeRows + 30, 20, 0.3, 0.1, false},
		{2000, 400, 2, 0, 1e-5, true}, // no noise hides float32's rounding
	} {
		const g = 0.125
		x := points(c.rows, c.depth)
		p := Fewer{X: x, Centres: x.RowRange(0, c.units), Norm: kernel.L2, Gain: g, Y: wave(x, c.noise), Ridge: c.ridge, Probes: 9}
		fit, other := mustSolve(t, 1, p), mustSolve(t, 3, p)
		if !slices.Equal(fit.W.Data, other.W.Data) || !slices.Equal(fit.Residuals.Data, other.Residuals.Data) {
			t.Errorf("%v: three threads differ from one", c)
		}

		// The oracle leaves the last row out.
		all, last := byDefinition(x, p.Centres, p.Norm, g), c.rows-1
		h := all.RowRange(0, last)
		normal := kernel.NewTeam(t.Context(), 0).Times(h.T(), h)
		normal.Add(c.ridge, all.RowRange(0, c.units))
		w := divide(t, normal, mattest.Times(h.T(), p.Y.RowRange(0, last)))
		want := floats.SubTo(make([]float64, 2), p.Y.Row(last), mattest.Times(all, w).Row(last))
		if got := fit.Residuals.Row(p.Probes - 1); !floats.EqualApprox(got, want, 1e-3*c.noise+1e-5) || fit.Double != c.double {
			t.Errorf("%v: left-out residuals %v, want %v; double %v", c, got, want, fit.Double)
		}
	}
}

func TestFewerWithEveryRowIsTheWholeProblem(t *testing.T) {
	x := points(200, 6)
	y := wave(x, 0.3)
	mattest.EachLevel(t, func(t *testing.T) {
		whole := mustSolve(t, 2, Problem{K: Laplace(x, kernel.L1, 0.2), Y: y, Ridge: 0.3, Probes: 50})
		fewer := mustSolve(t, 2, Fewer{X: x, Centres: x, Norm: kernel.L1, Gain: 0.2, Y: y, Ridge: 0.3, Probes: 50})
		if w, r := mattest.Distance(fewer.W, whole.W), mattest.Distance(fewer.Residuals, whole.Residuals); w > 1e-3 || r > 1e-3 {
			t.Errorf("weights differ by %g, residuals by %g", w, r)
		}
	})
}
