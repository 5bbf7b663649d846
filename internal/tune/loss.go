package tune

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
)

// A criterion is the squared error by which tuning judges predictions.
type criterion struct {
	weigh   []float64 // puts outputs in different units on a par
	classes bool      // each row of the targets is a 1 among 0s
}

func newCriterion(y kernel.Mat) criterion {
	for i := range y.Rows {
		if row := y.Row(i); y.Cols < 2 || floats.Max(row) != 1 || floats.Norm(row, 1) != 1 {
			return criterion{weigh: network.Reciprocals(network.NewSpread(y).Deviation)}
		}
	}
	return criterion{slices.Repeat([]float64{1}, y.Cols), true}
}

// losses has a squared error for each probe.
type losses []float64

func (c criterion) losses(predicted, y kernel.Mat) losses {
	if c.classes {
		return scoreLosses(predicted, y)
	}
	l := make(losses, y.Rows)
	for i := range l {
		for k, v := range predicted.Row(i) {
			e := (v - y.At(i, k)) * c.weigh[k]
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
