// Package tune fits the tuned network: a radial unit for each training row, and
// a closed-form output. Every choice is made by the error on training rows that
// were left out. docs/tuned.md tells how.
package tune

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/network"
	"github.com/annet/annet/internal/ridge"
)

// Options are all that the search is told.
type Options struct {
	Seed   uint64
	Width  int // the most units; 0 leaves it to the search, which narrows to fit in Budget
	Budget memory.Budget

	Classes bool // each row of the targets is a 1 among 0s
	Balance bool // the classes weigh equally
	Groups  []int
	Times   []float64
}

// Tuning is what the search chose.
type Tuning struct {
	// Scaling names the change of units for the inputs, for people to read.
	Scaling string
	// Radial says that a unit responds to the distance from its training row.
	// Only a model from a file of version 1 can have planar units.
	Radial bool
	// Unit is "L1 Laplace", "L2 Laplace" or "Gaussian"; empty for the atan units of such a file.
	Unit string `json:",omitempty"`
	// Gain is relative to the mean distance between rows.
	Gain float64
	// Width counts the hidden units.
	Width int
	// Ridge is relative to a unit's value at its own row.
	Ridge float64
	// Output names what the output layer adds to the sum of the units, if anything.
	Output string `json:",omitempty"`
}

// String says in one line what was chosen.
func (t Tuning) String() string {
	line := fmt.Sprintf("%s, %d %s units, gain %.3g, ridge %.2g", t.Scaling, t.Width, cmp.Or(t.Unit, "atan"), t.Gain, t.Ridge)
	if t.Output != "" {
		line += ", " + t.Output
	}
	return line
}

// A Result is a fitted network, and what went into it.
type Result struct {
	Net    *network.Tuned
	Tuning Tuning
	Wild   []int // the rows that were set aside as slips
}

// A tuner holds the training rows. Lists of rows always index x, and are shuffled.
type tuner struct {
	Options
	team    kernel.Team
	x       kernel.Mat
	rows    []int // those in use
	recurs  bool  // rows came with copies, so new rows may be copies too
	columns columns
	folds   folds
	task    task
}

// A task is what differs between classes and regression. It offers the units one or more forms of
// the targets, side by side: they share a factorisation, so all but the first are nearly free.
type task interface {
	// targets has a row for each row of x, and the columns of each form in turn.
	targets() kernel.Mat
	// losses scores predictions of one form of some rows' targets.
	losses(form int, predicted kernel.Mat, rows []int) losses
	// choose picks a form, given the losses of each on some rows.
	choose(forms []losses, rows []int) int
	// finish completes a network whose units predict a form as given on rows that they had not seen.
	finish(net *network.Tuned, form int, predicted kernel.Mat, rows []int) (output string)
}

// Fit runs the search, and returns the best network.
func (o Options) Fit(t kernel.Team, x, y kernel.Mat, progress func(float64)) (Result, error) {
	tu := &tuner{Options: o, team: t, x: x}
	shuffled := rand.New(rand.NewPCG(o.Seed, 0)).Perm(x.Rows)
	tu.columns = newColumns(t, x, shuffled)
	var result Result
	if !o.Classes {
		result.Wild = tu.wildRows(y, shuffled)
	}
	originals := tu.columns.copies(t, x, y, shuffled, manyCopies)
	tu.rows, tu.recurs = keep(shuffled, result.Wild, originals), originals != nil
	tu.folds = newFolds(tu.rows, o.Groups, o.Times)
	if o.Classes {
		tu.task = newClasses(tu, y)
	} else {
		tu.task = newRegression(tu, y)
	}

	best := tu.search(y.Cols, progress)
	if t.Err() != nil || best.losses == nil {
		return Result{}, cmp.Or(t.Err(), ridge.ErrSingular)
	}
	last, err := tu.fitAll(best, y.Cols, progress)
	if err = cmp.Or(t.Err(), err); err != nil {
		return Result{}, err
	}
	result.Net = &network.Tuned{Space: best.Space, Units: last.units}
	output := tu.task.finish(result.Net, last.form, last.predicted, last.probes)
	result.Tuning = Tuning{best.name, true, network.UnitNames[last.norm], last.gain, last.units.Places.Rows, last.ridge, output}
	progress(1)
	return result, t.Err()
}

// keep returns the rows that are neither wild nor a later copy of another.
func keep(rows, wild, originals []int) (kept []int) {
	dropped := make([]bool, len(rows))
	for _, i := range wild {
		dropped[i] = true
	}
	for _, i := range rows {
		if !dropped[i] && (originals == nil || originals[i] == i) {
			kept = append(kept, i)
		}
	}
	return kept
}

// first returns at most n rows.
func first(rows []int, n int) []int { return rows[:min(n, len(rows))] }
