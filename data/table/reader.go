package table

import (
	"cmp"
	"errors"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"
)

// A batch has at most so many rows, and so many cells or inputs in all.
const batchRows, batchCells = 4096, 1 << 19

// A Batch is some rows of a file, in order.
type Batch struct {
	X       *mat.Dense
	Labels  []int      // indices into [Reader.Classes]; -1 if the label is missing
	Targets []float64  // NaN if the label is missing
	Kept    [][]string // each row's cells in the columns given to [Reader.Keep]
}

// A Reader applies a Schema to a file of any length, in constant memory.
type Reader struct {
	file    *file
	schema  *Schema
	from    []int     // the file's column for each of the schema's, or -1
	lookups []*lookup // for each of the schema's columns that the file has
	label   *lookup   // nil unless labels are wanted
	kept    []int
	encoder *encoder
	err     error
}

// Open returns a Reader of the file at path.
func Open(path string, s *Schema, d Dialect) (*Reader, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r, err := NewReader(f, path, s, d)
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	release := r.file.close
	r.file.close = func() error { return errors.Join(release(), f.Close()) }
	return r, nil
}

// NewReader finds the schema's columns in a file: by name if both have names,
// else by position. The file need not be written like the training file, nor
// have the label. Errors call it by name.
func NewReader(source io.Reader, name string, s *Schema, d Dialect) (*Reader, error) {
	if err := errors.Join(s.Validate(), d.Validate()); err != nil {
		return nil, err
	}
	d.Missing = slices.Concat(d.Missing, s.Missing)
	f, err := openFile(source, name, d)
	if err != nil {
		return nil, err
	}
	f.predicting = true
	r := &Reader{file: f, schema: s, from: slices.Repeat([]int{-1}, len(s.Columns)), encoder: newEncoder(s)}
	if err := r.match(); err != nil {
		return nil, errors.Join(err, f.close())
	}
	return r, nil
}

// WantLabels makes the batches carry labels, and fails if the file has none.
// Call it before Next. Without it the label's cells may hold anything.
func (r *Reader) WantLabels() error {
	switch f := r.file; {
	case r.lookups[r.schema.label()] == nil && f.names != nil && r.schema.named():
		return f.errorf(0, "the label's column %s is missing; the file has %s", quote(r.schema.Label()), listNames(f.names))
	case r.lookups[r.schema.label()] == nil:
		return f.errorf(0, "the label's column is missing: the file has only the %s", count(f.width, "other column"))
	case f.rows > 0:
		return errors.New("labels must be asked for before the first batch")
	}
	r.label, r.file.predicting = r.lookups[r.schema.label()], false
	return nil
}

// Keep makes the batches carry the text of some of the file's columns, given as in [Options], and returns their names.
func (r *Reader) Keep(columns ...string) (names []string, err error) {
	for _, column := range columns {
		j, err := r.file.find(Setting{"Keep", column})
		if err != nil {
			return nil, err
		}
		r.kept, names = append(r.kept, j), append(names, cmp.Or(r.file.columnAt(j).name, r.file.columnAt(j).String()))
	}
	return names, nil
}

// Next returns the next rows, or io.EOF. An error names the first fault of each column among them.
func (r *Reader) Next() (*Batch, error) {
	if r.err != nil {
		return nil, r.err
	}
	var rows []row
	width := r.schema.Width()
	if rows, r.err = r.file.nextRows(max(1, min(batchRows, batchCells/max(width, r.file.width)))); len(rows) == 0 {
		return nil, r.err
	}
	b, faults := &Batch{X: mat.NewDense(len(rows), width, nil)}, make([]error, len(r.from))
	read := func(row row, j int) float64 {
		v, err := r.lookups[j].read(row.cells[r.from[j]], row.line)
		if err != nil && faults[j] == nil {
			faults[j] = err
		}
		return v
	}
	label := r.schema.label()
	for i, row := range rows {
		x := b.X.RawRowView(i)
		for _, j := range r.encoder.inputs {
			r.encoder.put(x, j, read(row, j))
		}
		if r.label != nil {
			if y := read(row, label); r.schema.Task == Regression {
				b.Targets = append(b.Targets, y)
			} else if math.IsNaN(y) {
				b.Labels = append(b.Labels, -1)
			} else {
				b.Labels = append(b.Labels, int(y))
			}
		}
		if r.kept != nil {
			b.Kept = append(b.Kept, mapped(r.kept, func(j int) string { return strings.Clone(row.cells[j]) }))
		}
	}
	if err := errors.Join(faults...); err != nil {
		r.err = err
	}
	if r.err != nil && !errors.Is(r.err, io.EOF) {
		return nil, r.err
	}
	return b, nil
}

// Classes returns the schema's classes, followed by those that only this file has shown so far.
func (r *Reader) Classes() []string {
	if r.label == nil {
		return r.schema.Classes
	}
	return r.label.classes
}

// Counts returns the missing cells and new categories so far.
func (r *Reader) Counts() Counts { return r.encoder.counts() }

// Notes says what has been skipped, assumed or filled in so far.
func (r *Reader) Notes() []string { return append(r.file.notes.sentences(), r.Counts().Notes()...) }

// Close releases what the Reader holds, and the file if [Open] opened it.
func (r *Reader) Close() error { return r.file.close() }
