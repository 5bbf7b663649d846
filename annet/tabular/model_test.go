package tabular

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data/table"
)

// visits has three rows for each of 100 people, that far apart, and a label that is the person's luck.
func visits(apart float64) []string {
	rng, text := rand.New(rand.NewPCG(3, 4)), []string{"who,a,b,c,d,label"}
	for who := range 100 {
		centre, label := []float64{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}, rng.IntN(2)
		for range 3 {
			line := strconv.Itoa(who)
			for _, v := range centre {
				line += fmt.Sprint(",", v+apart*rng.NormFloat64())
			}
			text = append(text, fmt.Sprint(line, ",", label))
		}
	}
	return text
}

func TestLuckIsNotLearnt(t *testing.T) {
	for _, c := range []struct {
		apart   float64
		options table.Options
		copies  int
	}{
		{0, table.Options{Ignore: []string{"who"}}, 200},
		{1e-6, table.Options{Ignore: []string{"who"}}, 200},
		{0.1, table.Options{Group: "who"}, 0},
	} {
		rows := must(table.Read(file(visits(c.apart)), "t", c.options))
		for _, cfg := range []annet.Config{{}, {Variant: annet.B, Scaling: annet.MaxAbs}} {
			v := must(CrossValidate(t.Context(), rows, 5, 1, cfg))
			if auc := v.Pooled.AUC(); v.Accuracy() > 65 || !(auc < 0.65) || v.Copies != c.copies {
				t.Errorf("%g apart, %v: accuracy %g, AUC %g, %d copies", c.apart, cfg.Variant, v.Accuracy(), auc, v.Copies)
			}
			// A fit that tuned on one visit to predict another would be sure of itself.
			if loss := v.Pooled.LogLoss(); cfg.Variant == annet.Tuned && !(loss < 0.8) || cfg.Variant == annet.B && !math.IsNaN(loss) {
				t.Errorf("%g apart, %v: log loss %g", c.apart, cfg.Variant, loss)
			}
		}
	}
}

// Between its own points a random walk is easy to predict, and beyond them it is not.
func TestTimeHidesTheFuture(t *testing.T) {
	rng, text, level := rand.New(rand.NewPCG(5, 6)), []string{"day,level"}, 0.0
	for day := range 300 {
		level += rng.NormFloat64()
		text = slices.Insert(text, 1+rng.IntN(len(text)), fmt.Sprint(day, ",", level))
	}
	ordered := must(table.Read(file(text), "t", table.Options{Time: "day"}))
	shuffled, forward := must(CrossValidate(t.Context(), read(text), 5, 1, annet.Config{})), must(CrossValidate(t.Context(), ordered, 5, 1, annet.Config{}))
	if forward.Pooled.Rows != 250 || forward.RMSE() < 2*shuffled.RMSE() {
		t.Errorf("RMSE %g on %d rows in order of time, and %g shuffled", forward.RMSE(), forward.Pooled.Rows, shuffled.RMSE())
	}
	if _, err := Folds(ordered, 5, 2, 0); err == nil {
		t.Error("two trials in order of time")
	}
}

func TestBalanceFindsARareClass(t *testing.T) {
	rng, text := rand.New(rand.NewPCG(7, 8)), []string{"x,y"}
	for i := range 4000 {
		rare := (i % 25) / 24
		text = append(text, fmt.Sprint(rng.NormFloat64()+1.5*float64(rare), ",", rare))
	}
	balanced := func(balance bool) float64 {
		m := must(Fit(t.Context(), read(text[:1001]), annet.Config{Balance: balance}))
		return must(m.Score(t.Context(), open(m, append(text[:1:1], text[1001:]...)))).BalancedAccuracy()
	}
	if plain, weighed := balanced(false), balanced(true); plain > 62 || weighed < 72 { // the best possible is 77.3
		t.Errorf("balanced accuracy %g, and %g with Balance", plain, weighed)
	}
}

