// Package result defines what a run measured, and the file that keeps it.
//
// The file is a public format: every later release opens it. Any change to the
// types here, a new field included, needs a new [Version], because a release
// refuses fields that it does not know rather than drop them on its next write.
package result

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"
)

// A Cell is one measured number, with what is needed to judge and repeat it.
type Cell struct {
	ID      string  `json:"id"` // a path, such as uci/letter/b-2L
	Measure Measure `json:"measure"`
	Value   float64 `json:"value"`
	Scored  int     `json:"scored"` // samples scored, each counted once
	Fits    int     `json:"fits"`

	Scope    Scope    `json:"scope"`
	Protocol string   `json:"protocol"`           // the size of the run, in words
	Settings string   `json:"settings,omitempty"` // of the method, as chosen
	Notes    []string `json:"notes,omitempty"`
	Warnings []string `json:"warnings,omitempty"` // fits that did not converge

	Training  Time   `json:"training"`   // summed over the fits
	PeakBytes uint64 `json:"peak_bytes"` // resident memory of the whole process

	Solver     *Solver    `json:"solver,omitempty"`
	Tuning     *Tuning    `json:"tuning,omitempty"`
	Folds      *Folds     `json:"folds,omitempty"`
	Draws      []Draw     `json:"draws,omitempty"`  // since version 2; Value is their mean
	Reused     *Reuse     `json:"reused,omitempty"` // since version 2
	Provenance Provenance `json:"provenance"`
}

// A Measure says what a cell's value is.
type Measure string

// The measures.
const (
	Accuracy     Measure = "accuracy"      // percent
	LargestError Measure = "largest-error" // over the training points
	Failures     Measure = "failures"      // how many of the fits
)

// A Scope says how much of the paper's protocol a cell followed.
type Scope string

// The scopes. Only a Full cell gets a verdict.
const (
	Full    Scope = "full"
	Reduced Scope = "reduced" // full size, but fewer trials
	Quick   Scope = "quick"
)

// Time is in seconds.
type Time struct {
	CPU  float64 `json:"cpu_s"`
	Wall float64 `json:"wall_s"`
}

// Solver sums up the least-squares solves of an ANnet cell.
type Solver struct {
	Rank      int     `json:"rank"` // the median over the fits
	LeastRank int     `json:"least_rank"`
	MostRank  int     `json:"most_rank"`
	Estimated bool    `json:"rank_estimated"`
	CutOff    float64 `json:"cut_off"` // of the median fit
	Blur      float64 `json:"blur"`    // the largest; 0 if every cut was sharp
	Route     string  `json:"route"`
	Flops     float64 `json:"flops"` // summed over the fits
}

// Tuning records the inner loop that chose a cell's settings.
type Tuning struct {
	Grid   []Candidate `json:"grid"`
	Chosen string      `json:"chosen"`
	Folds  int         `json:"folds"`
	Time   Time        `json:"time"`
}

// A Candidate is one setting of a grid, and its accuracy in the inner loop.
type Candidate struct {
	Setting  string   `json:"setting"`
	Accuracy float64  `json:"accuracy"`
	Warnings []string `json:"warnings,omitempty"`
}

// Folds holds the test accuracies of a cross-validation, trial by trial.
type Folds struct {
	PerTrial int `json:"per_trial"`
	// Cells with the same Partition held out the same rows in their i-th folds.
	Partition  string    `json:"partition"`
	Accuracies []float64 `json:"accuracies"`
}

// A Draw is the accuracy that one seed's random weights gave.
type Draw struct {
	Seed     uint64  `json:"seed"`
	Accuracy float64 `json:"accuracy"`
}

// Reuse marks a cell with work from the cache. Its times are those measured when the work was done.
type Reuse struct {
	// Whole says that nothing was computed again, and the provenance is the
	// first run's. Otherwise only some of the fits were reused.
	Whole    bool      `json:"whole"`
	Computed time.Time `json:"computed"` // when the oldest of that work was done
}

var idPattern = regexp.MustCompile(`^\w[\w.-]*(/\w[\w.-]*)+$`)

// check reports the first thing that no run could have measured.
func (c Cell) check() error {
	switch {
	case !idPattern.MatchString(c.ID):
		return errors.New("its id is not a path")
	case !slices.Contains([]Measure{Accuracy, LargestError, Failures}, c.Measure):
		return fmt.Errorf("unknown measure %q", c.Measure)
	case !slices.Contains([]Scope{Full, Reduced, Quick}, c.Scope):
		return fmt.Errorf("unknown scope %q", c.Scope)
	case c.Fits < 1 || c.Scored < 1:
		return fmt.Errorf("%d fits scored on %d samples", c.Fits, c.Scored)
	case c.Measure == Accuracy && notPercent(c.Value):
		return fmt.Errorf("an accuracy of %g%%", c.Value)
	case c.Training.CPU < 0 || c.Training.Wall < 0:
		return errors.New("a negative time")
	case c.Folds != nil && c.Folds.PerTrial < 2:
		return fmt.Errorf("%d folds a trial", c.Folds.PerTrial)
	}
	var draws []float64
	for _, d := range c.Draws {
		draws = append(draws, d.Accuracy)
	}
	if c.Folds != nil {
		if err := c.checkMean("fold", c.Folds.Accuracies); err != nil {
			return err
		}
	}
	if len(draws) > 0 {
		return c.checkMean("draw", draws)
	}
	return nil
}

// checkMean requires an accuracy for each fit, with the cell's value as their mean.
func (c Cell) checkMean(fit string, accuracies []float64) error {
	switch mean := stat.Mean(accuracies, nil); {
	case len(accuracies) != c.Fits:
		return fmt.Errorf("%d accuracies for %d fits", len(accuracies), c.Fits)
	case slices.ContainsFunc(accuracies, notPercent):
		return fmt.Errorf("a %s's accuracy is not a percentage", fit)
	case math.Abs(mean-c.Value) > 1e-6:
		return fmt.Errorf("its value is %.8g, but its %ss average %.8g", c.Value, fit, mean)
	}
	return nil
}

func notPercent(v float64) bool { return !(0 <= v && v <= 100) }
