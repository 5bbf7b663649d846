// Package tabular fits ANnet to tables as people save them, with text labels,
// categories and missing cells. It joins package table, which reads the files,
// to package annet, which sees only numbers. The commands annet fit, predict,
// score and cv are a few lines each over it.
package tabular

import (
	"context"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/sample"
)

// A Model is a network, with the way from a table's cells to its inputs and
// from its outputs to labels. It never changes, and is safe for concurrent use.
type Model struct {
	schema  *table.Schema
	net     *annet.Network
	classes []int // each output's index into schema.Classes; nil for regression
	encoder *table.RowEncoder
	filled  table.Counts
	wild    []int
}

// Fit fits a network to all the rows of t. The zero Config is the tuned
// network; the paper's variants want [annet.MaxAbs] scaling. Tuning respects
// the table's Groups and Times, so leave those of cfg empty.
//
// Fit lets go of t before the work starts. A caller that does too saves its memory.
func Fit(ctx context.Context, t *table.Table, cfg annet.Config) (*Model, error) {
	if err := check(t, cfg); err != nil {
		return nil, err
	}
	m, err := fit(ctx, t, nil, cfg)
	if err != nil {
		return nil, err
	}
	m.encoder, err = table.NewRowEncoder(m.schema)
	return m, err
}

// fit learns everything from the listed rows, or from all if that is nil.
func fit(ctx context.Context, t *table.Table, rows []int, cfg annet.Config) (*Model, error) {
	schema, err := t.SchemaFrom(rows)
	if err != nil {
		return nil, err
	}
	x, filled, err := t.Encode(schema, rows)
	if err != nil {
		return nil, err
	}
	if t.Groups != nil {
		cfg.Groups = sample.Pick(t.Groups, rows)
	}
	if t.Times != nil {
		cfg.Times = sample.Pick(t.Times, rows)
	}
	m := &Model{schema: schema, filled: filled}
	if t.Task == table.Regression {
		y, lines := sample.Pick(t.Targets, rows), sample.Pick(t.Lines, rows)
		if m.net, err = annet.Fit(ctx, x, mat.NewDense(len(y), 1, y), cfg); err != nil {
			return nil, err
		}
		for _, row := range m.net.WildRows() {
			m.wild = append(m.wild, lines[row])
		}
		return m, nil
	}
	c, err := annet.FitClassifier(ctx, x, sample.Pick(t.Labels, rows), cfg)
	if err != nil {
		return nil, err
	}
	m.net, m.classes = c.Network, c.Classes()
	return m, nil
}

var errNoTable = errors.New("the table is nil")

// check refuses a table and a configuration that do not go together.
func check(t *table.Table, cfg annet.Config) error {
	switch {
	case t == nil:
		return errNoTable
	case cfg.Groups != nil || cfg.Times != nil:
		return errors.New("groups and times belong in the table, not in the Config")
	case t.Groups != nil && len(t.Groups) != t.Len(), t.Times != nil && len(t.Times) != t.Len():
		return fmt.Errorf("the table has %d rows, but %d groups and %d times", t.Len(), len(t.Groups), len(t.Times))
	}
	return nil
}

// Schema returns the columns, the task and the classes. Open files with it, and do not change it.
func (m *Model) Schema() *table.Schema { return m.schema }

// Network returns the network, whose inputs are named by the schema's Features.
func (m *Model) Network() *annet.Network { return m.net }

// Classes names the columns of a prediction's Scores. It is nil for regression.
func (m *Model) Classes() []string {
	if m.classes == nil {
		return nil
	}
	return sample.Pick(m.schema.Classes, m.classes)
}

// Filled counts the missing cells that Fit filled in. It is not saved.
func (m *Model) Filled() table.Counts { return m.filled }

// Wild lists the file's lines that Fit set aside, for a value too far from the rest to be believed. It is not saved.
func (m *Model) Wild() []int { return m.wild }

// WithThreads returns the same model, predicting on at most so many threads; 0 means all cores.
func (m *Model) WithThreads(threads int) *Model {
	limited := *m
	limited.net = m.net.WithThreads(threads)
	return &limited
}
