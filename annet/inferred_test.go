package annet

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/mattest"
)

// clouds returns overlapping classes, each around a corner of its own.
func clouds(rows, inputs, classes int) (*mat.Dense, []int) {
	rng := rand.New(rand.NewPCG(11, 0))
	x, labels := mat.NewDense(rows, inputs, nil), make([]int, rows)
	for i := range labels {
		labels[i] = rng.IntN(classes)
		for j := range inputs {
			x.Set(i, j, rng.NormFloat64()/4)
		}
		x.Set(i, labels[i], x.At(i, labels[i])+0.5)
	}
	return x, labels
}

// inferredByTheBook is W₁ … Wₙ as docs/method.md writes them, with every Rₖ whole.
func inferredByTheBook(cfg Config, x *mat.Dense, labels []int, classes int) []*mat.Dense {
	m, d := x.Dims()
	h, y := mat.NewDense(m, d+1, nil), mat.NewDense(m, classes, nil)
	for i, label := range labels {
		h.SetRow(i, append([]float64{1}, x.RawRowView(i)...))
		y.Set(i, label, 1)
	}
	times := func(a, b mat.Matrix) *mat.Dense {
		var c mat.Dense
		c.Mul(a, b)
		return &c
	}
	var weights []*mat.Dense
	r := y
	for k, width := range cfg.Hidden {
		random := mat.NewDense(r.RawMatrix().Cols, width, nil)
		for i := range r.RawMatrix().Cols {
			cfg.randomRow(random.RawRowView(i), k, i)
		}
		r = times(r, random)
		w := times(h.T(), r)
		if k == 0 {
			var svd mat.SVD
			svd.Factorize(h, mat.SVDNone)
			w.Scale(1/svd.Values(nil)[0], w)
		}
		h = times(h, w)
		h.Apply(func(_, _ int, v float64) float64 { return math.Atan(v) }, h)
		weights = append(weights, w)
	}
	output, _ := mattest.Pinv(kernel.FromDense(h), kernel.FromDense(y))
	return append(weights, output.Dense())
}

func TestInferredAFollowsItsEquations(t *testing.T) {
	x, labels := clouds(passRows+200, 6, 4)
	for _, hidden := range [][]int{{1}, {30}, {16, 8}, {12, 9, 5}} {
		cfg := Config{Variant: InferredA, Hidden: hidden, Seed: 3}
		net, err := FitClassifier(t.Context(), x, labels, cfg)
		if err != nil {
			t.Fatal(err)
		}
		got, want := net.Weights(), inferredByTheBook(cfg, x, labels, 4)
		for k := range want {
			tolerance := 1e-10
			if k == len(hidden) { // the pseudoinverse magnifies rounding
				tolerance = 1e-4
			}
			if d := mattest.Distance(kernel.FromDense(got[k]), kernel.FromDense(want[k])); !(d <= tolerance) {
				t.Errorf("widths %v: W%d is off by %.2g", hidden, k+1, d)
			}
		}
	}
}

// Y is in the hidden weights, so a held-out label has more ways to leak than in any other variant.
func TestInferredAIgnoresHeldOutLabels(t *testing.T) {
	const rows, known = 600, 300
	x, labels := clouds(rows, 6, 4)
	held, wrong := make([]int, rows-known), slices.Clone(labels)
	for i := range held {
		held[i] = known + i
		wrong[known+i]++ // which also makes a fifth class
	}
	for _, hidden := range [][]int{{40}, {40, 20}} {
		cfg := Config{Variant: InferredA, Hidden: hidden, Seed: 5}
		alone, err := FitClassifier(t.Context(), x.Slice(0, known, 0, 6), labels[:known], cfg)
		if err != nil {
			t.Fatal(err)
		}
		want, err := alone.Classify(t.Context(), x.Slice(known, rows, 0, 6))
		if err != nil {
			t.Fatal(err)
		}
		for _, labels := range [][]int{labels, wrong} {
			folds, err := CrossValidate(t.Context(), x, labels, [][]int{held}, cfg)
			if err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(folds[0].Predicted, want) {
				t.Errorf("widths %v: the fold differs from a fit that never saw the held-out rows", hidden)
			}
		}
	}
}

func TestDeepInferredAStaysFinite(t *testing.T) {
	cfg := Config{Variant: InferredA, Hidden: []int{12}}
	l := cfg.inferredLayer(kernel.NewTeam(t.Context(), 1), lstsq.Stored(kernel.Identity(2, 1)), kernel.Identity(2, 1), maxLayers-2)
	if size := l.Weights.SumSquares(); !(size > 0 && size < math.MaxFloat64) {
		t.Errorf("the last weights' sum of squares is %g", size)
	}
}
