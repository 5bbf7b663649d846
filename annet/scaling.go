package annet

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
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

func (s Scaling) learn(x kernel.Mat) network.Scaler {
	if s == AsGiven {
		return network.Scaler{}
	}
	columns := network.NewSpread(x)
	centre, units := columns.Low, columns.Span
	switch s {
	case MaxAbs:
		largest := max(-floats.Min(columns.Low), floats.Max(columns.High))
		centre, units = make([]float64, x.Cols), slices.Repeat([]float64{largest}, x.Cols)
	case PlusMinusOne:
		floats.Scale(0.5, units)
		floats.Add(centre, units)
	case ZScore:
		centre, units = columns.Mean, columns.Deviation
	}
	return network.Scaler{Centre: centre, Gain: network.Reciprocals(units)}
}
