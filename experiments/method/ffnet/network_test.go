package ffnet

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/sample"
)

var (
	xorX = mat.NewDense(4, 2, []float64{0, 0, 1, 1, 1, 0, 0, 1})
	xorY = mat.NewDense(4, 1, []float64{0, 0, 1, 1})
)

func fitted(t *testing.T, x, y mat.Matrix, cfg Config) (*Network, *mat.Dense) {
	t.Helper()
	n, err := Fit(t.Context(), x, y, cfg)
	if err != nil {
		t.Fatal(err)
	}
	out, err := n.Predict(t.Context(), x)
	if err != nil {
		t.Fatal(err)
	}
	return n, out
}

// noisy returns a smooth function of normal inputs, plus noise.
func noisy(rows, inputs int) (x, y *mat.Dense) {
	rng := mattest.Rand(1)
	x, y = mattest.Normal(rng, rows, inputs).Dense(), mat.NewDense(rows, 1, nil)
	for i := range rows {
		y.Set(i, 0, math.Sin(x.At(i, 0))+0.3*rng.NormFloat64())
	}
	return x, y
}

func TestXOR(t *testing.T) {
	for _, hidden := range [][]int{{4}, {4, 4, 4, 4}} {
		cfg := Config{Hidden: hidden, Units: Atan, NoSplit: true}
		n, out := fitted(t, xorX, xorY, cfg)
		if r := n.Report(); !mat.EqualApprox(out, xorY, 1e-4) || r.Stop != SmallGradient || r.TrainingRows != 4 || n.Warning() != "" {
			t.Errorf("%v without the split: %+v, outputs %v", hidden, r, out.RawMatrix().Data)
		}
		cfg.NoSplit = false
		if n, _ = fitted(t, xorX, xorY, cfg); n.Report().TrainingRows != 2 {
			t.Errorf("%v with the split: %+v", hidden, n.Report())
		}
	}
}

func TestValidationKeepsTheBestWeights(t *testing.T) {
	x, y := noisy(60, 2)
	cfg := Config{Hidden: []int{20}}
	n, out := fitted(t, x, y, cfg)
	r := n.Report()
	if r.Stop != Validation || r.BestEpoch == 0 || r.Epochs != r.BestEpoch+6 {
		t.Fatalf("got %+v", r)
	}
	cfg.Epochs = r.BestEpoch
	cut, want := fitted(t, x, y, cfg)
	if !mat.Equal(out, want) || cut.Report().MSE != r.MSE {
		t.Error("the weights are not those of the best epoch")
	}
	if cut.Report().Stop != EpochLimit || cut.Report().Epochs != cfg.Epochs || cut.Warning() == "" {
		t.Errorf("at the limit: %+v, warning %q", cut.Report(), cut.Warning())
	}
}

// At this scale rounding alone keeps the gradient above its threshold.
func TestDampingLimit(t *testing.T) {
	x := mat.NewDense(4, 1, []float64{0, 0, 1, 1})
	y := mat.NewDense(4, 1, []float64{1e7, 2.3e7, 5.1e7, 7e7})
	n, out := fitted(t, x, y, Config{Hidden: []int{2}, NoSplit: true})
	means := mat.NewDense(4, 1, []float64{1.65e7, 1.65e7, 6.05e7, 6.05e7})
	if n.Report().Stop != DampingLimit || !mat.EqualApprox(out, means, 1e-6) {
		t.Errorf("got %+v, outputs %v", n.Report(), out.RawMatrix().Data)
	}
}

func TestInputsLoseTheirUnitsAndConstants(t *testing.T) {
	x, y := noisy(50, 2)
	other := mat.NewDense(50, 3, nil)
	for i := range 50 {
		other.SetRow(i, []float64{1000*x.At(i, 0) - 7, 42, x.At(i, 1) / 1000})
	}
	cfg := Config{Hidden: []int{3}, Epochs: 5}
	_, want := fitted(t, x, y, cfg)
	if _, got := fitted(t, other, y, cfg); !mat.EqualApprox(got, want, 1e-8) {
		t.Error("the outputs changed")
	}
}

func TestConstantData(t *testing.T) {
	same := mat.NewDense(4, 1, []float64{3, 3, 3, 3})
	cfg := Config{Hidden: []int{2}, NoSplit: true}
	if n, out := fitted(t, xorX, same, cfg); n.Report().Stop != ZeroError || !mat.Equal(out, same) {
		t.Errorf("constant target: %+v, outputs %v", n.Report(), out.RawMatrix().Data)
	}
	if _, out := fitted(t, same, xorY, cfg); math.Abs(out.At(0, 0)-0.5) > 1e-6 {
		t.Errorf("constant input: got %g, want the mean", out.At(0, 0))
	}
}

