package annet

import (
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/network"
	"github.com/annet/annet/internal/sample"
)

// ErrNotCalibrated is the error of asking for probabilities or intervals from a network that is not Calibrated.
var ErrNotCalibrated = errors.New("this model has no probabilities or intervals: only a tuned network fitted by this version of ANnet has them")

// Calibrated says that a classifier's outputs are probabilities, and that a regression has Intervals.
// It is false for the paper's variants, and for any network from a file of version 1.
func (n *Network) Calibrated() bool { return n != nil && n.tuned != nil }

// Intervals returns, for each row of x and each output, a range that holds the target with the chance level, such as 0.9.
// That is true on average over rows like the training rows, whose left-out errors set the width.
func (n *Network) Intervals(ctx context.Context, x mat.Matrix, level float64) (lower, upper *mat.Dense, err error) {
	predicted, err := n.Predict(ctx, x)
	if err != nil {
		return nil, nil, err
	}
	return n.IntervalsOf(predicted, level)
}

// IntervalsOf is Intervals, given what Predict returned.
func (n *Network) IntervalsOf(predicted *mat.Dense, level float64) (lower, upper *mat.Dense, err error) {
	switch {
	case !n.Calibrated():
		return nil, nil, ErrNotCalibrated
	case n.tuned.Link == network.Softmax:
		return nil, nil, errors.New("a classifier has probabilities, not intervals")
	case !(0 < level && level < 1):
		return nil, nil, fmt.Errorf("an interval's level is %g, not between 0 and 1", level)
	}
	// A new error is as likely to take any place among the known ones as any other.
	known := n.tuned.Errors.Cols
	rank := max(0, int(math.Ceil(level*float64(known+1)-1e-9))-1)
	if rank >= known {
		return nil, nil, fmt.Errorf("the model was judged on %d rows, too few for an interval of level %g", known, level)
	}
	outputs, err := sample.Matrix("predicted", predicted)
	if err != nil {
		return nil, nil, err
	} else if outputs.Cols != len(n.tuned.Bias) {
		return nil, nil, sample.Misshapen("predicted", "has %d columns, but the model has %d outputs", outputs.Cols, len(n.tuned.Bias))
	}
	lower, upper = outputs.Dense(), outputs.Dense()
	for i := range outputs.Rows {
		for k, v := range outputs.Row(i) {
			lower.RawRowView(i)[k], upper.RawRowView(i)[k] = n.tuned.Interval(k, rank, v)
		}
	}
	return lower, upper, nil
}
