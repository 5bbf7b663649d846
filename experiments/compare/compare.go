// Package compare runs the protocol of the paper's Table 1 on a user's table.
package compare

import (
	"fmt"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/experiments/paper"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
)

const (
	// Prefix starts each cell's id. A method's id follows.
	Prefix = "own/"
	// Tuned is the id of the tuned network.
	Tuned = "tuned"
	// Preparation says how the inputs are prepared, for a note under the table.
	Preparation = "All methods ran on the same folds. As in the paper, the inputs were prepared once, from all rows but without their labels: " +
		"missing cells filled, categories made into indicators, and each column mapped to [0, 1], the range that the grids were made for. " +
		"The tuned network got them unscaled, since choosing a scaling is part of it. It tuned itself in every fold; " +
		"the others were tuned once, within the first training set."
)

// Methods returns the tuned network, then the methods of Table 1 with the grids that reproduce it.
func Methods() []paper.Method {
	methods := []paper.Method{{ID: Tuned, Grid: []protocol.Setting{{Name: "chosen in each fold", Learner: func(seed uint64, threads int) annet.Learner {
		return annet.Config{Seed: seed, Threads: threads}
	}}}}}
	for _, m := range paper.Methods() {
		if m.ID != Tuned {
			methods = append(methods, m)
		}
	}
	return methods
}

// A Comparison is a table made ready for every method.
type Comparison struct {
	Plan      protocol.Plan
	TimeLimit time.Duration // for each attempt at a method; 0 for none
	Out       result.Dir

	// Surfaces names the decision surfaces that Run has drawn in Out's figures.
	Surfaces []string

	given, scaled *data.Set
	inputs        []string
	low, span     []float64 // of each input
	planar        bool      // the inputs are two numbers
}

// New prepares t as [Preparation] says. Set the Comparison's fields before it runs.
func New(t *table.Table) (*Comparison, error) {
	if t.Task != table.Classification {
		return nil, fmt.Errorf("the comparison methods are classifiers, but %q was taken as a number to regress on: "+
			"leave out --compare, or add --task classification if its values are classes", t.Label)
	}
	schema, err := t.Learn(nil)
	if err != nil {
		return nil, err
	}
	x, _, err := t.Encode(schema, nil)
	if err != nil {
		return nil, err
	}
	c := &Comparison{given: &data.Set{X: x, Labels: t.Labels, Classes: t.Classes}, inputs: schema.Features()}
	for j := range c.inputs {
		column := mat.Col(nil, j, x)
		low := floats.Min(column)
		c.low, c.span = append(c.low, low), append(c.span, floats.Max(column)-low)
	}
	c.scaled = &data.Set{X: c.scale(x), Labels: t.Labels, Classes: t.Classes}
	c.planar = len(c.inputs) == 2 && floats.Min(c.span) > 0
	return c, nil
}

// scale maps the table's range of each input to [0, 1].
func (c *Comparison) scale(x *mat.Dense) *mat.Dense {
	var scaled mat.Dense
	scaled.Apply(func(_, j int, v float64) float64 {
		if c.span[j] == 0 {
			return 0
		}
		return (v - c.low[j]) / c.span[j]
	}, x)
	return &scaled
}
