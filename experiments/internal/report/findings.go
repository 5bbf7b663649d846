package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
	"github.com/annet/annet/internal/page"
)

// inferences says what each inferred reading assumes, and which cells chose it.
func (p *Page) inferences() {
	p.Say("One rule serves all of a method's cells. A cell that *chose* the rule was looked at when it was picked, so its agreement " +
		"proves little. A cell that *tested* it was compared only afterwards.")
	figures := only(p.figures, func(f Figure) bool { return f.InferredID != "" })
	for _, same := range Groups(figures, func(f Figure) string { return f.Assumes }) {
		var items []page.Markup
		for _, role := range []Role{Chose, Tested} {
			var jobs []string
			part := only(same, func(f Figure) bool { return f.Role == role })
			for _, f := range part {
				jobs = append(jobs, JobOf(result.Cell{ID: f.InferredID}))
			}
			counts := slices.DeleteFunc(p.tally(p.Cells, inferred, part).phrases(), func(s string) bool { return strings.HasPrefix(s, "0 ") })
			if len(part) == 0 {
				items = append(items, page.Format("No other cell %s.", role))
			} else {
				items = append(items, page.Format("%d cells %s, with **%s**: %s.",
					len(part), role, page.Markup(strings.Join(counts, "**, **")), strings.Join(slices.Compact(jobs), ", ")))
			}
		}
		p.Say("%s", same[0].Assumes)
		p.List(items...)
	}
}

// outliers returns the figures that a reading misses by more than the margin, the farthest first.
func (p *Page) outliers(r reading) []Figure {
	gap := func(f Figure) float64 { return math.Abs(p.Cells[f.id(r)].Value - f.Value) }
	far := only(p.figures, func(f Figure) bool { v := p.Judge(p.Cells[f.id(r)]); return v == Higher || v == Lower })
	slices.SortStableFunc(far, func(a, b Figure) int { return cmp.Compare(gap(b), gap(a)) })
	return far
}

// differences lists the outliers that no inferred reading removes.
func (p *Page) differences() {
	var rows []Row
	for _, f := range p.outliers(inferred) {
		rows = append(rows, Row{Name: f.id(inferred), Cell: p.Cells[f.id(inferred)]})
	}
	p.Say("Cells more than %d points from the paper: %d read literally, and %d with the inferred readings. The experiments' tables have them all"+
		when(len(rows) > 0, ", and this one has the latter")+".", CloseMargin, len(p.outliers(literal)), len(rows))
	p.Table(p.Tabulate("", rows, Name("Cell"), Theirs, Ours, Difference, Standing))
}

// plot shows how far each accuracy that has a verdict is from the paper's, with a panel for each reading.
func (p *Page) plot() {
	const mostNamed = 11
	var panels []figure.Lines
	everything := figure.Line{Bare: true, Loose: true} // draws nothing, but gives both panels the same axes
	for _, r := range readings {
		panel := figure.Lines{
			Axes:  figure.Axes{Title: string(r), X: "The paper's accuracy (%)", Y: "Ours − the paper's (points)"},
			Rules: []figure.Rule{{At: -CloseMargin}, {At: CloseMargin}},
		}
		named := p.outliers(r)
		named = named[:min(mostNamed, len(named))]
		for i, family := range p.families() {
			line := figure.Line{Label: family[0].Family.Name, Colour: i, Loose: true}
			for _, f := range family {
				if c := p.Cells[f.id(r)]; p.Judge(c) != None {
					line.Points = append(line.Points, figure.Point{X: f.Value, Y: c.Value - f.Value})
					line.Names = append(line.Names, when(slices.Contains(named, f), f.Label))
				}
			}
			panel.Lines, everything.Points = append(panel.Lines, line), append(everything.Points, line.Points...)
		}
		panels = append(panels, panel)
	}
	if len(everything.Points) == 0 {
		return
	}
	picture := Picture{File: "verdicts.png", Caption: "Our accuracies against the paper's, under each reading"}
	for _, panel := range panels {
		panel.Lines = append(panel.Lines, everything)
		picture.Panels = append(picture.Panels, panel)
	}
	p.Show(picture)
	p.Say("The dotted lines are %d points either side of the paper. Of the marks beyond them, each panel names up to %d, the farthest.", CloseMargin, mostNamed)
}

func (p Paper) families() [][]Figure {
	return Groups(p.figures, func(f Figure) string { return f.Family.Name })
}

// only returns the items that pass the test.
func only[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

// Groups gathers the items that have the same key, in the order in which the keys first come.
func Groups[T any](items []T, key func(T) string) [][]T {
	var all [][]T
	place := make(map[string]int)
	for _, item := range items {
		if _, ok := place[key(item)]; !ok {
			place[key(item)], all = len(all), append(all, nil)
		}
		all[place[key(item)]] = append(all[place[key(item)]], item)
	}
	return all
}

// Commonest gathers the items that have the same key, the largest group first.
func Commonest[T any](items []T, key func(T) string) [][]T {
	return slices.SortedStableFunc(slices.Values(Groups(items, key)), func(a, b []T) int { return len(b) - len(a) })
}
