package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// inferences says what each inferred reading assumes, and which cells chose it.
func (p *Page) inferences() {
	p.Say("One rule serves all of a method's cells. A cell that *chose* the rule was looked at when it was picked, so its agreement " +
		"proves little. A cell that *tested* it was compared only afterwards.")
	figures := slices.DeleteFunc(slices.Clone(p.figures), func(f Figure) bool { return f.InferredID == "" })
	for _, same := range groups(figures, func(f Figure) string { return f.Assumes }) {
		var items []page.Markup
		for _, role := range []Role{Chose, Tested} {
			var jobs []string
			part := slices.DeleteFunc(slices.Clone(same), func(f Figure) bool { return f.Role != role })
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
		p.MarkedList(items...)
	}
}

// differences lists the cells that do not reproduce, the farthest first.
func (p *Page) differences() {
	difference := func(c result.Cell) float64 { return c.Value - p.byID[c.ID].Value }
	var remaining, replaced []Row
	var near []string
	for _, c := range p.Cells.Under("") {
		switch verdict := p.Judge(c); {
		case verdict == Close:
			near = append(near, fmt.Sprintf("%s (%s)", c.ID, Signed(difference(c))))
		case verdict != Higher && verdict != Lower:
		case p.byID[c.ID].id(inferred) == c.ID:
			remaining = append(remaining, Row{Name: c.ID, Cell: c})
		default:
			replaced = append(replaced, Row{Name: c.ID, Cell: c})
		}
	}
	for _, rows := range [][]Row{remaining, replaced} {
		slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(math.Abs(difference(b.Cell)), math.Abs(difference(a.Cell))) })
	}
	twin := Text(page.Number("Inferred"), func(r Row) string {
		c, ok := p.Cells[p.byID[r.ID].InferredID]
		return cmp.Or(when(ok, Percent(c.Value)+" "+string(p.Judge(c))), "not run")
	})
	p.Table(
		p.Tabulate("Over two points from the paper, inferred readings included", remaining, Name("Cell"), Theirs, Ours, Difference, Standing, Command),
		p.Tabulate("Over two points from the paper, in a literal reading that has an inferred one", replaced,
			Name("Cell"), Theirs, Ours, Difference, Standing, twin, Command))
	if len(near) > 0 {
		p.Say("Only **close**: %s.", strings.Join(near, ", "))
	} else if len(remaining)+len(replaced) == 0 {
		p.Say("No cell that has a verdict differs from the paper.")
	}
}

// groups gathers the items that have the same key, in the order in which the keys first come.
func groups[T any](items []T, key func(T) string) [][]T {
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
	return slices.SortedStableFunc(slices.Values(groups(items, key)), func(a, b []T) int { return len(b) - len(a) })
}
