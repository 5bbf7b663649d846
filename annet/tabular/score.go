package tabular

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/data/table"
)

// A Score compares predictions with labels. A measure that the rows or the model cannot give is NaN.
type Score struct {
	Task       table.Task
	Rows       int // that were scored
	Unlabelled int // rows left out for want of a label

	// Classes are the model's, then any that only the scored rows have, which are never predicted.
	Classes []string
	// Confusion counts the rows of each outcome that occurred.
	Confusion map[Outcome]int

	surprise       float64   // −Σ log of the label's probability
	pairs, ordered []float64 // for each class: the pairs of a member and another row, and those where the member scores higher

	squares, magnitudes float64 // of the errors of a regression
	mean, scatter       float64 // of its targets
	targets             tally
}

// An Outcome is a row's label and the prediction for it, as indices into Classes.
type Outcome struct{ Label, Predicted int }

// A ClassScore is how one class fared. Percentages of no rows are NaN.
type ClassScore struct {
	Class                 string
	Rows, Predicted       int
	Precision, Recall, F1 float64 // percent
}

// ByClass returns how each of Classes fared.
func (s *Score) ByClass() []ClassScore {
	scores := make([]ClassScore, len(s.Classes))
	for outcome, rows := range s.Confusion {
		scores[outcome.Label].Rows += rows
		scores[outcome.Predicted].Predicted += rows
	}
	for i, class := range s.Classes {
		c, right := &scores[i], s.Confusion[Outcome{i, i}]
		c.Class, c.Precision, c.Recall, c.F1 = class, percent(right, c.Predicted), percent(right, c.Rows), percent(2*right, c.Rows+c.Predicted)
	}
	return scores
}

// Accuracy is the percentage of rows that a classifier labelled rightly.
func (s *Score) Accuracy() float64 {
	right := 0
	for i := range s.Classes {
		right += s.Confusion[Outcome{i, i}]
	}
	return percent(right, s.Rows)
}

// BalancedAccuracy is the mean of the classes' recalls, in percent.
func (s *Score) BalancedAccuracy() float64 {
	classes := s.ByClass()
	return s.meanOfClasses(func(i int) float64 { return classes[i].Recall })
}

// F1 is the mean of the classes' F1, in percent.
func (s *Score) F1() float64 {
	classes := s.ByClass()
	return s.meanOfClasses(func(i int) float64 { return classes[i].F1 })
}

// AUC is the area under the ROC curve of each class against the rest, averaged over the
// classes. In a cross-validation, a row is ranked only against those of its own fold.
func (s *Score) AUC() float64 {
	return s.meanOfClasses(func(i int) float64 { return s.ordered[i] / s.pairs[i] })
}

// LogLoss is the mean of −ln p, where p is the probability given to a row's label, and at least 2⁻⁵².
func (s *Score) LogLoss() float64 { return s.surprise / float64(s.Rows) }

// RMSE is a regression's root mean squared error.
func (s *Score) RMSE() float64 { return math.Sqrt(s.squares / float64(s.Rows)) }

// MAE is a regression's mean absolute error.
func (s *Score) MAE() float64 { return s.magnitudes / float64(s.Rows) }

// R2 is the share of the targets' variance that a regression explains.
func (s *Score) R2() float64 {
	if s.scatter == 0 {
		return math.NaN()
	}
	return 1 - s.squares/s.scatter
}

// Baseline scores, on the same rows, the best guess that ignores their inputs: their
// mean, or their commonest class, with the classes' shares for probabilities.
func (s *Score) Baseline() *Score {
	b := *s
	b.squares, b.magnitudes, b.surprise = s.scatter, 0, 0
	for _, target := range s.targets.bins {
		b.magnitudes += target.rows * math.Abs(target.value-s.mean)
	}
	b.Confusion, b.ordered = map[Outcome]int{}, floats.ScaleTo(make([]float64, len(s.pairs)), 0.5, s.pairs)
	classes, commonest := s.ByClass(), 0
	for i, c := range classes {
		if c.Rows > classes[commonest].Rows {
			commonest = i
		}
	}
	for i, c := range classes {
		if c.Rows > 0 {
			b.Confusion[Outcome{i, commonest}] = c.Rows
			b.surprise += float64(c.Rows) * math.Log(float64(s.Rows)/float64(c.Rows))
		}
	}
	return &b
}

// meanOfClasses passes over the classes whose measure is NaN.
func (s *Score) meanOfClasses(measure func(class int) float64) float64 {
	values := make([]float64, len(s.Classes))
	for i := range values {
		values[i] = measure(i)
	}
	return stat.Mean(slices.DeleteFunc(values, math.IsNaN), nil)
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }
