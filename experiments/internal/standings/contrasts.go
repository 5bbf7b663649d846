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

var testNote = fmt.Sprintf("Corrected resampled t-test, two-sided, on the folds that both methods ran; "+
	"Holm's correction over all the tests of one method on one set; level %g.", significance)

const pickedNote = "The best ANnet is picked on these same folds, which favours it a little."

// A contest is one entry against a field.
type contest struct {
	champion Entry
	field    Field
}

// contests sets the best of the paper's kind of network against each rival, and the tuned one against them all.
func (f Field) contests() (all []contest) {
	f = f.commensurable()
	others := Field{f.Set, slices.DeleteFunc(slices.Clone(f.Entries), func(e Entry) bool { return e.Method.Kind != method.Rival })}
	for _, kind := range []method.Kind{method.ANnet, method.Tuned} {
		if champion, ok := f.Best(kind); ok {
			all = append(all, contest{champion, others})
			others.Entries = append(slices.Clip(others.Entries), champion)
		}
	}
	return all
}

// Contrasts has a table for each contest.
func (f Field) Contrasts(p *report.Page) (tables []page.Table) {
	for _, c := range f.contests() {
		t := c.field.Against(p, c.champion)
		if c.champion.Method.Kind == method.ANnet {
			t.Note(pickedNote)
		}
		tables = append(tables, t)
	}
	return tables
}

// Summary has the hardest tests of each field's contests: those against the best rival and against the best ANnet.
func Summary(fields ...Field) page.Table {
	const chosen = "On each set, the best ANnet is tested against the best rival, and the tuned network against both. The lead is in points."
	t := page.Table{Title: "Significance", Notes: []string{chosen, testNote, pickedNote}, Columns: []page.Column{
		page.Words("Set"), page.Words("Method"), page.Words("Against"), page.Number("Folds"), page.Number("Lead"), page.Number("Holm p"), page.Words("The method is"),
	}}
	for _, f := range fields {
		for _, c := range f.contests() {
			for _, test := range c.tests(&t) {
				if best, _ := c.field.Best(test.Method.Kind); test.ID == best.ID {
					t.Add(f.Set, c.champion.Method.Title, test.Method.Title, fmt.Sprint(test.Folds), report.Signed(test.Difference), pValue(test.holm), test.finding())
				}
			}
		}
	}
	return t
}

type test struct {
	Entry
	protocol.Contrast
	holm float64
}

func (t test) finding() string {
	switch {
	case t.holm >= significance:
		return "not shown to differ"
	case t.Difference > 0:
		return "better"
	}
	return "worse"
}

func pValue(p float64) string { return fmt.Sprintf("%.2g", p) }

// tests notes under a table what limits them.
func (c contest) tests(under *page.Table) (all []test) {
	if c.champion.Scope == result.Quick {
		under.Note("These tests are on a partial run, and say nothing about the paper.")
	}
	var raw []float64
	for _, e := range c.field.Entries {
		if contrast, ok := protocol.Paired(c.champion.Cell, e.Cell); ok {
			all, raw = append(all, test{Entry: e, Contrast: contrast}), append(raw, contrast.P)
		} else {
			under.Note(fmt.Sprintf("%s is not tested on %s: it ran on other folds.", e.Method.Title, c.field.Set))
		}
	}
	for i, adjusted := range protocol.Holm(raw) {
		all[i].holm = adjusted
	}
	return all
}

// Against tests one entry against each of the field's.
func (f Field) Against(p *report.Page, champion Entry) page.Table {
	limits := page.Table{Notes: []string{testNote}}
	tests := contest{champion, f}.tests(&limits)
	var rows []report.Row
	for _, test := range tests {
		rows = append(rows, test.row())
	}
	name := champion.Method.Title
	title := fmt.Sprintf("%s: %s (%.2f%%", f.Set, name, champion.Value)
	if time := cpu.Text(&report.Table{On: p}, champion.row()); time != "" {
		title += ", " + time + " CPU s a fit"
	}
	t := p.Tabulate(title+") against each rival", rows, report.Name("Rival"), report.Ours.Headed("Accuracy"), cpu)
	t.Columns = append(t.Columns, page.Number("Folds"), page.Number("Its lead"), page.Number("t"), page.Number("p"), page.Number("Holm p"), page.Words(name+" is"))
	for i, test := range tests {
		t.Rows[i] = append(t.Rows[i], fmt.Sprint(test.Folds), report.Signed(test.Difference), fmt.Sprintf("%.2f", test.T), pValue(test.P), pValue(test.holm), test.finding())
	}
	t.Notes = append(limits.Notes, t.Notes...)
	return t
}
