// Package sensitivity tries other readings of the paper than the main run's:
// each open choice varied alone, and lists of what the author might have done
// where our figures and the published ones differ. The plan is fixed, and only
// the page that is made from the trials sees the published numbers.
package sensitivity

import (
	"path"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/page"
)

// A section is a group of trials, and a table on the page.
type section struct {
	title  string
	about  page.Markup
	trials []trial
}

// A trial is one setting on one subject.
type trial struct {
	group string // the first step of its id
	subject
	setting
}

func (t trial) id() string { return path.Join(t.group, t.cell, t.name) }

// A subject is a job of the main run.
type subject struct {
	cell    string       // its id there, such as uci/letter/b-3L
	network annet.Config // unless it is a rival's
	folds   int          // how many of the main run's; 0 if the data have a test part
	seconds float64      // for one setting, on two cores
}

func (s subject) set() string { return path.Base(path.Dir(s.cell)) }

// innerFolds returns how many folds score each value of a tuned setting.
func (s subject) innerFolds() int { return 1 + s.folds/10 }

// parts returns the last steps of the ids of the subject's accuracies.
func (s subject) parts() []string {
	if s.folds > 0 {
		return []string{""}
	}
	return []string{"train", "test"}
}

// A setting is a named change to the main run's reading.
type setting struct {
	name   string // the last step of an id
	words  string
	change func(*reading)
	inUse  bool // the main run has cells that follow it
}

func (a setting) label() string {
	if a.inUse {
		return a.words + " *"
	}
	return a.words
}

// A reading settles all that a trial may vary.
type reading struct {
	annet.Config
	subsampling data.Subsampling
	radius      float64                               // of the spirals
	units       func(*data.Set) *mat.Dense            // if set, gives the inputs
	norm        func(kernel.Team, kernel.Mat) float64 // if set, takes the place of ‖X‖₂
	rule        func(*sketch)                         // if set, makes the hidden layers
	grid        func(inputs int) []protocol.Setting   // if set, is tuned over in place of all that
}

// cross tries every setting on every subject.
func cross(group string, subjects []subject, settings ...setting) (trials []trial) {
	for _, subject := range subjects {
		for _, setting := range settings {
			trials = append(trials, trial{group, subject, setting})
		}
	}
	return trials
}

// with returns the setting that makes both changes.
func (a setting) with(b setting) setting {
	switch {
	case a.name == "":
		return b
	case b.name == "":
		return a
	}
	return setting{name: a.name + "_" + b.name, words: a.words + ", " + b.words, change: func(r *reading) { a.change(r); b.change(r) }}
}

// table1 returns a method's subjects on the paper's four UCI sets, given the seconds that a fold takes on each.
func table1(method string, network annet.Config, folds int, seconds ...float64) (subjects []subject) {
	for i, set := range []string{"nursery", "letter", "optdigits", "pendigits"} {
		subjects = append(subjects, subject{path.Join("uci", set, method), network, folds, seconds[i] * float64(folds)})
	}
	return subjects
}

// on returns the subjects that are on one of the sets.
func on(subjects []subject, sets ...string) []subject {
	return slices.DeleteFunc(slices.Clone(subjects), func(s subject) bool { return !slices.Contains(sets, s.set()) })
}

func ofWidth(variant annet.Variant, hidden ...int) annet.Config {
	return annet.Config{Variant: variant, Hidden: hidden}
}

// ANnet(a) has the widths that the main run's inner loop chooses.
func a2(folds int) []subject {
	return table1("a-2L", ofWidth(annet.A, 500), folds, 0.05, 0.08, 0.04, 0.05)
}

var (
	a3 = table1("a-3L", ofWidth(annet.A, 1000, 500), 1, 0.2, 0.33, 0.13, 0.18)

	a1000 = []subject{{"cifar10/a-1000", ofWidth(annet.A, 1000), 0, 0.9}}
	b1000 = []subject{{"mnist/b-1000", ofWidth(annet.B, 1000), 0, 1.5}, {"cifar10/b-1000", ofWidth(annet.B, 1000), 0, 0.7}}
)

func b2(folds int) []subject {
	return table1("b-2L", annet.Config{Variant: annet.B}, folds, 0.75, 4.2, 1.2, 3)
}

func b3(folds int) []subject {
	return table1("b-3L", annet.Config{Variant: annet.B, Layers: 3}, folds, 0.45, 2.2, 2.5, 0.55)
}
