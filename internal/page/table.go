package page

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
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

// Markdown returns the table and its notes. The title is for the caller to set as a heading.
func (t Table) Markdown() string {
	text, gap := strings.TrimSpace(t.render(escape, codeCell, tablewriter.WithRenderer(renderer.NewMarkdown()))), "\n\n"
	for _, n := range t.Notes {
		text, gap = text+gap+"> "+escape(n), "\n>\n"
	}
	return text
}

// String returns the title, the table and its notes for a terminal. A row starts with its first cell, as grep would like.
func (t Table) String() string {
	const gap = "  "
	var b strings.Builder
	if t.Title != "" {
		b.WriteString(oneLine(t.Title) + "\n")
	}
	plain := tw.Rendition{Borders: tw.BorderNone, Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}}}
	for line := range strings.Lines(t.render(oneLine, nil,
		tablewriter.WithRenderer(renderer.NewBlueprint(plain)), tablewriter.WithPadding(tw.Padding{Right: gap, Overwrite: true}))) {
		b.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	for _, n := range t.Notes {
		b.WriteString(Wrap(oneLine(n)) + "\n")
	}
	return b.String()
}

// Wrap breaks text into lines that fit a terminal.
func Wrap(text string) string { return wordwrap.WrapString(text, 80) }

// Print writes the table for a terminal.
func (t Table) Print(w io.Writer) error {
	_, err := io.WriteString(w, t.String())
	return err
}

// render lays the table out. With no way to write code, it drops those columns.
func (t Table) render(text, code func(string) string, style ...tablewriter.Option) string {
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
	out := tablewriter.NewTable(&b, append(style,
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithAlignment(align))...)
	out.Header(header)
	_ = out.Bulk(rows) // rows of strings into a buffer cannot fail
	_ = out.Render()
	return b.String()
}
