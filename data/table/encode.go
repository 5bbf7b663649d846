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
	Missing []Count // filled from the training rows
	New     []Count // categories that the training rows lack; all their indicators are 0
}

// Notes puts the counts into sentences.
func (c Counts) Notes() []string {
	var n notes
	if total, columns := summarise(c.Missing); total > 0 {
		n.addf("filled %s from the training rows: %s", count(total, "missing cell", "missing cells"), columns)
	}
	if total, columns := summarise(c.New); total > 0 {
		n.addf("%s a new category, which the training rows lack: %s", count(total, "cell has", "cells have"), columns)
	}
	return n
}

func summarise(counts []Count) (total int, columns string) {
	items := make([]string, len(counts))
	for i, c := range counts {
		total += c.Cells
		items[i] = fmt.Sprintf("%s (%d)", printable(c.Column), c.Cells)
	}
	return total, list(items)
}

// newCategory is the code of a category that a Schema lacks.
const newCategory = -1

// An encoder turns rows of cells into rows of inputs. A cell is a number, the
// code of a category, or NaN if it is missing.
type encoder struct {
	schema *Schema
	inputs []input
}

type input struct {
	column         int // in the schema
	from, to       int // in a row of cells and in a row of inputs
	fill           float64
	category       bool
	recode         []int // the schema's code for each of the cells', if they differ
	missing, novel int
}

// newEncoder finds the schema's column j at from(j) in a row of cells.
func newEncoder(s *Schema, from func(j int) int) *encoder {
	e, to := &encoder{schema: s}, 0
	for j, c := range s.Columns {
		if c.width() > 0 {
			e.inputs = append(e.inputs, input{column: j, from: from(j), to: to, fill: c.Fill, category: c.Kind == Category})
			to += c.width()
		}
	}
	return e
}

// encode fills x, which must be zero.
func (e *encoder) encode(x, cells []float64) {
	for k := range e.inputs {
		in := &e.inputs[k]
		v := cells[in.from]
		if math.IsNaN(v) {
			v = in.fill
			in.missing++
		} else if in.recode != nil {
			v = float64(in.recode[int(v)])
		}
		switch {
		case !in.category:
			x[in.to] = v
		case v == newCategory:
			in.novel++
		default:
			x[in.to+int(v)] = 1
		}
	}
}

func (e *encoder) counts() (c Counts) {
	for _, in := range e.inputs {
		if in.missing > 0 {
			c.Missing = append(c.Missing, Count{e.schema.name(in.column), in.missing})
		}
		if in.novel > 0 {
			c.New = append(c.New, Count{e.schema.name(in.column), in.novel})
		}
	}
	return c
}
