package tabular

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data/table"
)

// lines makes a table whose label depends on a number and a category. Every holes-th size is missing.
func lines(rows, holes int, regression bool) []string {
	rng := rand.New(rand.NewPCG(1, 2))
	text := []string{"size,colour,noise,label"}
	for i := range rows {
		size, colour := 100*rng.Float64(), rng.IntN(3)
		value := size/50 + float64(colour)
		cell, label := fmt.Sprintf("%.2f", size), []string{"low", "mid, or so", "007"}[int(value*0.75)]
		if label = `"` + label + `"`; regression {
			label = fmt.Sprintf("%.4f", value)
		}
		if holes > 0 && i%holes == holes-1 {
			cell = ""
		}
		text = append(text, fmt.Sprintf("%s,%s,%.3f,%s", cell, []string{"red", "green", "blue"}[colour], rng.Float64(), label))
	}
	return text
}

func file(lines []string) io.Reader { return strings.NewReader(strings.Join(lines, "\n") + "\n") }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func read(lines []string) *table.Table { return must(table.Read(file(lines), "t", table.Options{})) }

func open(m *Model, lines []string) *table.Reader {
	return must(table.NewReader(file(lines), "t", m.Schema(), table.Dialect{}))
}

func predict(ctx context.Context, m *Model, r *table.Reader) (labels []string, scores []float64, err error) {
	err = m.Predict(ctx, r, func(p Predictions) error {
		labels, scores = append(labels, p.Labels...), append(scores, p.Scores.RawMatrix().Data...)
		return nil
	})
	return labels, scores, err
}

// The stream, after saving and loading, must agree with one product on the whole matrix.
func TestPredictAfterLoading(t *testing.T) {
	for _, regression := range []bool{false, true} {
		all := lines(30_000, 17, regression)
		fitted := must(Fit(t.Context(), read(all[:200]), annet.Config{Hidden: []int{40}}))
		path := filepath.Join(t.TempDir(), "model.npz")
		if err := fitted.Save(path); err != nil {
			t.Fatal(err)
		}
		loaded := must(Load(path))
		x, _, err := read(all).Encode(fitted.Schema(), nil)
		if err != nil {
			t.Fatal(err)
		}
		want := must(fitted.Network().Predict(t.Context(), x)).RawMatrix().Data
		if _, got, err := predict(t.Context(), loaded, open(loaded, all)); err != nil || !slices.Equal(got, want) {
			t.Errorf("regression %v: the predictions differ (%v)", regression, err)
		}
		s := must(loaded.Score(t.Context(), open(loaded, all)))
		if s.Rows != 30_000 || regression && s.RMSE() > 0.3 || !regression && s.Accuracy() < 85 {
			t.Errorf("regression %v: %d rows, accuracy %g, RMSE %g", regression, s.Rows, s.Accuracy(), s.RMSE())
		}
	}
}

