package table

import (
	"fmt"
	"math"
)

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
	schema                *Schema
	inputs                []int // the columns that have any
	first, missing, novel []int // of each column: its first input, and its counts
}

func newEncoder(s *Schema) *encoder {
	n, next := len(s.Columns), 0
	return &encoder{
		schema: s, inputs: indices(s.Columns, func(c Column) bool { return c.width() > 0 }), missing: make([]int, n), novel: make([]int, n),
		first: mapped(s.Columns, func(c Column) int { next += c.width(); return next - c.width() }),
	}
}

// put writes the cell of column j into a row of inputs, which starts as zeros.
func (e *encoder) put(x []float64, j int, cell float64) {
	c := &e.schema.Columns[j]
	if x = x[e.first[j]:]; math.IsNaN(cell) {
		if cell, e.missing[j] = c.Fill, e.missing[j]+1; c.Flag {
			x[1] = 1
		}
	}
	switch {
	case c.Kind == Number:
		x[0] = cell
	case cell == newCategory:
		e.novel[j]++
	default:
		x[int(cell)] = 1
	}
}

func (e *encoder) counts() (c Counts) {
	for _, j := range e.inputs {
		if e.missing[j] > 0 {
			c.Missing = append(c.Missing, Count{e.schema.name(j), e.missing[j]})
		}
		if e.novel[j] > 0 {
			c.New = append(c.New, Count{e.schema.name(j), e.novel[j]})
		}
	}
	return c
}
