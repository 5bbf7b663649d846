package table

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/memory"
)

// A Table is the labelled rows of a training file. It takes eight bytes a cell,
// so let go of it once a large file is encoded. Its methods may run at once.
type Table struct {
	Label  string // the name of the label's column
	Task   Task
	Reason string   // why it is that task
	Notes  []string // what was skipped, assumed or reinterpreted

	Classes    []string  // as first typed; numbers by value, then words
	Labels     []int     // for classification, each row's index into Classes
	Targets    []float64 // for regression, each row's label
	Unlabelled int       // rows left out for want of a label

	place  place
	budget memory.Budget
	schema Schema      // with the categories of all rows, and no fills
	rows   [][]float64 // cells, as an encoder takes them
}

// Len is the number of rows.
func (t *Table) Len() int { return len(t.rows) }

// Learn is SchemaFrom, until its callers have moved.
func (t *Table) Learn(rows []int) (*Schema, error) { return t.SchemaFrom(rows) }

// SchemaFrom takes fills and categories from the given rows alone, or from all rows
// if there is no list. The classes are always the table's.
func (t *Table) SchemaFrom(rows []int) (*Schema, error) {
	cells, err := t.pick(rows)
	if err != nil {
		return nil, err
	}
	s := t.schema
	s.Columns = slices.Clone(s.Columns)
	// Summing x/2^k is as exact as summing x, and cannot overflow.
	_, k := math.Frexp(float64(len(cells)))
	shrink := math.Ldexp(1, -k)
	sums, absent := make([]float64, len(s.Columns)), make([]int, len(s.Columns))
	for _, row := range cells {
		for j, v := range row {
			if math.IsNaN(v) {
				absent[j]++
			} else {
				sums[j] += float64(v * shrink)
			}
		}
	}
	for j := range s.Columns {
		switch c := &s.Columns[j]; {
		case c.Kind == Category:
			c.Categories, c.Fill = learnCategories(cells, j, c.Categories)
		case c.Kind == Number && absent[j] < len(cells):
			mean := sums[j] / float64(len(cells)-absent[j]) / shrink
			c.Fill = max(-math.MaxFloat64, min(mean, math.MaxFloat64))
		}
	}
	if s.Width() == 0 {
		return nil, t.place.errorf(0, "the training rows have no input that is not missing")
	}
	return &s, nil
}

// learnCategories returns those that occur, and the index of the commonest.
func learnCategories(cells [][]float64, j int, all []string) (found []string, commonest float64) {
	counts := make([]int, len(all))
	for _, row := range cells {
		if !math.IsNaN(row[j]) {
			counts[int(row[j])]++
		}
	}
	most := 0
	for i, n := range counts {
		if n > most {
			most, commonest = n, float64(len(found))
		}
		if n > 0 {
			found = append(found, all[i])
		}
	}
	return found, commonest
}

// Encode returns the inputs of the given rows, or of all rows if there is no
// list. The schema must have been learnt from this table.
func (t *Table) Encode(s *Schema, rows []int) (*mat.Dense, Counts, error) {
	cells, err := t.pick(rows)
	if err != nil {
		return nil, Counts{}, err
	}
	if err := s.Validate(); err != nil {
		return nil, Counts{}, err
	}
	if !slices.EqualFunc(s.Columns, t.schema.Columns, func(a, b Column) bool { return a.Name == b.Name && a.Kind == b.Kind }) {
		return nil, Counts{}, errors.New("the schema is of another table; read this one with a Reader")
	}
	width := s.Width()
	held := float64(len(t.rows)) * float64(len(s.Columns)+rowOverhead)
	if err := t.budget.Reserve(held).Check(float64(len(cells)) * float64(width)); err != nil {
		return nil, Counts{}, t.place.errorf(0, "a matrix of %s and %s %w; use fewer rows, or leave out columns of many categories with --ignore",
			count(len(cells), "row", "rows"), count(width, "input", "inputs"), err)
	}
	e := newEncoder(s, func(j int) int { return j })
	for k := range e.inputs {
		in := &e.inputs[k]
		codes := indexOf(s.Columns[in.column].Categories)
		for _, category := range t.schema.Columns[in.column].Categories {
			code, ok := codes[category]
			if !ok {
				code = newCategory
			}
			in.recode = append(in.recode, code)
		}
	}
	x := mat.NewDense(len(cells), width, nil)
	for i, row := range cells {
		e.encode(x.RawRowView(i), row)
	}
	return x, e.counts(), nil
}

func indexOf(words []string) map[string]int {
	index := make(map[string]int, len(words))
	for i, w := range words {
		index[w] = i
	}
	return index
}

func (t *Table) pick(rows []int) ([][]float64, error) {
	cells := t.rows
	if rows != nil {
		cells = make([][]float64, len(rows))
	}
	for k, i := range rows {
		if i < 0 || i >= len(t.rows) {
			return nil, fmt.Errorf("there is no row %d in a table of %d", i, len(t.rows))
		}
		cells[k] = t.rows[i]
	}
	if len(cells) == 0 {
		return nil, errors.New("no rows are chosen")
	}
	return cells, nil
}