func TestAWildTargetIsNamedByItsLine(t *testing.T) {
	text := slices.Insert(lines(200, 0, true), 50, "1,red,0.5,", "50,red,0.5,9999")
	m, v := must(Fit(t.Context(), read(text), annet.Config{})), must(CrossValidate(t.Context(), read(text), 3, 1, annet.Config{}))
	if want := []int{52}; !slices.Equal(m.Wild(), want) || !slices.Equal(v.Wild(), want) {
		t.Errorf("the fit names %v, and the folds %v", m.Wild(), v.Wild())
	}
}

func TestOneRowAfterWritingAndReading(t *testing.T) {
	for _, regression := range []bool{false, true} {
		fitted := must(Fit(t.Context(), read(lines(100, 9, regression)), annet.Config{}))
		var stored bytes.Buffer
		if err := fitted.Write(&stored); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(bytes.NewReader(stored.Bytes()[:stored.Len()/2])); !errors.Is(err, annet.ErrCutShortFile) {
			t.Errorf("half a model: %v", err)
		}
		p := must(must(Read(&stored)).PredictRow(t.Context(), map[string]any{"size": nil, "colour": "blue", "noise": 0.25}))
		labels, scores, err := predict(t.Context(), fitted, open(fitted, []string{"size,colour,noise", ",blue,0.25"}))
		if err != nil || !slices.Equal(p.Labels, labels) || !slices.Equal(p.Scores.RawRowView(0), scores) {
			t.Errorf("got %v %v, want %v %v (%v)", p.Labels, p.Scores, labels, scores, err)
		}
		probabilities, noProbabilities := p.Probabilities()
		lower, upper, noInterval := p.Interval(0.9)
		if regression && (noProbabilities == nil || noInterval != nil || lower[0] >= scores[0] || upper[0] <= scores[0]) ||
			!regression && (noInterval == nil || noProbabilities != nil || math.Abs(floats.Sum(probabilities.RawRowView(0))-1) > 1e-9) {
			t.Errorf("regression %v: probabilities %v (%v), interval %v to %v (%v)", regression, probabilities, noProbabilities, lower, upper, noInterval)
		}
	}
}

func TestOldModelsAreNotCalibrated(t *testing.T) {
	for _, name := range []string{"v1-tuned", "v1-regression"} {
		m := must(Load("testdata/" + name + ".npz"))
		r := must(table.Open("testdata/rows.csv", m.Schema(), table.Dialect{}))
		err := m.Predict(t.Context(), r, func(p Predictions) error {
			_, noProbabilities := p.Probabilities()
			_, _, noInterval := p.Interval(0.9)
			return errors.Join(noProbabilities, noInterval)
		})
		if !errors.Is(err, annet.ErrNotCalibrated) || r.Close() != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// BenchmarkOneRow sets PredictRow beside the bare network, on rows of ten numbers and a category.
func BenchmarkOneRow(b *testing.B) {
	for _, rows := range []int{150, 1000} {
		rng, names := rand.New(rand.NewPCG(1, 2)), strings.Fields("a b c d e f g h i j")
		text, row := []string{strings.Join(names, ",") + ",colour,label"}, map[string]any{}
		for range rows {
			line, norm := "", 0.0
			for _, name := range names {
				v := rng.NormFloat64()
				line, norm, row[name] = fmt.Sprint(line, v, ","), norm+v*v, v
			}
			row["colour"] = []string{"red", "green", "blue"}[rng.IntN(3)]
			text = append(text, fmt.Sprint(line, row["colour"], ",", norm > 9.3))
		}
		m := must(Fit(b.Context(), read(text), annet.Config{}))
		x := mat.NewDense(1, m.schema.Width(), must(m.encoder.Encode(row)))
		b.Run(fmt.Sprint(rows, " rows/network"), func(b *testing.B) {
			for b.Loop() {
				must(m.net.Predict(b.Context(), x))
			}
		})
		b.Run(fmt.Sprint(rows, " rows/values"), func(b *testing.B) {
			for b.Loop() {
				must(m.PredictRow(b.Context(), row))
			}
		})
	}
}
