package annet

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
)

// Scaling is a change of units for the inputs, learnt from the training rows.
// Those that work column by column map a constant column to 0.
type Scaling int

const (
	// AsGiven leaves the inputs alone.
	AsGiven Scaling = iota
	// MaxAbs divides them all by the largest magnitude among them.
	MaxAbs
	// UnitRange maps each column to [0, 1].
	UnitRange
	// PlusMinusOne maps each column to [−1, 1].
	PlusMinusOne
	// ZScore gives each column mean 0 and standard deviation 1.
	ZScore
)

// A scaler maps each input x to (x − centre)·gain. Both are nil for AsGiven.
type scaler struct {
	centre, gain []float64
	// mix, unless it is empty, then multiplies the row of them.
	mix kernel.Mat
	// square adds the squared norm of the scaled inputs as one more, for radial units.
	square bool
}

func (s Scaling) learn(x kernel.Mat) scaler {
	if s == AsGiven {
		return scaler{}
	}
	columns := newSpread(x)
	centre, units := columns.low, columns.span
	switch s {
	case MaxAbs:
		largest := max(-floats.Min(columns.low), floats.Max(columns.high))
		centre, units = make([]float64, x.Cols), slices.Repeat([]float64{largest}, x.Cols)
	case PlusMinusOne:
		floats.Scale(0.5, units)
		floats.Add(centre, units)
	case ZScore:
		centre, units = columns.mean, columns.deviation
	}
	return scaler{centre: centre, gain: reciprocals(units)}
}

// reciprocals gives 0 for a unit so small that a permitted input could overflow.
func reciprocals(units []float64) []float64 {
	gains := make([]float64, len(units))
	for j, v := range units {
		if v > 1e-200 {
			gains[j] = 1 / v
		}
	}
	return gains
}

// A spread says where each column of a table lies.
type spread struct{ low, high, span, mean, deviation []float64 }

func newSpread(x kernel.Mat) spread {
	zeros := func() []float64 { return make([]float64, x.Cols) }
	s := spread{slices.Clone(x.Row(0)), slices.Clone(x.Row(0)), zeros(), zeros(), zeros()}
	for i := range x.Rows {
		for j, v := range x.Row(i) {
			s.low[j], s.high[j], s.mean[j] = min(s.low[j], v), max(s.high[j], v), s.mean[j]+v/float64(x.Rows)
		}
	}
	floats.SubTo(s.span, s.high, s.low)
	// In units of the span no square underflows, and a constant column gives exactly 0.
	for i := range x.Rows {
		for j, v := range x.Row(i) {
			if s.span[j] > 0 {
				d := (v - s.mean[j]) / s.span[j]
				s.deviation[j] += d * d
			}
		}
	}
	for j, sum := range s.deviation {
		s.deviation[j] = s.span[j] * math.Sqrt(sum/float64(x.Rows))
	}
	return s
}

// columns is the width of H₀ for so many inputs.
func (s scaler) columns(inputs int) int {
	if s.square {
		return inputs + 2
	}
	return inputs + 1
}

// largestSquare keeps a row far outside the training rows finite.
const largestSquare = 1e200

// augment returns H₀: a column of ones, then the scaled inputs.
func (s scaler) augment(t kernel.Team, x kernel.Mat) kernel.Mat {
	h := kernel.New(x.Rows, s.columns(x.Cols))
	t.Worth(float64(len(h.Data))*float64(30+2*s.mix.Rows)).Chunks(x.Rows, 128, func(lo, hi int) {
		inputs := h.View(lo, 1, hi-lo, x.Cols)
		inputs.Copy(x.RowRange(lo, hi))
		if s.gain != nil {
			for i := range inputs.Rows {
				floats.Sub(inputs.Row(i), s.centre)
				floats.Mul(inputs.Row(i), s.gain)
			}
		}
		if s.mix.Rows > 0 {
			t.Solo().Mul(inputs, 1, inputs.Clone(), s.mix, 0)
		}
		for i := range inputs.Rows {
			h.Set(lo+i, 0, 1)
			if row := inputs.Row(i); s.square {
				h.Set(lo+i, h.Cols-1, min(kernel.Dot(row, row), largestSquare))
			}
		}
	})
	return h
}
