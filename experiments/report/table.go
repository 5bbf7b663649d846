package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// A table has a row for each of some cells.
type table struct {
	page.Table
	cells []result.Cell // by row; the zero Cell for a row that only heads others
}

func newTable(title string, columns ...page.Column) *table {
	return &table{Table: page.Table{Title: title, Columns: columns}}
}

// add adds a cell's row.
func (t *table) add(c result.Cell, row ...string) {
	t.cells = append(t.cells, c)
	t.Add(append(row, make([]string, len(t.Columns)-len(row))...)...)
}

// setApart adds the row that parts the paper's rows from the tuned network's.
func (t *table) setApart(notes ...string) {
	t.add(result.Cell{}, beyond)
	t.Note(notes...)
}

// column adds a column of what text says about each cell, unless that is nothing.
func (t *table) column(column page.Column, text func(result.Cell) string) bool {
	texts := make([]string, len(t.cells))
	for i, c := range t.cells {
		if c.ID != "" {
			texts[i] = text(c)
		}
	}
	if !slices.ContainsFunc(texts, func(s string) bool { return s != "" }) {
		return false
	}
	t.Columns = append(t.Columns, column)
	for i := range t.Rows {
		t.Rows[i] = append(t.Rows[i], texts[i])
	}
	return true
}

// dated finishes the table, with the original time of any reused cell.
func (t *table) dated() page.Table {
	if t.column(page.Words("Reused from"), reusedFrom) {
		t.Note("A reused cell comes from the cache, with the training times measured when it was first computed (UTC).")
	}
	return t.Table
}

// repeatable is dated, with the command that computes each row.
func (t *table) repeatable() page.Table {
	t.dated()
	t.column(page.Code("Command"), command)
	return t.Table
}

func reusedFrom(c result.Cell) string {
	switch {
	case c.Reused == nil:
		return ""
	case c.Reused.Whole:
		return minute(c.Reused.Computed)
	}
	return minute(c.Reused.Computed) + ", in part"
}

// jobOf returns a cell's id without the step that tells it from the others of the same fit.
func jobOf(c result.Cell) string {
	return strings.TrimSuffix(strings.TrimSuffix(c.ID, "/train"), "/test")
}

func command(c result.Cell) string {
	const defaultSeed = 1
	line := "annet reproduce " + jobOf(c)
	if c.Scope == result.Quick {
		line += " --quick"
	}
	if c.Provenance.Seed != defaultSeed {
		line += fmt.Sprint(" --seed ", c.Provenance.Seed)
	}
	return line
}

// standing returns the verdict or why there is none, and flags fits that did not converge.
func (t *table) standing(c result.Cell) string {
	text := string(Judge(c))
	if text != "" {
		t.Note(verdictRule)
	}
	switch c.Scope {
	case result.Quick:
		text = "(partial)"
	case result.Reduced:
		text = "(reduced)"
	}
	if len(c.Warnings) > 0 {
		text = strings.TrimPrefix(text+", not converged", ", ")
	}
	return text
}

// rank formats a cell's rank, and explains the mark of an estimate under the table.
func (t *table) rank(c result.Cell) string {
	if c.Solver == nil {
		return ""
	}
	if c.Solver.Estimated {
		t.Note("A rank marked ≈ is an estimate.")
		return "≈" + strconv.Itoa(c.Solver.Rank)
	}
	return strconv.Itoa(c.Solver.Rank)
}

const mostNotes = 2

// remarks puts a cell's warnings and notes under the table. A long list of notes, such as each fold's settings, is left to [longNotes].
func (t *table) remarks(name string, c result.Cell) {
	notes := c.Notes
	if len(notes) > mostNotes {
		notes = nil
	}
	for _, text := range slices.Concat(c.Warnings, notes) {
		t.Note(name + ": " + text + ".")
	}
}

func longNotes(cells []result.Cell) page.Table {
	t := page.Table{Title: "Notes on the fits", Columns: []page.Column{page.Words("Cell"), page.Words("Notes")}}
	for _, c := range cells {
		if len(c.Notes) > mostNotes {
			t.Add(c.ID, strings.Join(c.Notes, "; "))
		}
	}
	return t
}