func TestPredictStops(t *testing.T) {
	all := lines(30_000, 0, false)
	m := must(Fit(t.Context(), read(all[:50]), annet.Config{Variant: annet.Linear}))
	if err := m.Predict(t.Context(), open(m, all), func(Predictions) error { return io.ErrClosedPipe }); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("with a failing output: %v", err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := predict(cancelled, m, open(m, all)); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	if _, _, err := predict(t.Context(), m, open(m, append(all, "big,red,1,low"))); err == nil || !strings.Contains(err.Error(), "30002") {
		t.Errorf("with a bad last row: %v", err)
	}
}

func TestScoreByHand(t *testing.T) {
	m := must(Fit(t.Context(), read([]string{"x,y", "0,a", "1,a", "9,b", "10,b"}), annet.Config{Variant: annet.Linear}))
	s := must(m.Score(t.Context(), open(m, []string{"x,y", "0,a", "1,a", "9,a", "9,b", "0,new", "3,"})))
	got := fmt.Sprintf("%.1f %d %.4v", s.Accuracy(), s.Unlabelled, s.ByClass())
	if want := "60.0 1 [{a 0003 0003 66.67 66.67 66.67} {b 0001 0002 50 100 66.67} {new 0001 0000 NaN 0 0}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// A fold must be what a user would get from a file of its training rows alone.
func TestFoldsAreSeparateFits(t *testing.T) {
	fullB := annet.Config{Variant: annet.B, Scaling: annet.MaxAbs}
	for _, c := range []struct {
		lines []string
		cfg   annet.Config
	}{
		{lines(90, 4, false), annet.Config{}},
		{lines(90, 4, true), annet.Config{}},
		{lines(90, 4, false), fullB},
		{append(lines(90, 0, false), "900,red,0.5,low", "50,mauve,0.5,alone"), fullB},
	} {
		whole, last := read(c.lines), 0.0
		watched := c.cfg
		watched.Progress = func(done float64) { last = done }
		v := must(CrossValidate(t.Context(), whole, 5, 2, watched))
		if v.Pooled.Rows != 2*whole.Len() || math.Abs(last-1) > 1e-9 {
			t.Errorf("%d rows pooled, and progress ended at %g", v.Pooled.Rows, last)
		}
		for i, held := range must(Folds(whole, 5, 2, 0)) {
			train, test := slices.Clone(c.lines[:1]), slices.Clone(c.lines[:1])
			for row, line := range c.lines[1:] {
				if slices.Contains(held, row) {
					test = append(test, line)
				} else {
					train = append(train, line)
				}
			}
			c.cfg.Seed = uint64(i) << 32
			m := must(Fit(t.Context(), read(train), c.cfg))
			want := must(m.Score(t.Context(), open(m, test)))
			if got := v.Folds[i]; !maps.Equal(named(got.Score), named(want)) || got.squares != want.squares {
				t.Errorf("%+v, fold %d: got %+v, want %+v", c.cfg, i, got.Score, want)
			}
		}
	}
}

func TestFullBSharesWork(t *testing.T) {
	v := must(CrossValidate(t.Context(), read(lines(6800, 0, false)), 10, 1, annet.Config{Variant: annet.B, Scaling: annet.MaxAbs}))
	alone := slices.DeleteFunc(v.Folds, func(f Fold) bool { return strings.HasPrefix(f.Report.Route, "shared") })
	if len(alone) > 1 { // the fold that holds out the largest size has another scale
		t.Errorf("%d folds shared nothing: %+v", len(alone), alone[0].Report)
	}
}

func named(s *Score) map[[2]string]int {
	counts := make(map[[2]string]int)
	for o, rows := range s.Confusion {
		counts[[2]string{s.Classes[o.Label], s.Classes[o.Predicted]}] = rows
	}
	return counts
}

func TestLoadOfMatrixModel(t *testing.T) {
	c := must(annet.FitClassifier(t.Context(), mat.NewDense(4, 1, []float64{0, 1, 9, 10}), []int{-3, -3, 8, 8}, annet.Config{Variant: annet.Linear}))
	path := filepath.Join(t.TempDir(), "model.npz")
	if err := c.Save(path); err != nil {
		t.Fatal(err)
	}
	m := must(Load(path))
	if labels, _, err := predict(t.Context(), m, open(m, []string{"8", "2"})); err != nil || !slices.Equal(labels, []string{"8", "-3"}) {
		t.Errorf("got %q, %v", labels, err)
	}
}

func TestLoadRefusesMismatchedParts(t *testing.T) {
	dir := t.TempDir()
	parts := func(name string, lines []string) annet.File {
		path := filepath.Join(dir, name)
		if err := must(Fit(t.Context(), read(lines), annet.Config{Variant: annet.Linear})).Save(path); err != nil {
			t.Fatal(err)
		}
		return must(annet.LoadFile(path))
	}
	classes, numbers, narrow := parts("a", lines(60, 0, false)), parts("b", lines(60, 0, true)), parts("c", []string{"x,y", "1,a", "2,b"})
	for name, f := range map[string]annet.File{
		"three targets": {Network: classes.Network},
		"empty table":   {Network: classes.Network, Classes: classes.Classes, Table: []byte("{}")},
		"later field":   {Network: classes.Network, Classes: classes.Classes, Table: append([]byte(`{"group":"x",`), classes.Table[1:]...)},
		"other task":    {Network: classes.Network, Classes: classes.Classes, Table: numbers.Table},
		"other columns": {Network: narrow.Network, Classes: narrow.Classes, Table: classes.Table},
		"other classes": {Network: classes.Network, Classes: []int{0, 1, 3}, Table: classes.Table},
	} {
		path := filepath.Join(dir, "mixed")
		if err := f.Save(path); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path); err == nil {
			t.Errorf("%s: loaded", name)
		}
	}
}
