package standings

import (
	"fmt"
	"slices"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

const significance = 0.05

// Contrasts tests the best of the paper's kind of network, and then the tuned one, against each rival.
func (f Field) Contrasts(p *report.Page) []page.Table {
	f = f.commensurable()
	rivals := Field{f.Set, slices.DeleteFunc(slices.Clone(f.Entries), func(e Entry) bool { return e.Method.Kind != method.Rival })}
	var tables []page.Table
	if champion, ok := f.Best(method.ANnet); ok {
		tables = append(tables, rivals.Against(p, champion, "The best ANnet is picked on these same folds, which favours it a little."))
	}
	if champion, ok := f.Best(method.Tuned); ok {
		tables = append(tables, rivals.Against(p, champion))
	}
	return tables
}

// Against tests one entry against each of the field's.
func (f Field) Against(p *report.Page, champion Entry, notes ...string) page.Table {
	notes = slices.Insert(notes, 0, fmt.Sprintf("Corrected resampled t-test, two-sided, on the folds that both methods ran; "+
		"Holm's correction over a table's rows; level %g.", significance))
	if champion.Scope == result.Quick {
		notes = append(notes, "These tests are on a partial run, and say nothing about the paper.")
	}
	var rows []report.Row
	var tests []protocol.Contrast
	var raw []float64
	for _, e := range f.Entries {
		if c, ok := protocol.Paired(champion.Cell, e.Cell); ok {
			rows, tests, raw = append(rows, e.row()), append(tests, c), append(raw, c.P)
		} else {
			notes = append(notes, fmt.Sprintf("%s is not tested on %s: it ran on other folds.", e.Method.Title, f.Set))
		}
	}
	name := champion.Method.Title
	title := fmt.Sprintf("%s: %s (%.2f%%", f.Set, name, champion.Value)
	if time := cpu.Text(&report.Table{On: p}, champion.row()); time != "" {
		title += ", " + time + " CPU s a fit"
	}
	t := p.Tabulate(title+") against each rival", rows, report.Name("Rival"), report.Ours.Headed("Accuracy"), cpu)
	t.Columns = append(t.Columns, page.Number("Folds"), page.Number("Its lead"), page.Number("t"), page.Number("p"), page.Number("Holm p"), page.Words(name+" is"))
	for i, adjusted := range protocol.Holm(raw) {
		c, finding := tests[i], "not shown to differ"
		if adjusted < significance && c.Difference > 0 {
			finding = "better"
		} else if adjusted < significance {
			finding = "worse"
		}
		t.Rows[i] = append(t.Rows[i], fmt.Sprint(c.Folds), report.Signed(c.Difference),
			fmt.Sprintf("%.2f", c.T), fmt.Sprintf("%.2g", c.P), fmt.Sprintf("%.2g", adjusted), finding)
	}
	t.Notes = append(notes, t.Notes...)
	return t
}
