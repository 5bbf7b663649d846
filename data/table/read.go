package table

import (
	"io"
	"math"
	"os"
	"slices"

	"github.com/annet/annet/internal/memory"
)

// ReadFile reads the training file at path.
func ReadFile(path string, o Options) (*Table, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // Nothing was written.
	return Read(f, path, o)
}

// Read reads a training file, gzipped or not. Errors call it by name.
func Read(r io.Reader, name string, o Options) (*Table, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	f, err := openFile(r, name, o.Dialect)
	if err != nil {
		return nil, err
	}
	l := &loader{file: f, options: o, budget: memory.NewBudget(o.MaxMemory)}
	if f.libsvm {
		err = l.readLIBSVM()
	} else {
		err = l.readDelimited()
	}
	if err != nil {
		return nil, err
	}
	err = f.finish(func(j int, text string) bool {
		return j < len(l.columns) && slices.ContainsFunc(l.columns[j].words, func(w word) bool { return w.text == text && w.cells > 1 })
	})
	if err != nil {
		return nil, err
	}
	return l.table()
}

// A loader is a training file on its way to a Table.
type loader struct {
	*file
	options Options
	budget  memory.Budget
	columns []*column
	label   int
	rows    [][]float64
}

func (l *loader) readDelimited() error {
	t, err := l.findTop(l.options.Header, l.namedInOptions)
	if err != nil {
		return err
	}
	if err := l.begin(t); err != nil {
		return err
	}
	width := l.width(t)
	if width < 2 {
		return l.errorf(l.line, "found one column, and a table needs an input and a label; name the delimiter with --delimiter")
	}
	if l.names == nil {
		l.notes.addf("no header, so line %d is data; if it names the columns, use --header yes", l.line)
		if width < t.width {
			l.notes.addf("the rows end in a delimiter, so column %d is taken for the last", width)
		}
	}
	for j := range width {
		l.columns = append(l.columns, newColumn(l.column(j), l.spelling))
	}
	if err := l.assignRoles(); err != nil {
		return err
	}
	l.modes = make([]mode, width)
	for j, c := range l.columns {
		if c.kind == Ignored {
			l.modes[j] = skipped
		} else if c.kind == Label || c.forced {
			l.modes[j] = asText
		}
	}
	l.sniffDecimal()
	l.sniffDateOrder()
	for _, c := range l.columns {
		c.spelling = l.spelling
	}
	return l.eachBlock(l.take)
}

// take adds a block's rows.
func (l *loader) take(b *block) (err error) {
	width := len(l.columns)
	texts := make([]int, width)
	for _, c := range b.texts {
		texts[c.column]++
	}
	for j, c := range l.columns {
		if plain := len(b.lines) - texts[j]; plain > 0 && c.kind != Ignored {
			i := 0
			for math.IsNaN(b.values[i*width+j]) {
				i++
			}
			c.countNumbers(plain, "", []byte(numberKey(b.values[i*width+j])), b.lines[i])
		}
	}
	for _, c := range b.texts {
		if b.values[int(c.row)*width+int(c.column)], err = l.columns[c.column].read(c.text, b.lines[c.row]); err != nil {
			return err
		}
	}
	l.rows = slices.AppendSeq(l.rows, slices.Chunk(b.values, width))
	return l.checkSize(width)
}

// checkSize refuses the rows so far, if they and their matrix would not fit.
func (l *loader) checkSize(width int) error {
	if err := l.budget.Check(float64(l.tail.rows) * float64(2*width+rowOverhead)); err != nil {
		return l.errorf(0, "holding %s of %s %w; use fewer rows or columns", count(l.tail.rows, "row", "rows"), count(width, "column", "columns"), err)
	}
	return nil
}

// rowOverhead is a row's slice and label, in float64s.
const rowOverhead = 4