func TestSeedAloneFixesTheDigits(t *testing.T) {
	x, y := noisy(900, 6)
	for _, hidden := range [][]int{{40}, {12, 12}} {
		_, want := fitted(t, x, y, Config{Hidden: hidden, Epochs: 3, Threads: 1})
		_, got := fitted(t, x, y, Config{Hidden: hidden, Epochs: 3, Threads: 3})
		_, other := fitted(t, x, y, Config{Hidden: hidden, Epochs: 3, Seed: 1})
		if !mat.Equal(got, want) || mat.Equal(other, want) {
			t.Errorf("%v: the threads matter, or the seed does not", hidden)
		}
	}
}

func TestDivide(t *testing.T) {
	for rows, want := range map[int][2]int{1: {1, 0}, 3: {3, 0}, 4: {2, 1}, 10: {6, 2}, 100: {70, 15}} {
		training, validation := divide(mattest.Rand(1), rows, true)
		distinct := slices.Compact(slices.Sorted(slices.Values(slices.Concat(training, validation))))
		if [2]int{len(training), len(validation)} != want || len(distinct) != want[0]+want[1] {
			t.Errorf("%d rows: training %v, validation %v", rows, training, validation)
		}
	}
}

func TestNguyenWidrow(t *testing.T) {
	layer := start(mattest.Rand(1), []int{2, 9, 1}).layers[0]
	const length = 1.4 * 3 // the square root of 9
	for j := range 9 {
		w := layer.Row(j)
		expectClose(t, "a unit's length and bias", []float64{math.Hypot(w[0], w[1]), w[2] * math.Copysign(1, w[0])},
			[]float64{length, length * float64(j-4) / 4}, 1e-14)
	}
}

// Whatever the shapes, the error never rises, and the report gives its value.
func TestReportedErrorIsThatOfPredict(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		size := func(name string, most int) int { return rapid.IntRange(1, most).Draw(r, name) }
		rows, rng := size("rows", 12), mattest.Rand(uint64(size("seed", 1000)))
		x, y := mattest.Normal(rng, rows, size("inputs", 4)).Dense(), mattest.Normal(rng, rows, size("outputs", 3))
		cfg := Config{Hidden: rapid.SliceOfN(rapid.IntRange(1, 4), 1, 3).Draw(r, "hidden"), NoSplit: true, Epochs: 1}
		first, _ := fitted(t, x, y.Dense(), cfg)
		cfg.Epochs = 4
		n, out := fitted(t, x, y.Dense(), cfg)
		y.Add(-1, kernel.FromDense(out))
		mse := y.SumSquares() / float64(len(y.Data))
		if !(math.Abs(mse-n.Report().MSE) <= 1e-12 && n.Report().MSE <= first.Report().MSE) {
			r.Fatalf("error %g, reported %g, after one epoch %g", mse, n.Report().MSE, first.Report().MSE)
		}
	})
}

func TestMemoryCoversWhatIsHeld(t *testing.T) {
	heap := func() uint64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the kernel's pool
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	for i, hidden := range [][]int{{50, 20}, {100}} {
		cfg := Config{Hidden: hidden}
		p, before := newProblem(cfg, 3000, 30, 4, true), heap()
		s := p.systems(p.backprop())[i]
		if held, need := heap()-before, cfg.Memory(3000, 30, 4); held > need || need > 2*held {
			t.Errorf("%T holds %d bytes, but %d were foreseen", s, held, need)
		}
		runtime.KeepAlive(s)
	}
}

func TestRefusals(t *testing.T) {
	for want, cfg := range map[string]Config{"widths": {Hidden: []int{3, 0}}, "Units": {Units: 7}, "Epochs": {Epochs: -1}} {
		if _, err := Fit(t.Context(), xorX, xorY, cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v", cfg, err)
		}
	}
	for _, cfg := range []Config{{MaxMemory: 1000}, {Hidden: []int{math.MaxInt}}, {Hidden: []int{math.MaxInt, 2}}} {
		if _, err := Fit(t.Context(), xorX, xorY, cfg); !errors.As(err, new(*memory.Error)) {
			t.Errorf("%+v: got %v", cfg, err)
		}
	}
	nan := mat.NewDense(4, 1, []float64{0, math.NaN(), 0, 0})
	for i, xy := range [][2]mat.Matrix{{nil, xorY}, {xorX, nil}, {nan, xorY}, {xorX, nan}, {xorX, xorY.T()}} {
		if _, err := Fit(t.Context(), xy[0], xy[1], Config{}); !errors.As(err, new(*sample.InputError)) {
			t.Errorf("case %d: got %v", i, err)
		}
	}
	n, _ := fitted(t, xorX, xorY, Config{Hidden: []int{2}})
	if _, err := n.Predict(t.Context(), xorY); !errors.As(err, new(*sample.InputError)) {
		t.Errorf("too few columns: got %v", err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Fit(ended, xorX, xorY, Config{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled Fit: got %v", err)
	}
	if _, err := n.Predict(ended, xorX); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled Predict: got %v", err)
	}
}
