package ffnet

import (
	"errors"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/internal/sample"
)

func TestClassifierReturnsTheCallersLabels(t *testing.T) {
	var learner annet.Learner = Config{Hidden: []int{4}, NoSplit: true}
	for _, labels := range [][]int{{-5, -5, 70, 70}, {9, 2, 4, 2}, {3, 3, 3, 3}} {
		model, err := learner.Learn(t.Context(), xorX, labels)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := model.Classify(t.Context(), xorX); err != nil || !slices.Equal(got, labels) {
			t.Errorf("got %v, %v; want %v", got, err, labels)
		}
	}
}

func TestLearnRefuses(t *testing.T) {
	if _, err := (Config{}).Learn(t.Context(), xorX, []int{0, 1}); !errors.As(err, new(*sample.InputError)) {
		t.Errorf("too few labels: got %v", err)
	}
	// The indicators alone would take 8 TB.
	labels := make([]int, 1e6)
	for i := range labels {
		labels[i] = i
	}
	if _, err := (Config{}).Learn(t.Context(), mat.NewDense(len(labels), 1, nil), labels); !errors.As(err, new(*annet.MemoryError)) {
		t.Errorf("a class for each row: got %v", err)
	}
}

func TestThePapersOutOfMemoryCellsFit(t *testing.T) {
	for name, size := range map[string][3]int{"Letter": {18000, 16, 26}, "Optdigits": {5058, 64, 10}, "Pendigits": {9893, 16, 10}} {
		if need := (Config{}).Memory(size[0], size[1], size[2]); need > 1e9 {
			t.Errorf("%s needs %d bytes", name, need)
		}
	}
}

// firstFold returns the training and test rows of one fold of a UCI set.
func firstFold(tb testing.TB, name string) (train, test *data.Set) {
	tb.Helper()
	set, err := data.Store{Offline: true}.UCI(tb.Context(), name)
	if err != nil {
		tb.Fatal(err)
	}
	return set.Split(data.StratifiedFolds(set.Labels, 10, 1, 1)[0])
}

func TestNursery(t *testing.T) {
	train, test := firstFold(t, "nursery")
	model, err := Config{Hidden: []int{20}, Epochs: 60}.Learn(t.Context(), train.X, train.Labels)
	if err != nil {
		t.Fatal(err)
	}
	got, err := model.Classify(t.Context(), test.X)
	if err != nil {
		t.Fatal(err)
	}
	right := 0
	for i, label := range got {
		if label == test.Labels[i] {
			right++
		}
	}
	if 100*right < 95*len(got) {
		t.Errorf("%d of %d are right", right, len(got))
	}
}

// BenchmarkEpoch times the first epochs of the paper's network on one thread.
func BenchmarkEpoch(b *testing.B) {
	for _, name := range []string{"nursery", "letter", "optdigits", "pendigits"} {
		b.Run(name, func(b *testing.B) {
			train, _ := firstFold(b, name)
			const epochs = 5
			for b.Loop() {
				if _, err := (Config{Epochs: epochs, Threads: 1}).Learn(b.Context(), train.X, train.Labels); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*epochs), "s/epoch")
		})
	}
}
