package svm

import (
	"context"
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/data"
)

type fitter interface {
	Fit(ctx context.Context, x mat.Matrix, labels []int) (*Model, error)
}

// references are the results of LIBSVM 3.24, with every tenth row held out.
var references = []struct {
	set            string
	settings       fitter
	right, vectors int
}{
	{"nursery", RBF{C: 10, Gamma: 1, Threads: 1}, 1284, 1178},
	{"letter", RBF{C: 10, Gamma: 8, Threads: 1}, 1973, 8627},
	{"optdigits", RBF{C: 10, Gamma: 1, Threads: 1}, 554, 2800},
	{"pendigits", RBF{C: 10, Gamma: 1, Threads: 1}, 1096, 1039},
	{"nursery", Poly{C: 1, Degree: 3, Threads: 1}, 1272, 1105},
	{"letter", Poly{C: 1, Degree: 3, Threads: 1}, 1885, 6523},
	{"optdigits", Poly{C: 1, Degree: 3, Threads: 1}, 554, 850},
	{"pendigits", Poly{C: 1, Degree: 3, Threads: 1}, 1093, 596},
	{"pendigits", Poly{C: 1, Degree: 3, Gamma: 1. / 16, Homogeneous: true, Threads: 1}, 1044, 5865},
}

func everyTenth(tb testing.TB, name string) (train, test *data.Set) {
	tb.Helper()
	set, err := data.Store{Offline: true}.UCI(tb.Context(), name)
	if err != nil {
		tb.Fatal(err)
	}
	var heldOut []int
	for row := 0; row < len(set.Labels); row += 10 {
		heldOut = append(heldOut, row)
	}
	return set.Split(heldOut)
}

func score(tb testing.TB, settings fitter, train, test *data.Set) (m *Model, right int) {
	tb.Helper()
	m, err := settings.Fit(tb.Context(), train.X, train.Labels)
	if err != nil {
		tb.Fatal(err)
	}
	for i, label := range classify(tb, m, test.X) {
		if label == test.Labels[i] {
			right++
		}
	}
	return m, right
}

func classify(tb testing.TB, m *Model, x mat.Matrix) []int {
	tb.Helper()
	labels, err := m.Classify(tb.Context(), x)
	if err != nil {
		tb.Fatal(err)
	}
	return labels
}

func TestAgainstLIBSVM(t *testing.T) {
	for _, want := range references {
		t.Run(fmt.Sprintf("%s/%T", want.set, want.settings), func(t *testing.T) {
			train, test := everyTenth(t, want.set)
			m, right := score(t, want.settings, train, test)
			t.Logf("%d right and %d vectors; LIBSVM has %d and %d", right, m.SupportVectors(), want.right, want.vectors)
			if math.Abs(float64(right-want.right)) > 2 || math.Abs(float64(m.SupportVectors())/float64(want.vectors)-1) > 0.02 {
				t.Error("more than 2 rows or 2% of the vectors apart")
			}
			if m.Warning() != "" {
				t.Error(m.Warning())
			}
		})
	}
}

func BenchmarkFitAndClassify(b *testing.B) {
	for _, c := range references {
		b.Run(fmt.Sprintf("%s/%T", c.set, c.settings), func(b *testing.B) {
			train, test := everyTenth(b, c.set)
			for b.Loop() {
				score(b, c.settings, train, test)
			}
		})
	}
}
