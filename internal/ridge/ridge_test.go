package ridge

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
)

func points(n, depth int) kernel.Mat32 {
	return kernel.Convert[float32](kernel.Random(n, depth, 1))
}

// byDefinition works out Laplace units one by one.
func byDefinition(x, centres kernel.Mat32, norm kernel.Norm, g float64) kernel.Mat {
	a, b, h := kernel.Convert[float64](x), kernel.Convert[float64](centres), kernel.New(x.Rows, centres.Rows)
	for i := range h.Rows {
		for j := range h.Cols {
			h.Set(i, j, math.Exp(-g*floats.Distance(a.Row(i), b.Row(j), float64(norm+1))))
		}
	}
	return h
}

func divide(t *testing.T, a, b kernel.Mat) kernel.Mat {
	t.Helper()
	var x mat.Dense
	if err := x.Solve(a.Dense(), b.Dense()); err != nil {
		t.Fatal(err)
	}
	return kernel.FromDense(&x)
}

func mustSolve(t testing.TB, threads int, p interface {
	Solve(kernel.Team) (Fit, error)
}) Fit {
	t.Helper()
	fit, err := p.Solve(kernel.NewTeam(t.Context(), threads))
	if err != nil {
		t.Fatal(err)
	}
	return fit
}

func TestLeavingOutAgainstRefits(t *testing.T) {
	const n, probes, g = 107, 53, 0.4
	x, y := points(n, 5), kernel.Random(n, 2, 2)
	for _, norm := range []kernel.Norm{kernel.L1, kernel.L2} {
		a, want := byDefinition(x, x, norm, g), kernel.New(probes, 2)
		a.AddDiagonal(0.1)
		for i := range probes {
			own, kept := n-probes+i, make([]int, n-1)
			for j := range kept {
				kept[j] = (own + 1 + j) % n
			}
			predicted := mattest.Times(a.RowRange(own, own+1).PickCols(kept), divide(t, a.Pick(kept).PickCols(kept), y.Pick(kept)))
			floats.SubTo(want.Row(i), y.Row(own), predicted.Row(0))
		}
		mattest.EachLevel(t, func(t *testing.T) {
			fit := mustSolve(t, 2, Problem{K: Laplace(x, norm, g), Y: y, Ridge: 0.1, Probes: probes})
			if w, r := mattest.Distance(fit.W, divide(t, a, y)), mattest.Distance(fit.Residuals, want); w > 1e-4 || r > 1e-4 || fit.Double || fit.Refinements > 0 {
				t.Errorf("norm %d: weights off by %g, residuals by %g; %d refinements, double %v", norm, w, r, fit.Refinements, fit.Double)
			}
		})
	}
}

// A smaller gain and ridge make K worse conditioned, until float32 gives way.
func TestHardProblemsAreRefinedOrRedone(t *testing.T) {
	const n = 300
	x, y, refined, redone := points(n, 2), kernel.Random(n, 1, 2), false, false
	for g := 1.0; g > 1e-4; g /= 2 {
		k, a := Laplace(x, kernel.L2, float32(g)), kernel.New(n, n)
		fit := mustSolve(t, 1, Problem{K: k, Y: y, Ridge: g * 1e-3})
		fill(kernel.NewTeam(t.Context(), 1), k, a, 0)
		a.AddDiagonal(g * 1e-3)
		if d := mattest.Distance(mattest.Times(a, fit.W), y); d > 2*tolerance {
			t.Errorf("gain %g: residual %g", g, d)
		}
		refined, redone = refined || fit.Refinements > 0 && !fit.Double, redone || fit.Double
	}
	if !refined || !redone {
		t.Errorf("refined %v, redone %v: want both", refined, redone)
	}
}

func TestSeveralBandsOnAnyThreads(t *testing.T) {
	const n = factor.BandRows + 70
	x, y := points(n, 6), kernel.Random(n, 2, 2)
	p := Problem{K: Laplace(x, kernel.L1, 0.2), Y: y, Ridge: 0.5, Probes: 200}
	one, three := mustSolve(t, 1, p), mustSolve(t, 3, p)
	if !slices.Equal(one.W.Data, three.W.Data) || !slices.Equal(one.Residuals.Data, three.Residuals.Data) {
		t.Error("three threads differ from one")
	}
	got := mattest.Times(byDefinition(x.Every(50), x, kernel.L1, 0.2), one.W)
	got.Add(0.5, one.W.Every(50))
	if d := mattest.Distance(got, y.Every(50)); d > 1e-4 {
		t.Errorf("residual %g", d)
	}
	p.Probes = 60 // in one band
	if few := mustSolve(t, 2, p); !floats.EqualApprox(few.Residuals.Data, one.Residuals.Data[2*140:], 1e-5) {
		t.Error("the residuals depend on the number of probes")
	}
}

func TestFailuresAreErrors(t *testing.T) {
	x, y := points(60, 3), kernel.Random(60, 1, 2)
	ctx, cancel := context.WithCancel(t.Context())
	x.Set(7, 1, float32(math.NaN()))
	p := Problem{K: Laplace(x, kernel.L2, 1), Y: y, Ridge: 1, Probes: 60}
	if _, err := p.Solve(kernel.NewTeam(ctx, 2)); !errors.Is(err, ErrSingular) {
		t.Errorf("a NaN gave %v", err)
	}
	cancel()
	if _, err := p.Solve(kernel.NewTeam(ctx, 2)); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}
