package annet

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/kernel"
)

// logisticRows draws labels whose log odds are linear in the inputs.
func logisticRows(rows int, seed uint64, bias float64) (x *mat.Dense, labels []int) {
	inputs, rng := kernel.Random(rows, 6, seed), rand.New(rand.NewPCG(seed, 1))
	for i := range rows {
		odds := bias + floats.Dot(inputs.Row(i), []float64{2, -1.5, 1, 0.5, 0, 0})
		labels = append(labels, above(1/(1+math.Exp(-odds)), rng.Float64()))
	}
	return inputs.Dense(), labels
}

// logisticRegression returns the chance of label 1 for each fresh row, by Newton's method.
func logisticRegression(t *testing.T, x *mat.Dense, labels []int, fresh *mat.Dense) (chances []float64) {
	_, d := x.Dims()
	w := mat.NewVecDense(d+1, nil)
	at := func(x *mat.Dense, i int) (*mat.VecDense, float64) {
		row := mat.NewVecDense(d+1, append(mat.Row(nil, i, x), 1))
		return row, 1 / (1 + math.Exp(-mat.Dot(row, w)))
	}
	for range 10 {
		gradient, hessian := mat.NewVecDense(d+1, nil), mat.NewDense(d+1, d+1, nil)
		for i, label := range labels {
			row, p := at(x, i)
			gradient.AddScaledVec(gradient, float64(label)-p, row)
			hessian.RankOne(hessian, p*(1-p), row, row)
		}
		if err := gradient.SolveVec(hessian, gradient); err != nil {
			t.Fatal(err)
		}
		w.AddVec(w, gradient)
	}
	for i := range fresh.RawMatrix().Rows {
		_, p := at(fresh, i)
		chances = append(chances, p)
	}
	return chances
}

func TestProbabilitiesMatchLogisticRegressionOnItsOwnData(t *testing.T) {
	for _, bias := range []float64{0, -5} {
		x, labels := logisticRows(800, 1, bias)
		fresh, truth := logisticRows(5000, 2, bias)
		p, err := mustClassify(t, x, labels, Config{}).Probabilities(t.Context(), fresh)
		if err != nil {
			t.Fatal(err)
		}
		var ours, theirs float64
		for i, chance := range logisticRegression(t, x, labels, fresh) {
			ours -= math.Log(p.At(i, truth[i])) / 5000
			theirs -= math.Log([]float64{1 - chance, chance}[truth[i]]) / 5000
		}
		if t.Logf("log loss %.4f against %.4f", ours, theirs); ours > theirs+0.012 || math.Abs(mat.Sum(p)-5000) > 1e-8 {
			t.Error("too far behind")
		}
	}
}

func TestBalanceFindsARareClass(t *testing.T) {
	x, labels := logisticRows(800, 1, -6)
	fresh, truth := logisticRows(5000, 2, -6)
	predicted, err := mustClassify(t, x, labels, Config{Balance: true}).Classify(t.Context(), fresh)
	var counts [2][2]float64
	for i, label := range predicted {
		counts[truth[i]][label]++
	}
	for class, row := range counts {
		if recall := row[class] / (row[0] + row[1]); err != nil || !(recall > 0.78) {
			t.Errorf("class %d has a recall of %.2f (%v)", class, recall, err)
		}
	}
}

func TestIntervalsCoverFreshRows(t *testing.T) {
	price := func(x []float64, noise float64) float64 { return math.Exp(x[0] + 0.3*noise) }
	for _, c := range []struct {
		f           func([]float64, float64) float64
		rows, units int
	}{{bent, 600, 600}, {price, 600, 600}, {bent, 3000, 200}} {
		x, y := measured(c.rows, 3, 1, c.f)
		fresh, truth := measured(4000, 3, 2, c.f)
		var file bytes.Buffer
		if err := mustRegress(t, x, y, Config{Hidden: []int{c.units}}).Write(&file); err != nil {
			t.Fatal(err)
		}
		net, err := Read(&file)
		if err != nil {
			t.Fatal(err)
		}
		for _, level := range []float64{0.5, 0.9} {
			lower, upper, err := net.Intervals(t.Context(), fresh, level)
			if err != nil {
				t.Fatal(err)
			}
			covered := 0.0
			for i, v := range truth.RawMatrix().Data {
				if lower.At(i, 0) <= v && v <= upper.At(i, 0) {
					covered += 1. / 4000
				}
			}
			if t.Logf("%.3f covered at level %g", covered, level); math.Abs(covered-level) > 3*math.Sqrt(level*(1-level)/600) {
				t.Errorf("with %v", net.Report().Tuning)
			}
		}
	}
}

func TestWhatCannotBeGivenIsRefused(t *testing.T) {
	ctx := t.Context()
	x, y := measured(20, 3, 1, bent)
	labels := make([]int, 20)
	second := func(_ any, err error) error { return err }
	third := func(_, _ any, err error) error { return err }
	if err := second(mustClassify(t, x, labels, Config{Variant: B}).Probabilities(ctx, x)); !errors.Is(err, ErrNotCalibrated) {
		t.Errorf("probabilities of ANnet(b): %v", err)
	}
	tuned := mustRegress(t, x, y, Config{})
	for name, err := range map[string]error{
		"a level of 1":             third(tuned.Intervals(ctx, x, 1)),
		"a level beyond the rows":  third(tuned.Intervals(ctx, x, 0.99)),
		"a classifier's intervals": third(mustClassify(t, x, labels, Config{}).Intervals(ctx, x, 0.5)),
		"a zero Classifier":        second(new(Classifier).Classify(ctx, x)),
		"a zero Network":           second(new(Network).Predict(ctx, x)),
		"writing a zero one":       new(Classifier).Write(new(bytes.Buffer)),
		"too few groups":           second(Fit(ctx, x, y, Config{Groups: []int{1}})),
		"too few times":            second(FitClassifier(ctx, x, labels, Config{Times: []float64{1}})),
		"a balanced regression":    second(Fit(ctx, x, y, Config{Balance: true})),
	} {
		if err == nil {
			t.Errorf("%s gave no error", name)
		}
	}
}
