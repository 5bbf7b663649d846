package report

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/annet/annet/experiments/result"
)

// draws returns the accuracy of each seed that a cell tried.
func draws(c result.Cell) []float64 {
	var accuracies []float64
	for _, d := range c.Draws {
		accuracies = append(accuracies, d.Accuracy)
	}
	return accuracies
}

// spread returns the standard deviation over the seeds or the trials' means, if there are two or more.
func spread(c result.Cell) (sd float64, ok bool) {
	means := draws(c)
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

// A contrast is a paired test of two methods.
type contrast struct {
	folds            int
	difference, t, p float64
}

// resampledT is Nadeau and Bengio's corrected resampled t-test, two-sided, on
// the folds that both methods ran. The folds share training rows, so the
// variance of their mean does not shrink as 1/n but as 1/n + test/training rows.
func resampledT(a, b *result.Folds) (c contrast, ok bool) {
	if a == nil || b == nil || a.Partition != b.Partition {
		return c, false
	}
	c.folds = min(len(a.Accuracies), len(b.Accuracies))
	if c.folds < 2 {
		return c, false
	}
	mean, variance := stat.MeanVariance(floats.SubTo(make([]float64, c.folds), a.Accuracies[:c.folds], b.Accuracies[:c.folds]), nil)
	c.difference = mean
	if mean != 0 { // else 0/0, if the methods agree on every fold
		c.t = mean / math.Sqrt(variance*(1/float64(c.folds)+1/float64(a.PerTrial-1)))
	}
	c.p = 2 * distuv.StudentsT{Sigma: 1, Nu: float64(c.folds - 1)}.CDF(-math.Abs(c.t))
	return c, true
}

// holm adjusts p-values so that the chance of any false rejection stays at the level asked for.
func holm(p []float64) []float64 {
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
