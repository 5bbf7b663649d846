package table

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"
)

// A Kind is what a column is to a model.
type Kind string

// The kinds of column.
const (
	Number   Kind = "number"   // one input, and a second if it has a Flag
	Category Kind = "category" // an input for each category: 1 for the row's, else 0
	Label    Kind = "label"
	Ignored  Kind = "ignored"
)

// A Column is one column of the training file.
type Column struct {
	Name string `json:"name,omitempty"` // empty if the file had no header
	Kind Kind   `json:"kind"`
	// Unit is "%", "date" or a currency's sign, if the numbers were written so.
	Unit string `json:"unit,omitempty"`
	// DateOrder is "dmy" or "mdy", if the dates were written with the year last.
	DateOrder string `json:"date_order,omitempty"`
	// Fill stands in for a missing cell: the median or the index of the empty category
	// if the training rows had blanks, and otherwise the mean or the commonest category's index.
	Fill float64 `json:"fill,omitempty"`
	// Flag says that the training rows had blanks, so that a second input is 1 for a missing number.
	Flag bool `json:"flag,omitempty"`
	// Categories are in Unicode's form NFKC, with true and false in lower case.
	Categories []string `json:"categories,omitempty"`
}

// A Schema says how the rows of a file become a model's inputs and labels. It
// is plain data, meant to be stored as JSON beside the model.
type Schema struct {
	Columns []Column `json:"columns"` // in the training file's order; LIBSVM's label is last
	Task    Task     `json:"task"`
	Classes []string `json:"classes,omitempty"` // as typed

	// How the training file was written, for what another file leaves open.
	Format    string   `json:"format,omitempty"`
	Delimiter string   `json:"delimiter,omitempty"`
	Decimal   string   `json:"decimal,omitempty"`
	Missing   []string `json:"missing,omitempty"`
}

func (c Column) input() bool { return c.Kind == Number || c.Kind == Category }

func (c Column) width() int {
	switch {
	case c.Flag:
		return 2
	case c.Kind == Number:
		return 1
	}
	return len(c.Categories)
}

// Width is the number of inputs: the columns of the matrix.
func (s *Schema) Width() (n int) {
	for _, c := range s.Columns {
		n += c.width()
	}
	return n
}

// Label is the name of the label's column, or else "column 5".
func (s *Schema) Label() string { return s.name(s.label()) }

// Features names the inputs, as in "age", "age is missing" and "colour=red".
func (s *Schema) Features() (names []string) {
	for j, c := range s.Columns {
		if c.Kind == Number {
			names = append(names, s.name(j))
		}
		for _, category := range c.Categories {
			if category != "" {
				names = append(names, s.name(j)+"="+category)
			}
		}
		if c.Flag || slices.Contains(c.Categories, "") { // The empty category is the last.
			names = append(names, s.name(j)+" is missing")
		}
	}
	return names
}

func (s *Schema) label() int {
	return slices.IndexFunc(s.Columns, func(c Column) bool { return c.Kind == Label })
}

// pick lists the columns of the given kinds.
func (s *Schema) pick(kinds ...Kind) []int {
	return indices(s.Columns, func(c Column) bool { return slices.Contains(kinds, c.Kind) })
}

func (s *Schema) name(j int) string {
	if j >= 0 && s.Columns[j].Name != "" {
		return s.Columns[j].Name
	}
	return place{column: j + 1}.String()
}

