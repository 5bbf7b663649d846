package uci

import (
	"io"
	"slices"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/internal/standings"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

func (t table) field(p *report.Page, set data.Entry) standings.Field {
	return standings.Of(set.Title, t.methods, p.Cells.Under(name+"/"+set.Name))
}

func (t table) section(p *report.Page) {
	if p.Terminal {
		for _, set := range t.sets {
			p.Table(column(p, set, t.field(p, set)))
			p.Table(t.field(p, set).Contrasts(p)...)
		}
		return
	}
	var fields []standings.Field
	var plots []report.Picture
	for _, set := range t.sets {
		fields, plots = append(fields, t.field(p, set)), append(plots, t.field(p, set).Plot(p, "time-"+set.Name+".png")...)
	}
	p.Table(t.overview(p), standings.Summary(fields...))
	p.Say("[table1.md](table1.md) adds each cell's spread, settings and cost, [comparison.md](comparison.md) has the tests against every rival, " +
		"and [table1.tex](table1.tex) has these tables for LaTeX.")
	p.Show(plots...)
	samples.Mention(p)
}

func (t table) detail(p *report.Page) {
	for _, set := range t.sets {
		p.Table(column(p, set, t.field(p, set)))
	}
	cells := p.Cells.Under(name)
	p.Table(standings.Grids(cells, paperWidths), report.LongNotes(cells), p.Costs(cells))
}

func (t table) comparison(p *report.Page) {
	p.Say("A set has a test once a network and a rival have been run on it. Inferred readings take part beside the literal ones.")
	for _, set := range t.sets {
		p.Table(t.field(p, set).Contrasts(p)...)
	}
}

// mark says how a row stands to the paper's table.
func mark(set data.Entry, m method.Method, row *report.Row) {
	row.Apart, row.Unprinted = printedRow(m) == nil, report.Absent
	if _, ok := published(set, m); !ok && !row.Apart && slices.Contains(printedSets, set.Name) {
		row.Unprinted, row.Footnotes = "OM", append(row.Footnotes, "OM: the paper ran out of memory.")
	}
}

func column(p *report.Page, set data.Entry, field standings.Field) page.Table {
	return field.Table(p, "Table 1: "+set.Title, func(e standings.Entry, row *report.Row) { mark(set, e.Method, row) },
		[]report.Column{report.Theirs, report.Ours, report.Difference, report.SD, report.Standing, report.Bearing})
}

func (t table) overview(p *report.Page) page.Table {
	var rows []report.Row
	methods := make(map[string]method.Method)
	for _, m := range t.methods {
		row := standings.Named(m)
		row.ID, row.Apart, methods[m.ID] = m.ID, printedRow(m) == nil, m
		rows = append(rows, row)
	}
	columns := []report.Column{report.Name("Method")}
	for _, set := range t.sets {
		columns = append(columns, report.Column{Column: page.Words(set.Title), Text: func(out *report.Table, of report.Row) string {
			c, ok := p.Cells[id(set, of.ID)]
			if !ok {
				return "not run"
			}
			row := report.Row{Cell: c}
			mark(set, methods[of.ID], &row)
			out.Note(row.Footnotes...)
			text := report.Theirs.Text(out, row) + " / " + report.Percent(c.Value)
			if c.Scope != result.Full {
				text += " ‡"
				out.Note("‡ Fewer trials or rows than the paper's protocol.")
			}
			if len(c.Warnings) > 0 {
				text += " §"
				out.Note("§ Some fits did not converge.")
			}
			return text + " " + p.Judge(c).Sign()
		}})
	}
	table := p.Tabulate("Table 1: UCI sets, accuracy (%), the paper's / ours", rows, columns...)
	table.Notes = slices.Insert(table.Notes, 0, report.Signs)
	return table
}

// Standing prints a set's column of Table 1 with a row for an outsider's
// cell, and then the outsider's paired test against each of the committed methods.
func Standing(w io.Writer, set, outsider string, theirs result.Cell, committed []result.Cell) error {
	entry, err := data.Lookup(set)
	if err != nil {
		return err
	}
	p := report.NewPaper(Experiment).NewPage("", "", committed)
	field := table{methods: method.All()}.field(p, entry)
	theirs.ID = "" // whatever it is called, it answers to none of the paper's figures
	champion := standings.Entry{Cell: theirs, Method: method.Method{Title: outsider}}
	tests := field.Against(p, champion)
	field.Entries = append(field.Entries, champion)
	p.Table(column(p, entry, field), tests)
	return p.Page.Print(w)
}
