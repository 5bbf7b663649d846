package annet

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/internal/kernel"
)

// measured draws standard normal rows, and a target that is f of a row and of a standard normal noise.
func measured(rows, cols int, seed uint64, f func(x []float64, noise float64) float64) (x, y *mat.Dense) {
	inputs, targets := kernel.Random(rows, cols, seed), kernel.Random(rows, 1, seed+100)
	for i, noise := range targets.Data {
		targets.Data[i] = f(inputs.Row(i), noise)
	}
	return inputs.Dense(), targets.Dense()
}

func mustRegress(t *testing.T, x, y mat.Matrix, cfg Config) *Network {
	t.Helper()
	net, err := Fit(t.Context(), x, y, cfg)
	if err != nil {
		t.Fatal(err)
	}
	return net
}

func mustClassify(t *testing.T, x mat.Matrix, labels []int, cfg Config) *Classifier {
	t.Helper()
	net, err := FitClassifier(t.Context(), x, labels, cfg)
	if err != nil {
		t.Fatal(err)
	}
	return net
}

func outputsOf(t *testing.T, net *Network, x mat.Matrix) []float64 {
	t.Helper()
	got, err := net.Predict(t.Context(), x)
	if err != nil {
		t.Fatal(err)
	}
	return got.RawMatrix().Data
}

func rmse(t *testing.T, net *Network, x, y *mat.Dense) float64 {
	return floats.Distance(outputsOf(t, net, x), y.RawMatrix().Data, 2) / math.Sqrt(float64(y.RawMatrix().Rows))
}

func bent(x []float64, noise float64) float64 { return 2*x[0] + math.Sin(2*x[1]) + 0.3*noise }

func TestWildValuesDoNoHarm(t *testing.T) {
	fresh, truth := measured(500, 3, 2, bent)
	for name, c := range map[string]struct {
		flaw func(x, y *mat.Dense)
		wild []int
	}{
		"none":    {func(_, _ *mat.Dense) {}, nil},
		"input":   {func(x, _ *mat.Dense) { x.Set(7, 0, 1e8) }, []int{7}},
		"tenfold": {func(_, y *mat.Dense) { y.Set(7, 0, 25) }, []int{7}},
		"targets": {func(_, y *mat.Dense) { y.Set(7, 0, 9999); y.Set(9, 0, -60); y.Set(80, 0, 9999) }, []int{7, 9, 80}},
	} {
		x, y := measured(400, 3, 1, bent)
		c.flaw(x, y)
		net := mustRegress(t, x, y, Config{})
		if e := rmse(t, net, fresh, truth); e > 0.42 || !slices.Equal(net.WildRows(), c.wild) {
			t.Errorf("%s: error %.3f, wild rows %v, with %v", name, e, net.WildRows(), net.Report().Tuning)
		}
	}
}

func TestWildTargetsInTinyTables(t *testing.T) {
	for rows, wild := range map[int][]int{10: {3}, 18: {3}, 30: {3, 5}} {
		x, y := measured(rows, 2, 1, bent)
		for _, i := range wild {
			y.Set(i, 0, 9999)
		}
		if got := mustRegress(t, x, y, Config{}).WildRows(); !slices.Equal(got, wild) {
			t.Errorf("of %d rows, %v were set aside", rows, got)
		}
	}
}

func TestATrendCarriesOnPastAFarRow(t *testing.T) {
	for name, c := range map[string]struct {
		x, y float64
		wild []int
	}{"on the line": {200, 601, nil}, "a slip": {-1e8, 90, []int{7}}} {
		x, y := measured(35, 1, 1, func(x []float64, _ float64) float64 { return 3*x[0] + 1 })
		x.Set(7, 0, c.x)
		y.Set(7, 0, c.y)
		net := mustRegress(t, x, y, Config{})
		if got := outputsOf(t, net, mat.NewDense(2, 1, []float64{0, 300})); !floats.EqualApprox(got, []float64{1, 901}, 1e-3) || !slices.Equal(net.WildRows(), c.wild) {
			t.Errorf("%s: got %v, with the wild rows %v", name, got, net.WildRows())
		}
	}
}

func TestALongTailIsKept(t *testing.T) {
	x, y := measured(120, 2, 1, func(x []float64, noise float64) float64 { return math.Exp(3*x[0] + 0.1*noise) })
	x.Set(7, 0, 4)
	y.Set(7, 0, math.Exp(12))
	net := mustRegress(t, x, y, Config{})
	if got := outputsOf(t, net, mat.NewDense(1, 2, nil))[0]; net.WildRows() != nil || math.Abs(got-1) > 0.25 {
		t.Errorf("got %g, want 1, with the wild rows %v", got, net.WildRows())
	}
}

func TestTwoRowsGiveNoCertainty(t *testing.T) {
	x := mat.NewDense(2, 1, []float64{0, 1})
	if p := outputsOf(t, mustClassify(t, x, []int{0, 1}, Config{}).Network, x)[0]; !(0.5 < p && p < 0.8) {
		t.Errorf("a probability of %g", p)
	}
}

func TestFarTargetsThatTheInputsExplainAreKept(t *testing.T) {
	x, y := measured(400, 3, 1, bent)
	for i := range 400 {
		if x.Set(i, 2, 0); i%40 == 0 {
			x.Set(i, 2, 1)
			y.Set(i, 0, 1000)
		}
	}
	net := mustRegress(t, x, y, Config{})
	if got := outputsOf(t, net, mat.NewDense(1, 3, []float64{0, 0, 1}))[0]; net.WildRows() != nil || math.Abs(got-1000) > 50 {
		t.Errorf("%g, with the wild rows %v", got, net.WildRows())
	}
}

