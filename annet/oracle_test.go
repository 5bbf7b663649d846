package annet

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/mattest"
	"github.com/annet/annet/internal/memory"
)

// byTheBook is the equations of docs/method.md on whole gonum matrices. It
// returns the outputs on the rows of fresh, and the rank.
func byTheBook(cfg Config, x, y, fresh kernel.Mat) (kernel.Mat, int) {
	ones := func(x kernel.Mat) kernel.Mat {
		h := kernel.New(x.Rows, x.Cols+1)
		floats.AddConst(1, h.Data)
		h.ColRange(1, h.Cols).Copy(x)
		return h
	}
	norm := func(a kernel.Mat) float64 {
		var svd mat.SVD
		svd.Factorize(a.Dense(), mat.SVDNone)
		return svd.Values(nil)[0]
	}
	m, h, g := x.Rows, ones(x), ones(fresh)
	for k := range cfg.layers() - 1 {
		width := cfg.width(k, m)
		r := kernel.New(m, width)
		for i := range m {
			switch size := m / width; {
			case cfg.Variant == A:
				cfg.randomRow(r.Row(i), k, i)
			case i >= size*width:
			case cfg.Condensing == ByStride:
				r.Set(i, i%width, 1)
			default:
				r.Set(i, i/size, 1)
			}
		}
		w := mattest.Times(h.T(), r)
		switch d := cfg.Divisor; {
		case cfg.Variant == Theorem1:
			w, _ = mattest.Pinv(h, r)
		case d == InputNorm, d == PaperDivisor && cfg.Variant == B && cfg.Hidden == nil:
			w.Scale(1 / norm(ones(x)))
		case d == WeightNorm, d == PaperDivisor && cfg.Variant == B:
			w.Scale(1 / norm(w))
		case d == LayerNorm:
			w.Scale(1 / norm(h))
		case d == RowCount:
			w.Scale(1 / float64(m))
		}
		h, g = mattest.Times(h, w), mattest.Times(g, w)
		for _, values := range [][]float64{h.Data, g.Data} {
			for i, v := range values {
				values[i] = [...]float64{Atan: math.Atan(v), Tanh: math.Tanh(v), ReLU: max(0, v)}[cfg.Activation]
			}
		}
	}
	w, rank := mattest.Pinv(h, y)
	return mattest.Times(g, w), rank
}

// wave returns rows in the unit cube, and a smooth function of them.
func wave(rng *rand.Rand, rows, inputs int) (x, y kernel.Mat) {
	x, y = kernel.New(rows, inputs), kernel.New(rows, 2)
	for i := range rows {
		for j := range inputs {
			x.Set(i, j, rng.Float64())
		}
		y.Set(i, 0, math.Sin(3*floats.Sum(x.Row(i))))
		y.Set(i, 1, x.At(i, 0)*x.At(i, inputs-1))
	}
	return x, y
}

