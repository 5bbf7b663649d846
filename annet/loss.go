package annet

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/internal/kernel"
)

// A criterion is the squared error by which tuning judges predictions.
type criterion struct {
	weigh     []float64 // each output's error is multiplied by this
	low, high float64   // predictions are clipped to this range first
}

// newCriterion puts targets in different units on a par. Targets that are all 0
// or 1 stand for classes, where overshooting is no error.
func newCriterion(y kernel.Mat) criterion {
	for i := range y.Rows {
		if slices.ContainsFunc(y.Row(i), func(v float64) bool { return v != 0 && v != 1 }) {
			return criterion{reciprocals(newSpread(y).deviation), math.Inf(-1), math.Inf(1)}
		}
	}
	return criterion{slices.Repeat([]float64{1}, y.Cols), 0, 1}
}

// losses has a squared error for each probe.
type losses []float64

func (c criterion) losses(predicted, y kernel.Mat) losses {
	l := make(losses, y.Rows)
	for i := range l {
		for k, v := range predicted.Row(i) {
			e := (min(max(v, c.low), c.high) - y.At(i, k)) * c.weigh[k]
			l[i] += e * e
		}
	}
	return l
}

// mean is infinite for a fit that failed.
func (l losses) mean() float64 {
	if len(l) == 0 {
		return math.Inf(1)
	}
	return stat.Mean(l, nil)
}

// beats says whether l is below other, on the same probes, by so many standard
// errors, and by enough to matter.
func (l losses) beats(other losses, errors float64) bool {
	const negligible = 1e-5
	if len(l) < 2 || len(l) != len(other) {
		return false
	}
	gain, deviation := stat.MeanStdDev(floats.SubTo(make([]float64, len(l)), other, l), nil)
	return gain > max(negligible, errors*stat.StdErr(deviation, float64(len(l))))
}
