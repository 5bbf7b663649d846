package annet_test

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
)

func TestSingularValuesAgreeWithGonum(t *testing.T) {
	for _, perArm := range []int{5, 1500} { // fewer rows than units, and more than one block of them
		set := data.Spirals(perArm, 1, 1)
		net, err := annet.FitClassifier(t.Context(), set.X, set.Labels, annet.Config{Variant: annet.A, Hidden: []int{20}})
		if err != nil {
			t.Fatal(err)
		}
		w := net.Weights()[0]
		h := mat.NewDense(len(set.Labels), 20, nil)
		h.Apply(func(i, j int, _ float64) float64 {
			return math.Atan(w.At(0, j) + set.X.At(i, 0)*w.At(1, j) + set.X.At(i, 1)*w.At(2, j))
		}, h)
		var svd mat.SVD
		svd.Factorize(h, mat.SVDNone)
		want := svd.Values(nil)
		got, err := net.SingularValues(t.Context(), set.X)
		if err != nil || len(got) != len(want) {
			t.Fatalf("%d values, want %d: %v", len(got), len(want), err)
		}
		for i := range want {
			if math.Abs(got[i]-want[i]) > 1e-12*want[0] {
				t.Errorf("%d rows: value %d is %g, want %g", 3*perArm, i, got[i], want[i])
			}
		}
	}
}

func TestSingularValuesOfAFullNetworkGiveItsRank(t *testing.T) {
	set, other := data.Spirals(850, 3, 1), data.Spirals(850, 3, 2)
	for layers := 2; layers <= 3; layers++ {
		net, err := annet.FitClassifier(t.Context(), set.X, set.Labels, annet.Config{Variant: annet.B, Layers: layers})
		if err != nil {
			t.Fatal(err)
		}
		values, err := net.SingularValues(t.Context(), set.X)
		r := net.Report()
		if err != nil || len(values) <= r.Rank || values[r.Rank-1] <= r.CutOff || values[r.Rank] > r.CutOff {
			t.Errorf("%d layers: rank %d at %g, but the values are %g: %v", layers, r.Rank, r.CutOff, values, err)
		}
		for _, x := range []mat.Matrix{other.X, set.X.Slice(0, 9, 0, 2)} {
			if _, err := net.SingularValues(t.Context(), x); err == nil || !strings.Contains(err.Error(), "too wide") {
				t.Errorf("%d layers, on other rows: %v", layers, err)
			}
		}
	}
}