// Validate reports what no [Table.SchemaFrom] would have made.
func (s *Schema) Validate() error {
	if s == nil {
		return errors.New("there is no schema")
	}
	if j := slices.IndexFunc(s.Columns, Column.invalid); j >= 0 {
		return fmt.Errorf("the schema's column %d has a kind, a fill, a flag, categories or a date order that it cannot have", j+1)
	}
	switch labels := len(s.pick(Label)); {
	case labels != 1:
		return fmt.Errorf("the schema has %d label columns, not one", labels)
	case s.Width() < 1 || s.Width() > 2*(MaxInputs+1):
		return fmt.Errorf("the schema has %d inputs, not 1 to %d", s.Width(), MaxInputs)
	case s.Task != Regression && s.Task != Classification:
		return fmt.Errorf("the schema has the unknown task %s", quote(string(s.Task)))
	case s.Task == Regression && len(s.Classes) > 0, s.Task == Classification && (len(s.Classes) < 2 || len(s.Classes) > MaxClasses):
		return fmt.Errorf("the schema has %d classes for %s", len(s.Classes), s.Task)
	case repeats(s.Classes):
		return errors.New("the schema has a class twice")
	case Dialect{Format: s.Format, Delimiter: s.Delimiter, Decimal: s.Decimal}.Validate() != nil:
		return errors.New("the schema has an unknown format, delimiter or decimal mark")
	}
	return nil
}

func (c Column) invalid() bool {
	return !c.input() && c.Kind != Label && c.Kind != Ignored || c.Flag && c.Kind != Number || Dialect{DateOrder: c.DateOrder}.Validate() != nil ||
		c.Kind != Category && len(c.Categories) > 0 || repeats(c.Categories) || math.IsNaN(c.Fill) || math.IsInf(c.Fill, 0) ||
		c.Kind == Category && (isFraction(c.Fill) || c.Fill < 0 || c.Fill >= float64(max(1, len(c.Categories))))
}

func repeats(words []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(words)))) < len(words)
}

// A Count is a number of cells in one column.
type Count struct {
	Column string
	Cells  int
}

// Counts lists the columns with cells that could not be taken as they were.
type Counts struct {
	Missing []Count
	New     []Count // categories that the training rows lack; all their indicators are 0
}

// Notes puts the counts into sentences.
func (c Counts) Notes() []string {
	var n notes
	for _, missing := range c.Missing {
		n.add("missing cells are filled in, and marked where the training rows had any", fmt.Sprintf("%s (%d)", printable(missing.Column), missing.Cells))
	}
	for _, novel := range c.New {
		n.add("some cells have a new category, which the training rows lack", fmt.Sprintf("%s (%d)", printable(novel.Column), novel.Cells))
	}
	return n.sentences()
}

// newCategory is the code of a category that a Schema lacks.
const newCategory = -1

// An encoder turns cells into inputs. A cell is a number, the code of a category, or NaN if it is missing.
type encoder struct {
	schema         *Schema
	inputs         []int          // the columns that have any
	first          []int          // of each column's inputs
	missing, novel []atomic.Int64 // cells of each column
}

func newEncoder(s *Schema) *encoder {
	n, next := len(s.Columns), 0
	return &encoder{
		schema: s, inputs: indices(s.Columns, func(c Column) bool { return c.width() > 0 }), missing: make([]atomic.Int64, n), novel: make([]atomic.Int64, n),
		first: mapped(s.Columns, func(c Column) int { next += c.width(); return next - c.width() }),
	}
}

// put writes the cell of column j into a row of inputs, which starts as zeros.
func (e *encoder) put(x []float64, j int, cell float64) {
	c := &e.schema.Columns[j]
	if x = x[e.first[j]:]; math.IsNaN(cell) {
		e.missing[j].Add(1)
		if cell = c.Fill; c.Flag {
			x[1] = 1
		}
	}
	switch {
	case c.Kind == Number:
		x[0] = cell
	case cell == newCategory:
		e.novel[j].Add(1)
	default:
		x[int(cell)] = 1
	}
}

func (e *encoder) counts() (c Counts) {
	for _, j := range e.inputs {
		if n := int(e.missing[j].Load()); n > 0 {
			c.Missing = append(c.Missing, Count{e.schema.name(j), n})
		}
		if n := int(e.novel[j].Load()); n > 0 {
			c.New = append(c.New, Count{e.schema.name(j), n})
		}
	}
	return c
}
