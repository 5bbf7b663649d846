// Package tabular fits ANnet to tables as people save them, with text labels,
// categories and missing cells. It joins package table, which reads the files,
// to package annet, which sees only numbers. The commands annet fit, predict,
// score and cv are a few lines each over it.
package tabular

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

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
	filled  table.Counts
}

// Fit fits a network to all the rows of t. The zero Config is the tuned
// network; the paper's variants want [annet.MaxAbs] scaling.
//
// Fit lets go of t before the work starts. A caller that does too saves its memory.
func Fit(ctx context.Context, t *table.Table, cfg annet.Config) (*Model, error) {
	return fit(ctx, t, nil, cfg)
}

// fit learns everything from the listed rows, or from all if that is nil.
func fit(ctx context.Context, t *table.Table, rows []int, cfg annet.Config) (*Model, error) {
	if t == nil {
		return nil, errNoTable
	}
	schema, err := t.SchemaFrom(rows)
	if err != nil {
		return nil, err
	}
	x, filled, err := t.Encode(schema, rows)
	if err != nil {
		return nil, err
	}
	m := &Model{schema: schema, filled: filled}
	if t.Task == table.Regression {
		y := sample.Pick(t.Targets, rows)
		if m.net, err = annet.Fit(ctx, x, mat.NewDense(len(y), 1, y), cfg); err != nil {
			return nil, err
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

// WithThreads returns the same model, predicting on at most so many threads; 0 means all cores.
func (m *Model) WithThreads(threads int) *Model {
	limited := *m
	limited.net = m.net.WithThreads(threads)
	return &limited
}

// Save writes the model to a file, which is replaced atomically or not at all.
func (m *Model) Save(path string) error {
	schema, err := json.Marshal(m.schema)
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return annet.File{Network: m.net, Classes: m.classes, Table: schema}.Save(path)
}

// Load reads a model file, and refuses one as [annet.Load] does. A network that
// package annet saved takes its columns by position, and a missing cell as 0.
func Load(path string) (*Model, error) {
	f, err := annet.LoadFile(path)
	if err != nil {
		return nil, err
	}
	if f.Table == nil {
		m := unnamed(f)
		if err := m.check(); err != nil {
			return nil, fmt.Errorf("%s was fitted to matrices, and does not suit a table: %w", path, err)
		}
		return m, nil
	}
	m := &Model{schema: new(table.Schema), net: f.Network, classes: f.Classes}
	// To pass over a field of a later release could change the predictions.
	decoder := json.NewDecoder(bytes.NewReader(f.Table))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(m.schema); err != nil {
		return nil, fmt.Errorf("%s: %w: %w", path, annet.ErrNewerFile, err)
	}
	if err := m.check(); err != nil {
		return nil, fmt.Errorf("%s: %w: %w", path, annet.ErrAlteredFile, err)
	}
	return m, nil
}

// unnamed is the model of a table of numbers without a header, whose label is last.
func unnamed(f annet.File) *Model {
	inputs, _ := f.Network.Dims()
	columns := append(slices.Repeat([]table.Column{{Kind: table.Number}}, inputs), table.Column{Kind: table.Label})
	m := &Model{schema: &table.Schema{Columns: columns, Task: table.Regression}, net: f.Network}
	for i, class := range f.Classes {
		m.schema.Task, m.schema.Classes, m.classes = table.Classification, append(m.schema.Classes, strconv.Itoa(class)), append(m.classes, i)
	}
	return m
}

// check reports a schema that does not go with the network.
func (m *Model) check() error {
	if err := m.schema.Validate(); err != nil {
		return err
	}
	inputs, outputs := m.net.Dims()
	switch regression := m.schema.Task == table.Regression; {
	case m.schema.Width() != inputs:
		return fmt.Errorf("its columns make %d inputs, but its network takes %d", m.schema.Width(), inputs)
	case regression && outputs != 1:
		return fmt.Errorf("it predicts %d numbers, not one", outputs)
	case regression != (m.classes == nil):
		return fmt.Errorf("its network is not one for %s", m.schema.Task)
	case slices.ContainsFunc(m.classes, func(c int) bool { return c < 0 || c >= len(m.schema.Classes) }):
		return errors.New("one of its classes has no name")
	}
	return nil
}
