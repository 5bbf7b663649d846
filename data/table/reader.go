package table

import (
	"errors"
	"io"
	"math"
	"os"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// A batch has at most so many rows, and so many inputs in all.
const (
	batchRows   = 4096
	batchInputs = 1 << 21
)

// A Batch is some rows of a file, in order.
type Batch struct {
	X       *mat.Dense
	Labels  []int     // indices into [Reader.Classes]; -1 if the label is missing
	Targets []float64 // NaN if the label is missing
}

// A Reader applies a Schema to a file of any length, in constant memory.
type Reader struct {
	file    *file
	closer  io.Closer
	schema  *Schema
	from    []int     // the file's column for each of the schema's, or -1
	cells   []*lookup // for each of the file's columns that is used
	label   *lookup   // nil unless labels are wanted
	encoder *encoder
	sparse  sparseRows

	block block
	row   int // the first of the block that is not handed out
	x     []float64
	batch Batch
	err   error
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
	r.closer = f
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
	r := &Reader{file: f, schema: s}
	// LIBSVM's rows of zeros are bare labels, which look like a column of CSV.
	if s.Format == formatLIBSVM && d.Format == "" && s.Width() > 1 && !slices.ContainsFunc(f.sample, func(r record) bool { return len(r.cells) > 1 }) {
		f.beLIBSVM()
	}
	if f.libsvm {
		err = r.matchLIBSVM()
	} else {
		err = r.matchDelimited(d)
	}
	if err != nil {
		return nil, err
	}
	r.encoder = newEncoder(s, func(j int) int { return r.from[j] })
	return r, nil
}

// WantLabels makes the batches carry labels, and fails if the file has none.
// Call it before Next. Without it the label's cells may hold anything.
func (r *Reader) WantLabels() error {
	f, j := r.file, r.from[r.schema.label()]
	switch {
	case j < 0 && f.names != nil && r.schema.named():
		return f.errorf(0, "the label's column %s is missing; the file has %s", quote(r.schema.Label()), listNames(f.names))
	case j < 0:
		return f.errorf(0, "the label's column is missing: the file has only the %s", count(len(f.modes), "other column", "other columns"))
	case r.block.text != nil:
		return errors.New("labels must be asked for before the first batch")
	}
	r.label = labelLookup(r.schema, f.column(j), f.spelling)
	r.cells[j], f.modes[j] = r.label, asText
	return nil
}

// Next returns the next rows, or io.EOF. They are valid until the next call.
func (r *Reader) Next() (*Batch, error) {
	b := &r.block
	for r.err == nil && r.row == len(b.lines) {
		r.row, r.err = 0, r.advance()
	}
	if r.err != nil {
		return nil, r.err
	}
	width, stride := r.schema.Width(), len(r.file.modes)
	n := min(len(b.lines)-r.row, batchRows, batchInputs/width)
	r.x = slices.Grow(r.x[:0], n*width)[:n*width]
	clear(r.x)
	r.batch = Batch{X: mat.NewDense(n, width, r.x), Labels: r.batch.Labels[:0], Targets: r.batch.Targets[:0]}
	for x := range slices.Chunk(r.x, width) {
		cells := b.values[r.row*stride : (r.row+1)*stride]
		if r.label != nil {
			r.batch.addLabel(r.schema.Task, cells[r.from[r.schema.label()]])
		}
		if r.file.libsvm {
			if cells, r.err = r.expand(b.rowPairs(r.row), b.lines[r.row]); r.err != nil {
				return nil, r.err
			}
		}
		r.encoder.encode(x, cells)
		r.row++
	}
	return &r.batch, nil
}

func (b *Batch) addLabel(task Task, y float64) {
	switch {
	case task == Regression:
		b.Targets = append(b.Targets, y)
	case math.IsNaN(y):
		b.Labels = append(b.Labels, -1)
	default:
		b.Labels = append(b.Labels, int(y))
	}
}

// advance reads a block, and turns its text into numbers and codes.
func (r *Reader) advance() error {
	f, b := r.file, &r.block
	err := f.nextBlock(b)
	if errors.Is(err, io.EOF) {
		if err := f.finish(func(j int, word string) bool { return j < len(r.cells) && r.cells[j].knows(word) }); err != nil {
			return err
		}
	}
	if err != nil {
		return err
	}
	f.parseBlock(b)
	for _, c := range b.texts {
		if column := r.cells[c.column]; column != nil {
			if b.values[int(c.row)*len(f.modes)+int(c.column)], err = column.read(c.text, b.lines[c.row]); err != nil {
				return err
			}
		}
	}
	return f.accept(b)
}

// Classes returns the schema's classes, followed by those that only this file
// has shown so far.
func (r *Reader) Classes() []string {
	if r.label == nil {
		return r.schema.Classes
	}
	return r.label.classes
}

// Counts returns the missing cells and new categories so far.
func (r *Reader) Counts() Counts { return r.encoder.counts() }

// Notes says what has been skipped, assumed or filled in so far.
func (r *Reader) Notes() []string {
	n := slices.Concat(r.file.notes, r.Counts().Notes())
	if r.sparse.dropped > 0 {
		n.addf("left out %s with an index above the training file's highest", count(r.sparse.dropped, "value", "values"))
	}
	return n
}

// Close closes the file, if [Open] opened it.
func (r *Reader) Close() error {
	if r.closer == nil {
		return nil
	}
	return r.closer.Close()
}
