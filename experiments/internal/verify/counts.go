package verify

import (
	"fmt"
	"math"
	"slices"

	"github.com/annet/annet/experiments/result"
)

// CheckCounts refuses a cell with a wrong count of scored samples, on which its verdict and its tolerance rest.
// It also refuses one that lacks the folds that would bear out its mean.
// The count must be that of the same cell in a known run. If there is none, it must at least be able to give the accuracy.
func CheckCounts(cells, known []result.Cell) error {
	byID := result.Index(known)
	for _, c := range cells {
		same, ok := byID[c.ID]
		switch ok = ok && (c.Scope == result.Quick) == (same.Scope == result.Quick); {
		case ok && c.Scored != same.Scored:
			return fmt.Errorf("cell %q: %d samples scored, but its data have %d", c.ID, c.Scored, same.Scored)
		case ok && c.Folds == nil && same.Folds != nil:
			return fmt.Errorf("cell %q: its folds are missing", c.ID)
		case !ok && c.Measure == result.Accuracy && !attainable(c):
			return fmt.Errorf("cell %q: its accuracy cannot come from %d samples", c.ID, c.Scored)
		}
	}
	return nil
}

// attainable reports whether each fit got a whole number of samples right. Folds differ in size by at most one.
func attainable(c result.Cell) bool {
	accuracies, size := []float64{c.Value}, float64(c.Scored)
	if c.Folds != nil {
		accuracies, size = c.Folds.Accuracies, size/float64(min(c.Fits, c.Folds.PerTrial))
	} else {
		size *= float64(c.Fits)
	}
	whole := func(v float64) bool { return math.Abs(v-math.Round(v)) < 1e-6 }
	return !slices.ContainsFunc(accuracies, func(a float64) bool { return !whole(a*math.Floor(size)/100) && !whole(a*math.Ceil(size)/100) })
}
