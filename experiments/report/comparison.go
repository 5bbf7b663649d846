package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

const (
	significance = 0.05
	testNote     = "Corrected resampled t-test, two-sided, on the folds that both methods ran; Holm's correction over a set's rivals; " +
		"level 0.05. The best of the paper's ANnets is picked on these same folds, which favours it a little."
)

// commensurable drops quick cells where there are larger ones: they were measured on other rows.
func commensurable(column []entry) []entry {
	larger := slices.DeleteFunc(slices.Clone(column), func(e entry) bool { return e.Scope == result.Quick })
	if len(larger) > 0 {
		return larger
	}
	return column
}

// best returns the first of the most accurate entries whose method is of a kind.
func best(measured []entry, kind func(methodRow) bool) (top entry, ok bool) {
	for _, e := range measured {
		if kind(e.method) && (!ok || e.Value > top.Value) {
			top, ok = e, true
		}
	}
	return top, ok
}

// contrasts tests the best of the paper's ANnets, and then the tuned network, against each rival on a set.
func contrasts(set string, measured []entry, timed machines) []page.Table {
	measured = commensurable(measured)
	var tables []page.Table
	for _, kind := range []func(methodRow) bool{methodRow.isANnet, methodRow.isTuned} {
		if champion, ok := best(measured, kind); ok {
			if t := against(set, champion, measured, timed); len(t.Rows) > 0 {
				tables = append(tables, t)
			}
		}
	}
	return tables
}

func against(set string, champion entry, measured []entry, timed machines) page.Table {
	name := "ANnet"
	if champion.method.isTuned() {
		name = tuned.title
	}
	t := page.Table{
		Columns: []page.Column{
			page.Words("Rival"), page.Number("Accuracy"), page.Number("CPU s"), page.Number("Folds"), page.Number(name + " - rival"),
			page.Number("t"), page.Number("p"), page.Number("Holm p"), page.Words(name + " is"),
		},
	}
	t.Note(testNote, timeNote)
	t.Title = fmt.Sprintf("%s: %s (%.2f%%, %s CPU s a fit) against each rival",
		set, champion.method.title, champion.Value, timed.time(&t, champion.Cell, cpuPerFit(champion.Cell)))
	if champion.method.isTuned() {
		t.Note(tunedTime)
	}
	if champion.Scope == result.Quick {
		t.Note("These tests are on a partial run, and say nothing about the paper.")
	}
	var rivals []entry
	var tests []protocol.Contrast
	var p []float64
	for _, e := range measured {
		if !e.method.isRival() {
			continue
		}
		if c, ok := protocol.Paired(champion.Cell, e.Cell); ok {
			rivals, tests, p = append(rivals, e), append(tests, c), append(p, c.P)
		} else {
			t.Note(fmt.Sprintf("%s is not tested on %s: it ran on other folds.", e.method.title, set))
		}
	}
	for i, adjusted := range protocol.Holm(p) {
		e, c := rivals[i], tests[i]
		finding := "not shown to differ"
		if adjusted < significance && c.Difference > 0 {
			finding = "better"
		} else if adjusted < significance {
			finding = "worse"
		}
		t.Add(e.method.title, percent(e.Value), timed.time(&t, e.Cell, cpuPerFit(e.Cell)), strconv.Itoa(c.Folds), signed(c.Difference),
			fmt.Sprintf("%.2f", c.T), fmt.Sprintf("%.2g", c.P), fmt.Sprintf("%.2g", adjusted), finding)
		t.Note(e.method.notes()...)
	}
	return t
}
