package page

import (
	"bytes"
	"slices"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"
)

// A Table holds plain text. Each way of writing it does its own escaping.
type Table struct {
	Title   string
	Columns []Column
	Rows    [][]string
	Notes   []string // a page says each once, under the first table that has it
}

// A Column is a name and a way of setting the cells under it.
type Column struct {
	name  string
	align tw.Align
	code  bool
}

// Words is a column of text. In HTML a long cell wraps.
func Words(name string) Column { return Column{name: name, align: tw.AlignLeft} }

// Number is a column set to the right.
func Number(name string) Column { return Column{name: name, align: tw.AlignRight} }

// Code is a column of commands or digests. A terminal has no room for it, and leaves it out.
func Code(name string) Column { return Column{name: name, align: tw.AlignLeft, code: true} }

// Add adds a row.
func (t *Table) Add(row ...string) { t.Rows = append(t.Rows, row) }

// Note adds the notes that the table does not have yet.
func (t *Table) Note(notes ...string) {
	for _, n := range notes {
		if !slices.Contains(t.Notes, n) {
			t.Notes = append(t.Notes, n)
		}
	}
}

// render lays the table out. With no way to write code, it drops those columns.
func (t Table) render(style tw.Renderer, text, code func(string) string) string {
	var header []string
	var align tw.Alignment
	rows := make([][]string, len(t.Rows))
	for j, c := range t.Columns {
		write := text
		if c.code {
			write = code
		}
		if write == nil {
			continue
		}
		header, align = append(header, text(c.name)), append(align, c.align)
		for i, row := range t.Rows {
			cell := ""
			if j < len(row) {
				cell = write(row[j])
			}
			rows[i] = append(rows[i], cell)
		}
	}
	var b bytes.Buffer
	out := tablewriter.NewTable(&b,
		tablewriter.WithRenderer(style),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithAlignment(align))
	out.Header(header)
	_ = out.Bulk(rows) // rows of strings into a buffer cannot fail
	_ = out.Render()
	return b.String()
}
