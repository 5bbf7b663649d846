package tabular

import (
	"fmt"

	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/data/table"
)

// A Validation is the outcome of a cross-validation.
type Validation struct {
	Folds  []Fold // trial after trial
	Pooled *Score // of all the folds together: each row counts once a trial
}

// A Fold is one fit, and its score on the rows held out from it.
type Fold struct {
	*Score
	Report annet.Report
}

// Accuracy is the mean of the folds' accuracies, in percent, as in the paper's Table 1.
func (v *Validation) Accuracy() float64 {
	accuracies := make([]float64, len(v.Folds))
	for i, fold := range v.Folds {
		accuracies[i] = fold.Accuracy()
	}
	return stat.Mean(accuracies, nil)
}

// RMSE is the root mean squared error over all the held-out rows.
func (v *Validation) RMSE() float64 { return v.Pooled.RMSE() }

// maxHeldOut limits rows × trials, which the lists of held-out rows take memory for.
const maxHeldOut = 100_000_000

// Folds returns the held-out rows of each fold of a repeated k-fold
// cross-validation. Classes are spread evenly over the folds, so that one with
// fewer than k rows is absent from some. Regression's folds are plainly random.
func Folds(t *table.Table, k, trials int, seed uint64) ([][]int, error) {
	switch {
	case t == nil:
		return nil, errNoTable
	case k < 2 || k > t.Len():
		return nil, fmt.Errorf("cannot split %d rows into %d folds", t.Len(), k)
	case trials < 1 || trials > maxHeldOut/t.Len():
		return nil, fmt.Errorf("cannot run %d trials on %d rows: want 1 to %d", trials, t.Len(), maxHeldOut/t.Len())
	case t.Task == table.Regression:
		return data.StratifiedFolds(make([]int, t.Len()), k, trials, seed), nil
	}
	return data.StratifiedFolds(t.Labels, k, trials, seed), nil
}
