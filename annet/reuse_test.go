package annet

import (
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/memo"
)

func TestReusedLayersChangeNoDigit(t *testing.T) {
	set, ctx := waveClasses(900, 2), new(memo.Store).Attach(t.Context())
	hidden := []int{30, 20}
	for _, c := range []struct {
		cfg    Config
		reuses bool
	}{
		{Config{Variant: A, Hidden: hidden}, false},
		{Config{Variant: A, Hidden: hidden, Gain: 0.01}, true},
		{Config{Variant: A, Hidden: hidden, Divisor: WeightNorm, CutOff: 1e4, Threads: 1}, true},
		{Config{Variant: A, Hidden: hidden, Seed: 1}, false},
		{Config{Variant: A, Hidden: hidden, Random: Uniform}, false},
		{Config{Variant: A, Hidden: hidden, Scaling: ZScore}, false},
		{Config{Variant: B, Layers: 3}, false},
		{Config{Variant: B, Layers: 3, CutOff: 1e4}, true},
		{Config{Variant: B, Layers: 3, Gain: 2}, false},
		{Config{Variant: B, Layers: 3, Divisor: RowCount}, false},
	} {
		alone, err := FitClassifier(t.Context(), set.X, set.Labels, c.cfg)
		if err != nil {
			t.Fatal(err)
		}
		got, err := FitClassifier(ctx, set.X, set.Labels, c.cfg)
		if err != nil {
			t.Fatal(err)
		}
		want := alone.Weights()
		for k, w := range got.Weights() {
			if !mat.Equal(w, want[k]) {
				t.Errorf("%+v: W%d differs", c.cfg, k+1)
			}
		}
		if reused := got.Report().Flops < alone.Report().Flops; reused != c.reuses {
			t.Errorf("%+v: reused work: %v", c.cfg, reused)
		}
	}
}
