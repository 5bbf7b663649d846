package network

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
)

// A Scaler maps each input x to (x − Centre)·Gain, or to itself if they are nil.
type Scaler struct {
	Centre, Gain []float64
	// Mix, unless it is empty, then multiplies the row of them.
	Mix kernel.Mat
	// Square adds the squared norm of the scaled inputs as one more, for radial units.
	Square bool
}

// Columns is the width of H₀ for so many inputs.
func (s Scaler) Columns(inputs int) int {
	if s.Square {
		return inputs + 2
	}
	return inputs + 1
}

// largestSquare keeps a row far outside the training rows finite.
const largestSquare = 1e200

// Augment returns H₀: a column of ones, then the scaled inputs.
func (s Scaler) Augment(t kernel.Team, x kernel.Mat) kernel.Mat {
	h := kernel.New(x.Rows, s.Columns(x.Cols))
	t.Worth(float64(len(h.Data))*float64(30+2*s.Mix.Rows)).Chunks(x.Rows, 128, func(lo, hi int) {
		inputs := h.View(lo, 1, hi-lo, x.Cols)
		inputs.Copy(x.RowRange(lo, hi))
		if s.Gain != nil {
			for i := range inputs.Rows {
				floats.Sub(inputs.Row(i), s.Centre)
				floats.Mul(inputs.Row(i), s.Gain)
			}
		}
		if s.Mix.Rows > 0 {
			t.Solo().Mul(inputs, 1, inputs.Clone(), s.Mix, 0)
		}
		for i := range inputs.Rows {
			h.Set(lo+i, 0, 1)
			if row := inputs.Row(i); s.Square {
				h.Set(lo+i, h.Cols-1, min(kernel.Dot(row, row), largestSquare))
			}
		}
	})
	return h
}

// Reciprocals gives 0 for a unit so small that a permitted input could overflow.
func Reciprocals(units []float64) []float64 {
	gains := make([]float64, len(units))
	for j, v := range units {
		if v > 1e-200 {
			gains[j] = 1 / v
		}
	}
	return gains
}

// A Spread says where each column of a table lies.
type Spread struct{ Low, High, Span, Mean, Deviation []float64 }

// NewSpread measures the columns of x.
func NewSpread(x kernel.Mat) Spread {
	zeros := func() []float64 { return make([]float64, x.Cols) }
	s := Spread{slices.Clone(x.Row(0)), slices.Clone(x.Row(0)), zeros(), zeros(), zeros()}
	for i := range x.Rows {
		for j, v := range x.Row(i) {
			s.Low[j], s.High[j], s.Mean[j] = min(s.Low[j], v), max(s.High[j], v), s.Mean[j]+v/float64(x.Rows)
		}
	}
	floats.SubTo(s.Span, s.High, s.Low)
	// In units of the span no square underflows, and a constant column gives exactly 0.
	for i := range x.Rows {
		for j, v := range x.Row(i) {
			if s.Span[j] > 0 {
				d := (v - s.Mean[j]) / s.Span[j]
				s.Deviation[j] += d * d
			}
		}
	}
	for j, sum := range s.Deviation {
		s.Deviation[j] = s.Span[j] * math.Sqrt(sum/float64(x.Rows))
	}
	return s
}