func TestRoundingNoiseIsNoSignal(t *testing.T) {
	x, y := measured(30, 2, 1, func(x []float64, noise float64) float64 { return 3*x[0] + 0.05*noise })
	for i := range 30 {
		x.Set(i, 1, []float64{0.3, math.Nextafter(0.3, 1)}[i%2])
	}
	got := outputsOf(t, mustRegress(t, x, y, Config{}), mat.NewDense(3, 2, []float64{1, 0.3, 1, 0.31, 1, -5}))
	if math.Abs(got[0]-3) > 0.1 || got[1] != got[0] || got[2] != got[0] {
		t.Errorf("got %v, want 3 each time", got)
	}
}

// Unless a row's relatives are left out with it, learning the noise by heart looks perfect.
func TestRelatedRowsDoNotTeachNoise(t *testing.T) {
	rows := slices.Repeat(rand.New(rand.NewPCG(1, 1)).Perm(150), 3)
	for name, c := range map[string]struct {
		jitter float64
		cfg    Config
	}{"copies": {0, Config{}}, "near copies": {0.01, Config{}}, "groups": {0.3, Config{Groups: rows}}} {
		x := kernel.Random(150, 5, 1).Pick(rows)
		x.Add(c.jitter, kernel.Random(len(rows), 5, 4))
		net := mustRegress(t, x.Dense(), kernel.Random(150, 1, 2).Pick(rows).Dense(), c.cfg)
		if sd := stat.StdDev(outputsOf(t, net, kernel.Random(300, 5, 3).Dense()), nil); !(sd < 0.3) {
			t.Errorf("%s: predictions of noise vary by %g, with %v", name, sd, net.Report().Tuning)
		}
	}
}

func TestACopyOfARecurringRowGetsItsTarget(t *testing.T) {
	rows := slices.Repeat(rand.New(rand.NewPCG(1, 1)).Perm(150), 2)
	x, y := kernel.Random(150, 5, 1).Pick(rows).Dense(), kernel.Random(150, 1, 2).Pick(rows).Dense()
	if e := rmse(t, mustRegress(t, x, y, Config{}), x, y); e > 0.01 {
		t.Errorf("off by %g", e)
	}
}

// A random walk is easy to fill in, and hard to carry on. Only the latter says how far off a forecast will be.
func TestTimesGiveTheErrorsOfAForecast(t *testing.T) {
	x, y := kernel.New(400, 1), kernel.Random(400, 1, 1)
	floats.Span(x.Data, 0, 399)
	floats.CumSum(y.Data, y.Data)
	width := func(cfg Config) float64 {
		lower, upper, err := mustRegress(t, x.Dense(), y.Dense(), cfg).Intervals(t.Context(), mat.NewDense(1, 1, []float64{420}), 0.9)
		if err != nil {
			t.Fatal(err)
		}
		return upper.At(0, 0) - lower.At(0, 0)
	}
	if filled, forecast := width(Config{}), width(Config{Times: x.Data}); forecast < 3*filled {
		t.Errorf("intervals of %g with times, and %g without", forecast, filled)
	}
}

func TestPositiveTargetsGetPositivePredictions(t *testing.T) {
	for name, f := range map[string]func(x []float64, noise float64) float64{
		"prices": func(x []float64, noise float64) float64 { return math.Exp(5 + x[0] - x[1] + 0.2*noise) },
		"counts": func(x []float64, noise float64) float64 { return math.Round(max(0, 3+3*x[0]+noise)) },
	} {
		x, y := measured(300, 3, 1, f)
		fresh := kernel.Random(500, 3, 2)
		fresh.Scale(2)
		net := mustRegress(t, x, y, Config{})
		lower, _, err := net.Intervals(t.Context(), fresh.Dense(), 0.9)
		if least := floats.Min(outputsOf(t, net, fresh.Dense())); err != nil || least < 0 || mat.Min(lower) < 0 {
			t.Errorf("%s: as low as %g (%v)", name, least, err)
		}
	}
}

func TestBeyondTheTrainingRows(t *testing.T) {
	far := mat.NewDense(2, 2, []float64{10, 0, -30, 1000})
	x, y := measured(200, 2, 1, func(x []float64, noise float64) float64 { return 5*x[0] + 0.2*noise })
	if got := outputsOf(t, mustRegress(t, x, y, Config{}), far); !floats.EqualApprox(got, []float64{50, -150}, 0.02) {
		t.Errorf("a plain trend gives %v", got)
	}
	x, y = measured(200, 2, 1, func(x []float64, noise float64) float64 { return x[0]*x[0]*x[1] + 0.2*noise })
	if got := outputsOf(t, mustRegress(t, x, y, Config{}), far); floats.Norm(got, math.Inf(1)) > 1.1*mat.Norm(y, math.Inf(1)) {
		t.Errorf("a cubic gives %v", got)
	}
}

func TestATinyTargetLeavesTheErrorsFinite(t *testing.T) {
	for seed := range uint64(20) {
		x, y := measured(20, 1, seed, func(_ []float64, noise float64) float64 { return math.Exp(40 + 3*noise) })
		y.Set(7, 0, 1e-305)
		net := mustRegress(t, x, y, Config{})
		if math.IsInf(floats.Max(net.tuned.Errors.Data), 0) {
			t.Errorf("seed %d: an infinite error, with %v", seed, net.Report().Tuning)
		}
	}
}
