package annet_test

import (
	"errors"
	"math"
	"os"
	"testing"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
)

// The ranks and accuracies are those of LAPACK's dense SVD or eigensolver on
// the whole hidden layer, through NumPy. UCI sets hold out every tenth row.
func TestRealDataAgainstLAPACK(t *testing.T) {
	linear := annet.Config{Variant: annet.Linear}
	full := func(layers int) annet.Config { return annet.Config{Variant: annet.B, Layers: layers} }
	condensed := func(h int) annet.Config { return annet.Config{Variant: annet.B, Hidden: []int{h}} }
	type result struct {
		cfg      annet.Config
		rank     int
		accuracy float64
	}
	for name, results := range map[string][]result{
		"mnist":     {{linear, 713, 86.03}, {condensed(1000), 1000, 94.44}},
		"cifar10":   {{linear, 193, 40.15}, {condensed(1000), 1000, 47.05}},
		"nursery":   {{full(2), 152, 96.759}, {full(3), 45, 92.13}},
		"letter":    {{full(2), 592, 91.5}, {full(3), 39, 64.4}, {condensed(2000), 466, 89.55}},
		"optdigits": {{full(2), 5058, 98.577}, {full(3), 637, 98.577}},
		"pendigits": {{full(2), 875, 99.273}, {full(3), 97, 97.636}, {condensed(2000), 906, 99.364}},
	} {
		t.Run(name, func(t *testing.T) {
			train, test := load(t, name)
			for _, want := range results {
				model, err := annet.FitClassifier(t.Context(), train.X, train.Labels, want.cfg)
				if err != nil {
					t.Fatal(err)
				}
				labels, err := model.Classify(t.Context(), test.X)
				if err != nil {
					t.Fatal(err)
				}
				accuracy := 0.0
				for i, label := range labels {
					if label == test.Labels[i] {
						accuracy += 100 / float64(len(labels))
					}
				}
				if rank := model.Report().Rank; math.Abs(accuracy-want.accuracy) > 0.1 || math.Abs(float64(rank-want.rank)) > 0.01*float64(want.rank) {
					t.Errorf("accuracy %.3f and rank %d, want %+v", accuracy, rank, want)
				}
			}
		})
	}
}

func load(t *testing.T, name string) (train, test *data.Set) {
	t.Helper()
	store := data.Store{Dir: os.Getenv("ANNET_DATA"), Offline: true}
	if store.Dir == "" {
		t.Skip("ANNET_DATA is not set")
	}
	var err error
	if name == "mnist" || name == "cifar10" {
		train, test, err = store.Images(t.Context(), name)
	} else if train, err = store.UCI(t.Context(), name); err == nil {
		var tenth []int
		for i := 0; i < len(train.Labels); i += 10 {
			tenth = append(tenth, i)
		}
		train, test = train.Split(tenth)
	}
	if _, missing := errors.AsType[*data.MissingError](err); missing {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return train, test
}
