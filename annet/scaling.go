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

// A scaler maps x to (x − centre)·gain. Both are nil for AsGiven.
type scaler struct{ centre, gain []float64 }

func (s Scaling) learn(x kernel.Mat) scaler {
	if s == AsGiven {
		return scaler{}
	}
	low, high, mean := slices.Clone(x.Row(0)), slices.Clone(x.Row(0)), make([]float64, x.Cols)
	for i := range x.Rows {
		for j, v := range x.Row(i) {
			low[j], high[j], mean[j] = min(low[j], v), max(high[j], v), mean[j]+v/float64(x.Rows)
		}
	}
	centre, spread := make([]float64, x.Cols), floats.SubTo(make([]float64, x.Cols), high, low)
	switch s {
	case MaxAbs:
		spread = slices.Repeat([]float64{max(-floats.Min(low), floats.Max(high))}, x.Cols)
	case UnitRange:
		centre = low
	case PlusMinusOne:
		floats.Scale(0.5, spread)
		floats.AddTo(centre, low, spread)
	default:
		centre, spread = mean, deviations(x, mean, spread)
	}
	for j, v := range spread {
		spread[j] = 0
		if v > 1e-200 { // so that no permitted input can overflow
			spread[j] = 1 / v
		}
	}
	return scaler{centre, spread}
}

// deviations returns each column's standard deviation, worked out in units of
// its range so that a constant column gives exactly 0.
func deviations(x kernel.Mat, mean, ranges []float64) []float64 {
	sums := make([]float64, x.Cols)
	for i := range x.Rows {
		for j, v := range x.Row(i) {
			if ranges[j] > 0 {
				d := (v - mean[j]) / ranges[j]
				sums[j] += d * d
			}
		}
	}
	for j, sum := range sums {
		sums[j] = ranges[j] * math.Sqrt(sum/float64(x.Rows))
	}
	return sums
}

// augment returns H₀: a column of ones, then the scaled inputs.
func (s scaler) augment(t kernel.Team, x kernel.Mat) kernel.Mat {
	h := kernel.New(x.Rows, x.Cols+1)
	t.Worth(30*float64(len(h.Data))).Chunks(x.Rows, 128, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			h.Set(i, 0, 1)
			row := h.Row(i)[1:]
			copy(row, x.Row(i))
			if s.gain != nil {
				floats.Sub(row, s.centre)
				floats.Mul(row, s.gain)
			}
		}
	})
	return h
}
