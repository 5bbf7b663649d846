package ridge

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
)

// byQR solves the ridge problem as a taller least-squares one, with gonum.
func byQR(t *rapid.T, h, y kernel.Mat, lambda float64) *mat.Dense {
	a, b := kernel.New(h.Rows+h.Cols, h.Cols), kernel.New(h.Rows+h.Cols, y.Cols)
	a.RowRange(0, h.Rows).Copy(h)
	b.RowRange(0, h.Rows).Copy(y)
	for j := 1; j < h.Cols; j++ {
		a.Set(h.Rows+j, j, math.Sqrt(lambda))
	}
	var w mat.Dense
	if err := w.Solve(a.Dense(), b.Dense()); err != nil {
		t.Fatal(err)
	}
	return &w
}

func TestAgainstRefitting(t *testing.T) {
	team := kernel.NewTeam(t.Context(), 2)
	rapid.Check(t, func(t *rapid.T) {
		m := rapid.SampledFrom([]int{3, 20, 70, blockRows + 5}).Draw(t, "rows")
		n, q := rapid.IntRange(2, 60).Draw(t, "columns"), rapid.IntRange(1, 3).Draw(t, "outputs")
		ridge, seed := rapid.SampledFrom([]float64{1e-3, 1, 100}).Draw(t, "ridge"), rapid.Uint64().Draw(t, "seed")
		h, y, lambda := kernel.Random(m, n, seed), kernel.Random(m, q, seed+1), 0.0
		for i := range m {
			h.Set(i, 0, 0.5)
			y.Set(i, 0, y.At(i, 0)+40)
		}
		copies := rapid.IntRange(1, 2).Draw(t, "copies of row 0")
		copy(h.Row(copies-1), h.Row(0))
		copy(y.Row(copies-1), y.Row(0))
		for j := 1; j < n; j++ {
			lambda += ridge * float64(m) * stat.PopVariance(mat.Col(nil, j, h.Dense()), nil) / float64(n-1)
		}
		probes := []int{m - 1, 0}
		system := New(team, lstsq.Stored(h), y, lstsq.Stored(h.Pick(probes)), y.Pick(probes), func(float64) {})
		system.Copies = []float64{1, float64(copies)}
		got, ok := system.Solve(ridge)
		if !ok || !mat.EqualApprox(got.Weights.Dense(), byQR(t, h, y, lambda), 1e-8) {
			t.Fatalf("wrong weights (solved: %v)", ok)
		}
		for i, probe := range probes {
			var others []int
			for row := range m {
				others = append(others, row)
			}
			others = slices.Delete(others, probe, probe+int(system.Copies[i]))
			for j, predicted := range []kernel.Mat{got.LeftOut, got.LeftOutAtHalf} {
				width := []int{n, (n + 1) / 2}[j]
				var want mat.Dense
				want.Mul(h.View(probe, 0, 1, width).Dense(), byQR(t, h.Pick(others).ColRange(0, width), y.Pick(others), lambda))
				if !mat.EqualApprox(predicted.RowRange(i, i+1).Dense(), &want, 1e-7) {
					t.Fatalf("row %d left out at width %d: got %v, want %v", probe, width, predicted.Row(i), want.RawRowView(0))
				}
			}
		}
	})
}
