// Package compare runs the protocol of the paper's Table 1 on a user's table.
package compare

import (
	"fmt"
	"slices"
	"strings"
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
	// Preparation says how the inputs are prepared, for a note under the table.
	Preparation = "All methods ran on the same folds. " +
		"As in the paper, categories became indicators, and each column's range in the whole table was mapped to [0, 1], which the grids were made for. " +
		"If cells were missing, the fills, categories and ranges came from each fold's training rows. " +
		"The tuned network got the columns unscaled, since choosing a scaling is part of it. It tuned itself in every fold; " +
		"the others were tuned once, within the first training set."
)

// Methods returns the tuned network, and then the methods with the given ids. If
// there are none, that is all of Table 1 but the readings inferred from its figures.
func Methods(ids ...string) ([]method.Method, error) {
	var first, rest []method.Method
	var known []string
	for _, m := range method.All() {
		switch known = append(known, m.ID); {
		case m.Kind == method.Tuned:
			first = append(first, m)
		case slices.Contains(ids, m.ID), len(ids) == 0 && m.InferredOf == "":
			rest = append(rest, m)
		}
	}
	for _, id := range ids {
		if !slices.Contains(known, id) {
			return nil, fmt.Errorf("%q: want some of %s", id, strings.Join(known, ", "))
		}
	}
	return append(first, rest...), nil
}

// A Comparison is a table made ready for every method.
type Comparison struct {
	Plan      protocol.Plan
	TimeLimit time.Duration // for each attempt at a method; 0 for none
	Out       result.Dir

	// Surfaces names the decision surfaces that Run has drawn in Out's figures.
	Surfaces []string

	table  *table.Table
	schema *table.Schema // of all the rows
	given  *data.Set     // encoded by it
	ranges
	incomplete bool // some cells are missing
}

// New prepares t as [Preparation] says. Set the Comparison's fields before it runs.
func New(t *table.Table) (*Comparison, error) {
	if t.Task != table.Classification {
		return nil, fmt.Errorf("the comparison methods are classifiers, but %q was taken as a number to regress on: "+
			"leave out --compare, or add --task classification if its values are classes", t.Label)
	}
	schema, err := t.SchemaFrom(nil)
	if err != nil {
		return nil, err
	}
	x, filled, err := t.Encode(schema, nil)
	if err != nil {
		return nil, err
	}
	given := &data.Set{X: x, Labels: t.Labels, Classes: t.Classes}
	return &Comparison{table: t, schema: schema, given: given, ranges: rangesOf(x), incomplete: len(filled.Missing) > 0}, nil
}

// task returns the plan and the set for a method.
func (c *Comparison) task(m method.Method) (protocol.Plan, *data.Set) {
	plan, set := c.Plan, *c.given
	if !c.incomplete {
		set.X = c.scale(m, set.X)
		return plan, &set
	}
	plan.Encode = func(train, test []int) (xTrain, xTest *mat.Dense, err error) {
		schema, err := c.table.SchemaFrom(train)
		if err != nil {
			return nil, nil, err
		}
		if xTrain, _, err = c.table.Encode(schema, train); err != nil {
			return nil, nil, err
		}
		if xTest, _, err = c.table.Encode(schema, test); err != nil {
			return nil, nil, err
		}
		r := rangesOf(xTrain)
		return r.scale(m, xTrain), r.scale(m, xTest), nil
	}
	return plan, &set
}

// ranges has the least value of each input, and the distance to its greatest.
type ranges struct{ low, span []float64 }

func rangesOf(x *mat.Dense) (r ranges) {
	for j := range x.RawMatrix().Cols {
		column := mat.Col(nil, j, x)
		low := floats.Min(column)
		r.low, r.span = append(r.low, low), append(r.span, floats.Max(column)-low)
	}
	return r
}

// scale maps each range to [0, 1], except for the tuned network.
func (r ranges) scale(m method.Method, x *mat.Dense) *mat.Dense {
	if m.Kind == method.Tuned {
		return x
	}
	var scaled mat.Dense
	scaled.Apply(func(_, j int, v float64) float64 {
		if r.span[j] == 0 {
			return 0
		}
		return (v - r.low[j]) / r.span[j]
	}, x)
	return &scaled
}