func matchesTheBook(t *testing.T, cfg Config, x, y, fresh kernel.Mat) {
	t.Helper()
	net, err := Fit(t.Context(), x.Dense(), y.Dense(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	got, err := net.Predict(t.Context(), fresh.Dense())
	if err != nil {
		t.Fatal(err)
	}
	want, rank := byTheBook(cfg, x, y, fresh)
	// Directions near the cut-off are known only to about 1/rows.
	if d := mattest.Distance(kernel.FromDense(got), want); d > 0.5/float64(max(50, x.Rows)) || net.Report().Rank != rank {
		t.Errorf("%+v: outputs off by %.2g; %+v, want rank %d", cfg, d, net.Report(), rank)
	}
}

func TestEveryVariantAndSetting(t *testing.T) {
	configs := []Config{
		{Variant: Linear},
		{Variant: Theorem1},
		{Variant: Theorem1, Layers: 3},
		{Variant: B, Layers: 5},
		{Variant: A, Hidden: []int{400}},
		{Variant: A, Hidden: []int{20}, Layers: 4, Random: Uniform, Divisor: WeightNorm},
		{Variant: B, Hidden: []int{23}, Condensing: ByStride},
	}
	for d := PaperDivisor; d <= RowCount; d++ {
		configs = append(configs,
			Config{Variant: A, Hidden: []int{30, 15}, Divisor: d, Seed: 4},
			Config{Variant: B, Layers: 3, Divisor: d},
			Config{Variant: B, Hidden: []int{40, 23}, Divisor: d})
	}
	rng := mattest.Rand(1)
	x, y := wave(rng, 170, 4)
	for _, cfg := range configs {
		matchesTheBook(t, cfg, x.RowRange(0, 150), y.RowRange(0, 150), x)
	}
}

func TestUntidyInputs(t *testing.T) {
	spoil := map[string]func(x kernel.Mat){
		"unscaled": func(x kernel.Mat) { x.Scale(30) },
		"centred":  func(x kernel.Mat) { floats.AddConst(-0.5, x.Data) },
		"duplicate rows": func(x kernel.Mat) {
			x.RowRange(0, x.Rows/2).Copy(x.RowRange(x.Rows/2, x.Rows/2*2))
		},
		"zero and constant columns": func(x kernel.Mat) {
			x.ColRange(0, 2).Lines(func(v []float64) { v[0], v[1] = 0, 3 })
		},
	}
	for name, f := range spoil {
		for _, rows := range []int{1, 280} {
			x, y := wave(mattest.Rand(2), rows, 4)
			f(x)
			t.Run(fmt.Sprint(name, ", ", rows), func(t *testing.T) {
				for _, cfg := range []Config{{Variant: Linear}, {Variant: A, Hidden: []int{160}}, {Variant: B}, {Variant: B, Hidden: []int{(rows + 1) / 2}}} {
					matchesTheBook(t, cfg, x, y, x)
				}
			})
		}
	}
}

// Large enough that both hidden layers are compressed.
func TestDeepLowRankNetwork(t *testing.T) {
	x, y := wave(mattest.Rand(3), 850, 3)
	matchesTheBook(t, Config{Variant: B, Layers: 3}, x.RowRange(0, 810), y.RowRange(0, 810), x)
}

// Centred inputs, since the rectifier is linear on positive ones. Its matrix is
// then of full rank, where atan's and tanh's are compressed.
func TestActivations(t *testing.T) {
	x, y := wave(mattest.Rand(5), lstsq.DenseLimit+50, 3)
	floats.AddConst(-0.5, x.Data)
	x.Scale(4)
	for _, f := range []Activation{Tanh, ReLU} {
		for _, cfg := range []Config{
			{Variant: A, Hidden: []int{30, 15}, Divisor: InputNorm}, {Variant: Theorem1},
			{Variant: B}, {Variant: B, Layers: 3}, {Variant: B, Hidden: []int{40, 23}},
		} {
			cfg.Activation = f
			matchesTheBook(t, cfg, x.RowRange(0, 150), y.RowRange(0, 150), x)
		}
		if !testing.Short() {
			matchesTheBook(t, Config{Variant: B, Layers: 3, Activation: f}, x.RowRange(40, x.Rows), y.RowRange(40, x.Rows), x)
		}
	}
	for _, cfg := range []Config{{Variant: B}, {Variant: A, Hidden: []int{9}}} {
		cfg.Layers, cfg.Activation = 30, ReLU
		if _, err := Fit(t.Context(), x.Dense(), y.Dense(), cfg); err == nil || !strings.Contains(err.Error(), "too large") {
			t.Errorf("%+v: %v", cfg, err)
		}
	}
}

// At this size the book is too slow, so the oracle is the route that sees every element.
func TestSampledLastLayer(t *testing.T) {
	x, y := wave(mattest.Rand(4), 2500, 3)
	cfg := Config{Variant: B, Layers: 3}
	net, err := Fit(t.Context(), x.Dense(), y.Dense(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	s := cfg.solver(t.Context(), memory.NewBudget(0))
	h := net.net.LastLayer(x).Rows(s.Team, 0, x.Rows, 1)
	want, err := s.SolveSymmetric(h, y)
	if err != nil {
		t.Fatal(err)
	}
	d, got := mattest.Distance(net.apply(s.Team, x), lstsq.Times(s.Team, h, want.X)), net.Report()
	if d > 0.5/float64(x.Rows) || got.Rank != want.Rank || got.Route != "sampled low rank" {
		t.Errorf("outputs off by %.2g; %+v, want rank %d", d, got, want.Rank)
	}
}

func TestScalings(t *testing.T) {
	x := mattest.Normal(mattest.Rand(4), 50, 3)
	x.ColRange(2, 3).Lines(func(v []float64) { v[0] = -9.1 })
	for scaling, describe := range map[Scaling]func(v []float64) []float64{
		UnitRange:    func(v []float64) []float64 { return []float64{floats.Min(v), floats.Max(v) - 1} },
		PlusMinusOne: func(v []float64) []float64 { return []float64{floats.Min(v) + 1, floats.Max(v) - 1} },
		ZScore:       func(v []float64) []float64 { return []float64{stat.Mean(v, nil), stat.PopStdDev(v, nil) - 1} },
		MaxAbs:       func(v []float64) []float64 { return []float64{v[0] - x.At(0, 0)/9.1} },
	} {
		columns := scaling.learn(x).Augment(kernel.NewTeam(t.Context(), 1), x).T().Clone()
		if errs := describe(columns.Row(1)); floats.Norm(errs, 2) > 1e-14 {
			t.Errorf("scaling %d is off by %v", scaling, errs)
		}
		if scaling != MaxAbs && floats.Norm(columns.Row(3), 2) != 0 {
			t.Errorf("scaling %d maps a constant column to %v", scaling, columns.At(3, 0))
		}
	}
}
