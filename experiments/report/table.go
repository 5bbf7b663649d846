package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// A table is plain text; escaping is left to each way of writing it.
type table struct {
	title   string
	columns []column
	rows    [][]string
	notes   []string
	figures []picture
	detail  bool // too much for the terminal
}

type column struct {
	name  string
	align tw.Align
}

func words(name string) column  { return column{name, tw.AlignLeft} }
func number(name string) column { return column{name, tw.AlignRight} }

// A picture is a file in figures/.
type picture struct {
	caption, file string
	linkOnly      bool // it shows a data set's own images, and is not distributed
}

func (t *table) add(row ...string) { t.rows = append(t.rows, row) }

func (t *table) note(notes ...string) {
	for _, n := range notes {
		if !slices.Contains(t.notes, n) {
			t.notes = append(t.notes, n)
		}
	}
}

func (t table) render(w io.Writer, style tw.Renderer, escape func(string) string) error {
	var header []string
	var align tw.Alignment
	for _, c := range t.columns {
		header, align = append(header, escape(c.name)), append(align, c.align)
	}
	out := tablewriter.NewTable(w,
		tablewriter.WithRenderer(style),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithAlignment(align))
	out.Header(header)
	for _, row := range t.rows {
		row = slices.Clone(row)
		for i := range row {
			row[i] = escape(row[i])
		}
		if err := out.Append(row); err != nil {
			return err
		}
	}
	return out.Render()
}

// text writes the table for a terminal, without the notes that an earlier table has said.
func (t table) text(w io.Writer, said map[string]bool) error {
	fmt.Fprintf(w, "\n%s\n", t.title)
	rules := renderer.NewBlueprint(tw.Rendition{
		Borders:  tw.BorderNone,
		Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
	})
	if err := t.render(w, rules, oneLine); err != nil {
		return err
	}
	for _, n := range t.notes {
		if !said[n] {
			fmt.Fprintln(w, wordwrap.WrapString(oneLine(n), 80))
		}
		said[n] = true
	}
	return nil
}

func (t table) markdown(w io.Writer, said map[string]bool) error {
	fmt.Fprintf(w, "\n## %s\n\n", escapeMarkdown(t.title))
	if err := t.render(w, renderer.NewMarkdown(), escapeMarkdown); err != nil {
		return err
	}
	for _, n := range t.notes {
		if !said[n] {
			fmt.Fprintf(w, "\n%s\n", escapeMarkdown(n))
		}
		said[n] = true
	}
	for _, p := range t.figures {
		if p.linkOnly {
			fmt.Fprintf(w, "\n[%s](../figures/%s) is drawn by each run and not kept in the repository.\n", p.caption, p.file)
		} else {
			fmt.Fprintf(w, "\n![%s](../figures/%s)\n", p.caption, p.file)
		}
	}
	return nil
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

var markdownEscaper = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`",
	"[", `\[`, "]", `\]`, "<", `\<`, "&", `\&`, "~", `\~`, "#", `\#`, "$", `\$`)

func escapeMarkdown(s string) string { return markdownEscaper.Replace(oneLine(s)) }
