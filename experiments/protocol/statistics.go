package protocol

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/annet/annet/experiments/result"
)

// Spread returns the standard deviation over the seeds or the trials' means, if there are two or more.
func Spread(c result.Cell) (sd float64, ok bool) {
	var means []float64
	for _, d := range c.Draws {
		means = append(means, d.Accuracy)
	}
	if c.Folds != nil {
		for trial := range slices.Chunk(c.Folds.Accuracies, c.Folds.PerTrial) {
			if len(trial) == c.Folds.PerTrial {
				means = append(means, stat.Mean(trial, nil))
			}
		}
	}
	if len(means) < 2 {
		return 0, false
	}
	return stat.StdDev(means, nil), true
}

// A Contrast is a paired test of two methods.
type Contrast struct {
	Folds      int     // that both ran
	Difference float64 // in points of accuracy: the first method's less the second's
	T, P       float64
}

// Paired is Nadeau and Bengio's corrected resampled t-test, two-sided, on
// the folds that both methods ran. The folds share training rows, so the
// variance of their mean does not shrink as 1/n but as 1/n + test/training rows.
// It is not ok unless the cells held out the same rows.
func Paired(first, second result.Cell) (c Contrast, ok bool) {
	a, b := first.Folds, second.Folds
	if a == nil || b == nil || a.Partition != b.Partition {
		return c, false
	}
	c.Folds = min(len(a.Accuracies), len(b.Accuracies))
	if c.Folds < 2 {
		return c, false
	}
	mean, variance := stat.MeanVariance(floats.SubTo(make([]float64, c.Folds), a.Accuracies[:c.Folds], b.Accuracies[:c.Folds]), nil)
	c.Difference = mean
	if mean != 0 { // else 0/0, if the methods agree on every fold
		c.T = mean / math.Sqrt(variance*(1/float64(c.Folds)+1/float64(a.PerTrial-1)))
	}
	c.P = 2 * distuv.StudentsT{Sigma: 1, Nu: float64(c.Folds - 1)}.CDF(-math.Abs(c.T))
	return c, true
}

// Holm adjusts p-values so that the chance of any false rejection stays at the level asked for.
func Holm(p []float64) []float64 {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	adjusted, floor := make([]float64, len(p)), 0.0
	for rank, i := range order {
		floor = max(floor, min(1, float64(len(p)-rank)*p[i]))
		adjusted[i] = floor
	}
	return adjusted
}
