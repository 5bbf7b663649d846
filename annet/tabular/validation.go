package tabular

import (
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/annet"
)

// A Validation is the outcome of a cross-validation.
type Validation struct {
	Folds  []Fold // trial after trial
	Pooled *Score // of all the folds together: each row counts once a trial
	Copies int    // rows that were held out with an earlier row that they repeat
}

// A Fold is one fit, and its score on the rows held out from it.
type Fold struct {
	*Score
	Report annet.Report
	Wild   []int // as [Model.Wild]
}

// Accuracy is the mean of the folds' accuracies, in percent, as in the paper's Table 1.
func (v *Validation) Accuracy() float64 {
	accuracies := make([]float64, len(v.Folds))
	for i, fold := range v.Folds {
		accuracies[i] = fold.Accuracy()
	}
	return stat.Mean(accuracies, nil)
}

// Wild lists the lines that at least half of the fits set aside.
func (v *Validation) Wild() []int {
	fits := map[int]int{}
	for _, fold := range v.Folds {
		for _, line := range fold.Wild {
			fits[line]++
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(fits)), func(line int) bool { return 2*fits[line] < len(v.Folds) })
}

// RMSE is the root mean squared error over all the held-out rows.
func (v *Validation) RMSE() float64 { return v.Pooled.RMSE() }
