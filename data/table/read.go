package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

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
	defer f.close() //nolint:errcheck // Nothing was written.
	l := &loader{file: f, options: o, budget: memory.NewBudget(o.MaxMemory), result: new(Table)}
	if onDisk, ok := r.(fs.File); ok {
		if info, err := onDisk.Stat(); err == nil {
			l.size = float64(info.Size())
		}
	}
	for _, step := range []func() error{l.findColumns, l.assignRoles, l.readCells} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return l.table()
}

// A loader is a training file on its way to a Table.
type loader struct {
	*file
	options Options
	budget  memory.Budget
	columns []*column
	size    float64 // of the file in bytes, or 0
	result  *Table

	label, group, time *column
}

func (l *loader) findColumns() error {
	if l.format == formatLIBSVM {
		if err := l.measureLIBSVM(); err != nil {
			return err
		}
	}
	label := fold(l.options.Label)
	err := l.start(func(r row) verdict {
		if label != "" && !isNumber(label) && len(r.filled()) > 1 && slices.Contains(mapped(r.cells, fold), label) {
			return isHeader
		}
		return unsure
	})
	switch {
	case err != nil:
		return err
	case l.width < 2:
		return l.errorf(l.top, "found one column, and a table needs an input and a label; name the delimiter with %s", option("Delimiter"))
	case l.names == nil:
		if l.notes.add(advise(l.spell, "no header, so line %d is data; if it names the columns, use %s", l.top, Setting{"Header", "yes"})); l.width < l.widest {
			l.notes.add(fmt.Sprintf("the rows end in a delimiter, so column %d is taken for the last", l.width))
		}
	}
	for j := range l.width {
		l.columns = append(l.columns, &column{field: field{place: l.columnAt(j)}, nominal: j < len(l.nominal) && l.nominal[j], index: map[string]int{}})
	}
	return nil
}

// assignRoles applies the options that name columns.
func (l *loader) assignRoles() error {
	var errs []error
	apply := func(option string, names []string, role func(*column)) {
		for _, name := range names {
			j, err := l.find(Setting{option, name})
			if errs = append(errs, err); err == nil {
				role(l.columns[j])
			}
		}
	}
	apply("Ignore", l.options.Ignore, func(c *column) { c.kind = Ignored })
	apply("Use", l.options.Use, func(c *column) { c.wanted = true })
	apply("Categorical", l.options.Categorical, func(c *column) { c.wanted, c.forced = true, true })
	apply("Group", optional(l.options.Group), func(c *column) { l.group, c.kind, c.forced = c, Ignored, true })
	apply("Time", optional(l.options.Time), func(c *column) { l.time = c })
	for _, c := range l.columns {
		if c.kind != Ignored && c != l.time && (l.format != formatLIBSVM || c.column == l.width) {
			l.label = c
		}
	}
	apply("Label", optional(l.options.Label), func(c *column) { l.label = c })
	if l.label == nil || l.label.kind == Ignored || l.label == l.time {
		return l.errorf(0, "the label cannot be ignored, nor be the group or the time")
	} else if l.time != nil && l.time.forced {
		return l.time.errorf(0, "the time cannot also be the group or hold categories")
	}
	l.label.kind = Label
	for j, c := range l.columns {
		// pandas and R write the rows' names before the columns.
		index := l.names != nil && (j == 0 && c.name == "" || strings.HasPrefix(c.name, "Unnamed: 0"))
		if index && c.kind == "" && !c.wanted && slices.ContainsFunc(l.sample, func(r row) bool { return r.at(j) != "" }) &&
			!slices.ContainsFunc(l.sample, func(r row) bool { return isNumber(r.at(j)) && strings.ContainsAny(r.at(j), ".,") }) {
			l.leaveOut(c, "an ID")
		}
	}
	return errors.Join(errs...)
}

func optional(name string) []string { return row{cells: []string{name}}.filled() }

// setting applies an option to a column: by name, unless that would not find it.
func (l *loader) setting(option string, c *column) Setting {
	if c.name == "" || printable(c.name) != c.name || len(indices(l.names, func(name string) bool { return name == c.name })) > 1 {
		return Setting{option, strconv.Itoa(c.column)}
	}
	return Setting{option, c.name}
}

// readCells splits one batch of rows while other goroutines convert the one before.
func (l *loader) readCells() error {
	read := indices(l.columns, func(c *column) bool { return c.kind != Ignored || c == l.group || c == l.time })
	l.findNotation(read, "")
	expected := 0 // Columns that grew by steps would touch several times their memory.
	if rows := 1.05 * l.size / float64(l.bytes) * float64(len(l.sample)); l.format == formatCSV && l.checkSize(int(rows), len(read), 0) == nil {
		expected = int(rows)
	}
	for _, j := range read {
		c := l.columns[j]
		// A wide table cannot afford to remember as many spellings in each column.
		c.notation, c.room, c.cells = l.notation, max(40, min(MaxCategories, 1_000_000/l.width)), make([]float64, 0, expected)
	}
	l.label.room = 2 * MaxClasses
	var converting sync.WaitGroup
	defer converting.Wait()
	for batches := 1; ; batches++ {
		batch, err := l.nextRows(max(16, 1<<16/l.width))
		converting.Wait()
		if batches%64 == 0 { // The split rows would pile up until they matched the table in size.
			runtime.GC()
		}
		words := 0
		for _, j := range read {
			l.settleEarly(l.columns[j])
			words += len(l.columns[j].words)
		}
		if err = cmp.Or(l.checkSize(l.rows, len(read), words), err); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		l.result.Lines = append(l.result.Lines, mapped(batch, func(r row) int { return r.line })...)
		for share := range slices.Chunk(read, 1+len(read)/min(runtime.GOMAXPROCS(0), 4)) {
			converting.Go(func() {
				for _, r := range batch {
					for _, j := range share {
						l.columns[j].add(r.cells[j], r.line)
					}
				}
			})
		}
		if err != nil {
			return nil
		}
	}
}

// checkSize refuses the rows so far, if they and their matrix would not fit.
func (l *loader) checkSize(rows, width, words int) error {
	const floatsAWord = 12
	if err := l.budget.Check(2*float64(rows)*float64(width) + floatsAWord*float64(words)); err != nil {
		return l.wrap(0, fmt.Errorf("holding %s of %s %w; use fewer rows or columns", count(rows, "row"), count(width, "column"), err))
	}
	return nil
}
