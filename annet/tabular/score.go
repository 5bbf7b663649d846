package tabular

import (
	"math"

	"github.com/annet/annet/data/table"
)

// A Score compares predictions with labels.
type Score struct {
	Task       table.Task
	Rows       int // that were scored
	Unlabelled int // rows left out for want of a label

	// Classes are the model's, then any that only the scored rows have, which are never predicted.
	Classes []string
	// Confusion counts the rows of each outcome that occurred.
	Confusion map[Outcome]int

	squares, magnitudes float64 // of the errors of a regression
}

// An Outcome is a row's label and the prediction for it, as indices into Classes.
type Outcome struct{ Label, Predicted int }

// A ClassScore is how one class fared. Percentages of no rows are NaN.
type ClassScore struct {
	Class             string
	Rows, Predicted   int
	Precision, Recall float64 // percent
}

func newScore(task table.Task) *Score { return &Score{Task: task, Confusion: make(map[Outcome]int)} }

func (s *Score) addLabels(labels, predicted []int) {
	for i, label := range labels {
		if label < 0 {
			s.Unlabelled++
			continue
		}
		s.Rows++
		s.Confusion[Outcome{label, predicted[i]}]++
	}
}

func (s *Score) addValues(targets, predicted []float64) {
	for i, y := range targets {
		if math.IsNaN(y) {
			s.Unlabelled++
			continue
		}
		e := predicted[i] - y
		s.Rows, s.squares, s.magnitudes = s.Rows+1, s.squares+e*e, s.magnitudes+math.Abs(e)
	}
}

func (s *Score) add(other *Score) {
	s.Rows, s.squares, s.magnitudes = s.Rows+other.Rows, s.squares+other.squares, s.magnitudes+other.magnitudes
	for outcome, rows := range other.Confusion {
		s.Confusion[outcome] += rows
	}
}

// Accuracy is the percentage of rows that a classifier labelled rightly.
func (s *Score) Accuracy() float64 {
	right := 0
	for outcome, rows := range s.Confusion {
		if outcome.Label == outcome.Predicted {
			right += rows
		}
	}
	return percent(right, s.Rows)
}

// RMSE is a regression's root mean squared error.
func (s *Score) RMSE() float64 { return math.Sqrt(s.squares / float64(s.Rows)) }

// MAE is a regression's mean absolute error.
func (s *Score) MAE() float64 { return s.magnitudes / float64(s.Rows) }

// ByClass returns the precision and recall of each of Classes.
func (s *Score) ByClass() []ClassScore {
	scores := make([]ClassScore, len(s.Classes))
	for outcome, rows := range s.Confusion {
		scores[outcome.Label].Rows += rows
		scores[outcome.Predicted].Predicted += rows
	}
	for i, class := range s.Classes {
		c, right := &scores[i], s.Confusion[Outcome{i, i}]
		c.Class, c.Precision, c.Recall = class, percent(right, c.Predicted), percent(right, c.Rows)
	}
	return scores
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }
