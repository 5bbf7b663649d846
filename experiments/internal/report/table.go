package report

import (
	"slices"
	"strings"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// Beyond heads the rows that the paper does not have.
const Beyond = "Not in the paper"

// A Row is a cell's line in a table.
type Row struct {
	result.Cell
	Name      string
	Footnotes []string
	Unprinted string // what stands for the paper's figure, if it has none
	Apart     bool   // it goes below the paper's rows
}

// A Column says one thing about each row, and may add notes to the table.
type Column struct {
	page.Column
	Text func(t *Table, r Row) string
}

// Headed returns a column of numbers under another heading.
func (c Column) Headed(heading string) Column { return Column{page.Number(heading), c.Text} }

// A Table is one in the making.
type Table struct {
	page.Table
	On *Page
}

// Text makes a column that needs nothing but the row. The notes go with it, if it is shown.
func Text(column page.Column, text func(Row) string, notes ...string) Column {
	return Column{column, func(t *Table, r Row) string {
		s := text(r)
		if s != "" {
			t.Note(notes...)
		}
		return s
	}}
}

// Tabulate makes a table of the rows, without the columns that have nothing to say.
func (p *Page) Tabulate(title string, rows []Row, columns ...Column) page.Table {
	t := &Table{page.Table{Title: title}, p}
	var within, apart []Row
	for _, r := range rows {
		if r.Apart {
			apart = append(apart, r)
		} else {
			within = append(within, r)
		}
	}
	rows = slices.Concat(within, apart)
	t.Rows = make([][]string, len(rows))
	for _, column := range columns {
		texts := make([]string, len(rows))
		for i, r := range rows {
			texts[i] = column.Text(t, r)
		}
		if strings.Join(texts, "") == "" {
			continue
		}
		t.Columns = append(t.Columns, column.Column)
		for i, text := range texts {
			t.Rows[i] = append(t.Rows[i], text)
		}
	}
	if len(apart) > 0 {
		t.Rows = slices.Insert(t.Rows, len(within), []string{Beyond})
	}
	for _, r := range rows {
		t.Note(r.Footnotes...)
	}
	return t.Table
}

const mostNotes = 2

// Remarks words a cell's warnings and notes as footnotes. A long list of notes, such as each fold's settings, is left to [LongNotes].
func Remarks(name string, c result.Cell) []string {
	remarks := slices.Clone(c.Warnings)
	if len(c.Notes) <= mostNotes {
		remarks = append(remarks, c.Notes...)
	}
	for i, text := range remarks {
		remarks[i] = name + ": " + text + "."
	}
	return remarks
}

// LongNotes has the notes that are too many for footnotes.
func LongNotes(cells []result.Cell) page.Table {
	t := page.Table{Title: "Notes on the fits", Columns: []page.Column{page.Words("Cell"), page.Words("Notes")}}
	for _, c := range cells {
		if len(c.Notes) > mostNotes {
			t.Add(c.ID, strings.Join(c.Notes, "; "))
		}
	}
	return t
}
