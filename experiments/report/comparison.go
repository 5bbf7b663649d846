package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/annet/annet/experiments/result"
)

const (
	significance = 0.05
	testNote     = "Corrected resampled t-test, two-sided, on the folds that both methods ran; Holm's correction over a set's rivals; " +
		"level 0.05. The best ANnet is picked on these same folds, which favours it a little."
)

func comparisonPage(cells map[string]result.Cell) page {
	p := page{file: "comparison.md", title: "ANnet against the comparison methods"}
	for _, set := range uciSets {
		column := entries(set, cells)
		t := contrasts(set, column)
		if len(t.rows) == 0 {
			continue
		}
		t.figures = []picture{{caption: set.title + ": accuracy against training time", file: costFigure(set)}}
		p.tables = append(p.tables, t)
		for _, e := range column {
			p.cells = append(p.cells, e.Cell)
		}
	}
	return p
}

// commensurable drops quick cells where there are larger ones: they were measured on other rows.
func commensurable(column []entry) []entry {
	larger := slices.DeleteFunc(slices.Clone(column), func(e entry) bool { return e.Scope == result.Quick })
	if len(larger) > 0 {
		return larger
	}
	return column
}

// contrasts tests a set's best ANnet against each rival.
func contrasts(set named, measured []entry) table {
	measured = commensurable(measured)
	var best *entry
	for i, e := range measured {
		if e.method.isANnet() && (best == nil || e.Value > best.Value) {
			best = &measured[i]
		}
	}
	if best == nil {
		return table{}
	}
	t := table{
		title: fmt.Sprintf("%s: %s (%.2f%%, %s CPU s a fit) against each rival", set.title, best.method.title, best.Value, seconds(cpuPerFit(best.Cell))),
		columns: []column{
			words("Rival"), number("Accuracy"), number("CPU s"), number("Folds"), number("ANnet - rival"),
			number("t"), number("p"), number("Holm p"), words("ANnet is"),
		},
	}
	t.note(testNote, timeNote)
	if best.Scope == result.Quick {
		t.note("These tests are on a partial run, and say nothing about the paper.")
	}
	var rivals []entry
	var tests []contrast
	var p []float64
	for _, e := range measured {
		if e.method.isANnet() {
			continue
		}
		if c, ok := resampledT(best.Folds, e.Folds); ok {
			rivals, tests, p = append(rivals, e), append(tests, c), append(p, c.p)
		} else {
			t.note(fmt.Sprintf("%s is not tested on %s: it ran on other folds.", e.method.title, set.title))
		}
	}
	for i, adjusted := range holm(p) {
		e, c := rivals[i], tests[i]
		finding := "not shown to differ"
		if adjusted < significance && c.difference > 0 {
			finding = "better"
		} else if adjusted < significance {
			finding = "worse"
		}
		t.add(e.method.title, percent(e.Value), seconds(cpuPerFit(e.Cell)), strconv.Itoa(c.folds), signed(c.difference),
			fmt.Sprintf("%.2f", c.t), fmt.Sprintf("%.2g", c.p), fmt.Sprintf("%.2g", adjusted), finding)
		if e.method.id == "terrp" {
			t.note(terrpNote)
		}
	}
	return t
}
