// Package compare runs the protocol of the paper's Table 1 on a user's table.
package compare

import (
	"fmt"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/data"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
)

const (
	// Prefix starts each cell's id. A method's id follows.
	Prefix = "own/"
	// Tuned is the id of the tuned network.
	Tuned = "tuned"
	// Preparation says how the inputs are prepared, for a note under the table.
	Preparation = "All methods ran on the same folds. Missing cells were filled from each fold's training rows. " +
		"As in the paper, categories became indicators, and each column's range in the whole table was mapped to [0, 1], which the grids were made for. " +
		"The tuned network got the columns unscaled, since choosing a scaling is part of it. It tuned itself in every fold; " +
		"the others were tuned once, within the first training set."
)

// Methods returns the tuned network, then the methods of Table 1 with the grids that reproduce it.
// The readings that were inferred from the paper's tables are no rivals of their own.
func Methods() []method.Method {
	all := slices.DeleteFunc(method.All(), func(m method.Method) bool { return m.InferredOf != "" })
	slices.SortStableFunc(all, func(a, b method.Method) int { return int(b.Kind/method.Tuned - a.Kind/method.Tuned) })
	return all
}

// A Comparison is a table made ready for every method.
type Comparison struct {
	Plan      protocol.Plan
	TimeLimit time.Duration // for each attempt at a method; 0 for none
	Out       result.Dir

	// Surfaces names the decision surfaces that Run has drawn in Out's figures.
	Surfaces []string

	table      *table.Table
	schema     *table.Schema // of all the rows
	given      *data.Set     // encoded by it
	low, span  []float64     // of each input
	incomplete bool          // some cells are missing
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
	x, filled, err := t.Encode(schema, nil)
	if err != nil {
		return nil, err
	}
	c := &Comparison{table: t, schema: schema, given: &data.Set{X: x, Labels: t.Labels, Classes: t.Classes}, incomplete: len(filled.Missing) > 0}
	for j := range schema.Width() {
		column := mat.Col(nil, j, x)
		low := floats.Min(column)
		c.low, c.span = append(c.low, low), append(c.span, floats.Max(column)-low)
	}
	return c, nil
}

// prepare maps the table's range of each input to [0, 1], except for the tuned network.
func (c *Comparison) prepare(m method.Method, x *mat.Dense) *mat.Dense {
	if m.ID == Tuned {
		return x
	}
	var scaled mat.Dense
	scaled.Apply(func(_, j int, v float64) float64 {
		if c.span[j] == 0 {
			return 0
		}
		return (v - c.low[j]) / c.span[j]
	}, x)
	return &scaled
}
