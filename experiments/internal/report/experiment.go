// Package report sets stored results beside the paper's numbers and claims, for
// the terminal and as Markdown, HTML, LaTeX, CSV and plots. It trains nothing, so a
// report can be made again at any time, and it knows no experiment, set or method.
package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/result"
)

// An Experiment is all that is particular to one part of the paper.
type Experiment struct {
	Name, Title string // Name is the first step of its cells' ids

	Jobs func(harness.Settings) []harness.Job
	// Vary returns the jobs of a network that the paper does not have, such as b-4L, if the name is one.
	Vary func(s harness.Settings, network string) []harness.Job

	Terms     []Term
	Published []Figure
	Claims    []Claim
	Section   func(*Page) // its part of the report
	Details   []Detail
}

// A Term defines a method in a line.
type Term struct{ Name, Meaning string }

// A Family is the methods that the conclusion takes together. Those of a lower Place come first.
type Family struct {
	Place int
	Name  string
}

// A Detail is a page beside the report. Experiments that name the same file share it.
type Detail struct {
	File, Title string
	Excerpt     bool        // it starts with the experiment's section, whose tables are also saved as LaTeX
	More        func(*Page) // if set, what the report's Markdown leaves out, and its HTML has at the end
}

// A Figure is an accuracy that the paper prints.
type Figure struct {
	ID     string // of the cell that follows the paper's words
	Value  float64
	Family Family
	Method string
	Label  string // names its point in a plot whose colours give the family

	// If the method also has a reading that was inferred from the paper's tables, these
	// are the id of its cell, what it assumes, and what this figure had to do with it.
	InferredID, Assumes string
	Role                Role
}

// A Role says how a published figure bears on an inferred reading.
type Role string

// The roles.
const (
	Chose  Role = "chose it"  // it was looked at when the reading was picked
	Tested Role = "tested it" // it was compared only afterwards
)

// A Paper is a list of experiments.
type Paper struct {
	Experiments []Experiment
	figures     []Figure
	byID        map[string]Figure // under both readings
}

// NewPaper gathers the experiments, which come in the paper's order.
func NewPaper(experiments ...Experiment) Paper {
	p := Paper{Experiments: experiments, byID: make(map[string]Figure)}
	for _, e := range experiments {
		p.figures = append(p.figures, e.Published...)
	}
	slices.SortStableFunc(p.figures, func(a, b Figure) int { return a.Family.Place - b.Family.Place })
	for _, f := range p.figures {
		p.byID[f.ID], p.byID[f.id(inferred)] = f, f
	}
	return p
}

// Figures returns every accuracy that the paper prints.
func (p Paper) Figures() []Figure { return p.figures }

// Published returns the paper's figure for a cell of either reading.
func (p Paper) Published(id string) (value float64, ok bool) {
	f, ok := p.byID[id]
	return f.Value, ok
}

// role is empty unless the cell is of an inferred reading.
func (p Paper) role(id string) Role {
	if f := p.byID[id]; f.InferredID == id {
		return f.Role
	}
	return ""
}

// A reading says which cell answers to a figure: the literal one, or the inferred one where there is one.
type reading string

const (
	literal  reading = "Read literally"
	inferred reading = "With the inferred readings"
)

var readings = []reading{literal, inferred}

func (f Figure) id(r reading) string {
	if r == inferred && f.InferredID != "" {
		return f.InferredID
	}
	return f.ID
}

// Cells holds cells by id.
type Cells map[string]result.Cell

// Under returns the cells below a leading part of an id, in order. Every cell is below "".
func (cells Cells) Under(prefix string) []result.Cell {
	var found []result.Cell
	for _, id := range slices.Sorted(maps.Keys(cells)) {
		if prefix == "" || strings.HasPrefix(id, prefix+"/") {
			found = append(found, cells[id])
		}
	}
	return found
}

// JobOf returns a cell's id without the step that tells it from the other of the same fit.
func JobOf(c result.Cell) string {
	return strings.TrimSuffix(strings.TrimSuffix(c.ID, "/train"), "/test")
}
