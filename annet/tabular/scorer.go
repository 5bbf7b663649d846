package tabular

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/data/table"
)

// A scorer makes a Score from batches of rows, in memory that does not grow with them.
type scorer struct {
	Score
	classes         []int   // of the outputs; nil for regression
	members, others []tally // each output's scores, on the rows of its class and on the rest
}

func newScorer(task table.Task, classes []int, calibrated bool) *scorer {
	s := &scorer{Score{Task: task, Confusion: map[Outcome]int{}}, classes, make([]tally, len(classes)), make([]tally, len(classes))}
	if !calibrated {
		s.surprise = math.NaN()
	}
	return s
}

// addLabels takes a negative label for none.
func (s *scorer) addLabels(labels []int, scores *mat.Dense) {
	const leastProbability = 0x1p-52 // as in scikit-learn
	room := max(leastRoom, sharedRoom/len(s.classes))
	for i, label := range labels {
		if label < 0 {
			s.Unlabelled++
			continue
		}
		row, probability := scores.RawRowView(i), leastProbability
		for k, score := range row {
			if s.classes[k] == label {
				s.members[k].add(bin{score, 1}, room)
				probability = max(probability, score)
			} else {
				s.others[k].add(bin{score, 1}, room)
			}
		}
		s.Rows, s.surprise = s.Rows+1, s.surprise-math.Log(probability)
		s.Confusion[Outcome{label, s.classes[floats.MaxIdx(row)]}]++
	}
}

// addValues takes NaN for no target.
func (s *scorer) addValues(targets []float64, predicted *mat.Dense) {
	for i, y := range targets {
		if math.IsNaN(y) {
			s.Unlabelled++
			continue
		}
		e := predicted.At(i, 0) - y
		s.squares, s.magnitudes = s.squares+e*e, s.magnitudes+math.Abs(e)
		s.addTargets(1, y, 0)
		s.targets.add(bin{y, 1}, sharedRoom)
	}
}

// finish returns a Score that keeps no row's scores.
func (s *scorer) finish(classes []string) *Score {
	score := s.Score
	score.Classes, score.pairs, score.ordered = slices.Clone(classes), make([]float64, len(classes)), make([]float64, len(classes))
	for k, class := range s.classes {
		score.pairs[class], score.ordered[class] = s.members[k].rows*s.others[k].rows, s.members[k].above(&s.others[k])
	}
	return &score
}

// addTargets counts rows whose targets have that mean, and that sum of squares about it.
func (s *Score) addTargets(rows int, mean, scatter float64) {
	gap, share := mean-s.mean, float64(rows)/float64(s.Rows+rows)
	s.Rows, s.mean, s.scatter = s.Rows+rows, s.mean+gap*share, s.scatter+scatter+gap*gap*share*float64(s.Rows)
}

// pool adds up the folds' scores.
func pool(folds []Fold) *Score {
	s := newScorer(folds[0].Task, nil, true).finish(folds[0].Classes)
	for _, f := range folds {
		s.addTargets(f.Rows, f.mean, f.scatter)
		s.squares, s.magnitudes, s.surprise = s.squares+f.squares, s.magnitudes+f.magnitudes, s.surprise+f.surprise
		floats.Add(s.pairs, f.pairs)
		floats.Add(s.ordered, f.ordered)
		for outcome, rows := range f.Confusion {
			s.Confusion[outcome] += rows
		}
		for _, b := range f.targets.bins {
			s.targets.add(b, sharedRoom)
		}
	}
	return s
}
