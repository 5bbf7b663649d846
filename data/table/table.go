package table

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/sample"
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
	Groups     []int     // each row's group, counted from 0, if there is an Options.Group; a blank is a group of its own
	Times      []float64 // each row's time, if there is an Options.Time
	Lines      []int     // each row's line in the file
	Unlabelled int       // rows left out for want of a label

	place  place
	budget memory.Budget
	schema Schema      // with the categories of all rows, and no fills
	cells  [][]float64 // of each column that is an input, as an encoder takes them
}

// Len is the number of rows.
func (t *Table) Len() int { return len(t.Labels) + len(t.Targets) }

// SchemaFrom takes fills, flags and categories from the given rows alone, or from
// all rows if there is no list. The classes are always the table's.
func (t *Table) SchemaFrom(rows []int) (*Schema, error) {
	rows, err := t.check(rows)
	if err != nil {
		return nil, err
	}
	s, scratch := t.schema, make([]float64, len(rows))
	s.Columns = slices.Clone(s.Columns)
	for _, j := range s.pick(Number, Category) {
		cells, c := scratch[:0], &s.Columns[j]
		for _, i := range rows {
			if cell := t.cells[j][i]; !math.IsNaN(cell) {
				cells = append(cells, cell)
			}
		}
		if c.Kind == Number {
			if c.Flag = len(cells) < len(rows); c.Flag { // The middle one or two, which no wild value moves.
				cells = evenlySpread(cells)
				slices.Sort(cells)
				cells = cells[max(0, len(cells)-1)/2 : min(len(cells), len(cells)/2+1)]
			}
			for _, v := range cells { // in order, so that every machine rounds alike
				c.Fill += v
			}
			c.Fill /= float64(max(1, len(cells)))
			continue
		}
		counts := make([]int, len(c.Categories))
		for _, code := range cells {
			counts[int(code)]++
		}
		found := indices(counts, func(n int) bool { return n > 0 })
		if c.Categories = mapped(found, func(code int) string { return c.Categories[code] }); len(cells) < len(rows) {
			c.Fill, c.Categories = float64(len(found)), append(c.Categories, "")
		} else {
			c.Fill = float64(slices.Index(found, slices.Index(counts, slices.Max(counts))))
		}
	}
	return &s, nil
}

// Learn is the former name of [Table.SchemaFrom].
//
// Deprecated: Use SchemaFrom.
func (t *Table) Learn(rows []int) (*Schema, error) { return t.SchemaFrom(rows) }

// evenlySpread keeps enough values for a median, since sorting a million takes longer than reading them.
func evenlySpread(values []float64) []float64 {
	kept := min(len(values), 1<<16)
	for i := range kept {
		values[i] = values[int64(i)*int64(len(values))/int64(kept)]
	}
	return values[:kept]
}

// Encode returns the inputs of the given rows, or of all rows if there is no
// list. The schema must have been taken from this table.
func (t *Table) Encode(s *Schema, rows []int) (*mat.Dense, Counts, error) {
	rows, err := t.check(rows)
	if err = errors.Join(err, s.Validate()); err != nil {
		return nil, Counts{}, err
	}
	if !slices.EqualFunc(s.Columns, t.schema.Columns, func(a, b Column) bool { return a.Name == b.Name && a.Kind == b.Kind }) {
		return nil, Counts{}, errors.New("the schema is of another table; read this one with a Reader")
	}
	e, width := newEncoder(s), s.Width()
	if err := t.budget.Reserve(float64(t.Len()) * float64(len(e.inputs)+1)).Check(float64(len(rows)) * float64(width)); err != nil {
		return nil, Counts{}, t.place.wrap(0, fmt.Errorf("a matrix of %s and %s %w; use fewer rows, or leave out columns of many categories with %s",
			count(len(rows), "row"), count(width, "input"), err, advise(t.place.spell, "%s", option("Ignore"))))
	}
	codes := make([][]float64, len(s.Columns)) // the schema's for each of the table's categories
	for _, j := range s.pick(Category) {
		known := indexOf(s.Columns[j].Categories)
		codes[j] = mapped(t.schema.Columns[j].Categories, func(category string) float64 {
			if code, ok := known[category]; ok {
				return float64(code)
			}
			return newCategory
		})
	}
	x := mat.NewDense(len(rows), width, nil)
	var encoding sync.WaitGroup
	for first, share := 0, max(1<<14, 1+len(rows)/runtime.GOMAXPROCS(0)); first < len(rows); first += share {
		encoding.Go(func() {
			for k, i := range rows[first:min(first+share, len(rows))] {
				inputs := x.RawRowView(first + k)
				for _, j := range e.inputs {
					cell := t.cells[j][i]
					if codes[j] != nil && !math.IsNaN(cell) {
						cell = codes[j][int(cell)]
					}
					e.put(inputs, j, cell)
				}
			}
		})
	}
	encoding.Wait()
	return x, e.counts(), nil
}

// check returns the list of rows, which is of all if it was nil.
func (t *Table) check(rows []int) ([]int, error) {
	if rows == nil {
		return sample.Others(t.Len(), nil), nil
	}
	if len(rows) == 0 || slices.Min(rows) < 0 || slices.Max(rows) >= t.Len() {
		return nil, fmt.Errorf("the rows must be one or more of those from 0 to %d", t.Len()-1)
	}
	return rows, nil
}
