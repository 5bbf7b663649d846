package tabular

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/atomicfile"
)

// Save writes the model to a file, which is replaced atomically or not at all.
func (m *Model) Save(path string) error { return atomicfile.Write(path, m.Write) }

// Write writes to w what Save writes to a file.
func (m *Model) Write(w io.Writer) error {
	schema, err := json.Marshal(m.schema)
	if err != nil {
		return err
	}
	return annet.File{Network: m.net, Classes: m.classes, Table: schema}.Write(w)
}

// Load reads a model file, and refuses one as [annet.Load] does. A network that
// package annet saved takes its columns by position, and a missing cell as 0.
func Load(path string) (*Model, error) {
	f, err := annet.LoadFile(path)
	if err != nil {
		return nil, err
	}
	m, err := fromFile(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Read is Load from r, which it reads to the end.
func Read(r io.Reader) (*Model, error) {
	f, err := annet.ReadFile(r)
	if err != nil {
		return nil, err
	}
	return fromFile(f)
}

func fromFile(f annet.File) (m *Model, err error) {
	fault := annet.ErrAlteredFile
	if f.Table == nil {
		m, fault = unnamed(f), errors.New("the model was fitted to matrices, and does not suit a table")
	} else {
		m = &Model{schema: new(table.Schema), net: f.Network, classes: f.Classes}
		// To pass over a field of a later release could change the predictions.
		decoder := json.NewDecoder(bytes.NewReader(f.Table))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(m.schema); err != nil {
			return nil, fmt.Errorf("%w: %w", annet.ErrNewerFile, err)
		}
	}
	if m.encoder, err = table.NewRowEncoder(m.schema); err == nil {
		err = m.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", fault, err)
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
