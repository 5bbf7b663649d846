package images

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/internal/variant"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

func (set Set) heading() string { return fmt.Sprintf("Table %d: %s", set.Table, set.Data.Title) }

func (set Set) stem() string { return fmt.Sprint("table", set.Table) }

func (set Set) section(p *report.Page) {
	rows := set.rows(p.Cells)
	if p.Table(set.accuracies(p, rows), set.times(p, rows)); p.Terminal {
		p.Table(set.seeds(p))
	}
	set.plot(p)
	p.Say("[%s.md](%[1]s.md) adds the spread over seeds and each job's cost, and [%[1]s.tex](%[1]s.tex) has these tables for LaTeX.", set.stem())
	set.Mention(p)
}

func (set Set) detail(p *report.Page) {
	cells := p.Cells.Under(set.Data.Name)
	p.Table(set.seeds(p), report.LongNotes(cells), p.Costs(cells))
}

func networkOf(c result.Cell) string { return path.Base(report.JobOf(c)) }

// place returns which row of the paper's table a cell answers to, or -1.
func (set Set) place(c result.Cell) int {
	return slices.IndexFunc(set.Published, func(p Printed) bool { return p.Network == strings.TrimSuffix(networkOf(c), variant.Suffix) })
}

// rows has either cell of each measured network, in the paper's order. Both have the time and the rank.
func (set Set) rows(cells report.Cells) []report.Row {
	var rows []report.Row
	for _, c := range cells.Under(set.Data.Name) {
		row := report.Row{Name: title(networkOf(c)), Cell: c, Apart: set.place(c) < 0, Unprinted: report.Absent}
		where := row.Name + " on " + set.Data.Title
		if row.Footnotes = report.Remarks(where, c); c.Settings != "" {
			row.Footnotes = append(row.Footnotes, where+": "+c.Settings+".")
		}
		if len(c.Draws) == 0 {
			rows = append(rows, row)
		}
	}
	slices.SortStableFunc(rows, func(a, b report.Row) int {
		return cmp.Or(set.place(a.Cell)-set.place(b.Cell), strings.Compare(networkOf(a.Cell), networkOf(b.Cell)))
	})
	return slices.CompactFunc(rows, func(a, b report.Row) bool { return networkOf(a.Cell) == networkOf(b.Cell) })
}

// title names a network as the paper does.
func title(network string) string {
	n, ok := variant.Parse(network)
	if !ok {
		return strings.ToUpper(network[:1]) + network[1:]
	}
	text := fmt.Sprintf("(%s): %s10", n.Letter, strings.Repeat(fmt.Sprint(n.Width, "-"), max(n.Layers, 2)-1))
	if n.Inferred {
		text += " inferred"
	}
	return text
}

func (set Set) accuracies(p *report.Page, rows []report.Row) page.Table {
	columns := []report.Column{report.Name("Network")}
	for _, part := range parts {
		// of shows a column of the row's training or test cell.
		of := func(column report.Column, missing string) report.Column {
			return report.Column{Column: column.Column, Text: func(t *report.Table, r report.Row) string {
				var ok bool
				if r.Cell, ok = p.Cells[report.JobOf(r.Cell)+"/"+part]; !ok {
					return missing
				}
				return column.Text(t, r)
			}}
		}
		columns = append(columns, of(report.Theirs.Headed("Paper, "+part), ""),
			of(report.Ours, "not run"), of(report.Standing, ""))
	}
	t := p.Tabulate(set.heading()+", accuracy (%)", rows, append(columns, report.Bearing, report.Rank, report.Reused)...)
	measured := make(map[int]bool)
	for _, r := range rows {
		measured[set.place(r.Cell)] = true
	}
	if delete(measured, -1); len(measured) < len(set.Published) {
		t.Note(fmt.Sprintf("Partial: %d of the %d networks on %s.", len(measured), len(set.Published), set.Data.Title))
	}
	return t
}

// times is the last column of the paper's table.
func (set Set) times(p *report.Page, rows []report.Row) page.Table {
	theirs := report.Text(page.Number("Paper CPU s"), func(r report.Row) string {
		if r.Apart {
			return report.Absent
		}
		return report.Seconds(set.Published[set.place(r.Cell)].CPU)
	})
	ours := report.Time("Our CPU s", func(r report.Row) float64 { return r.Training.CPU },
		"The paper's CPU times and ours come from different machines, so they get no verdict. "+
			"The paper's are MATLAB's on an i7-7820X, summed over its 8 cores. A network that tunes itself has that in its time.", p.Machines.String())
	return p.Tabulate(set.heading()+", training time", rows, report.Name("Network"), theirs, ours, report.Wall, report.Reused)
}

// seeds shows how far ANnet(a)'s random weights move its accuracy, and whether the paper's is within reach.
func (set Set) seeds(p *report.Page) page.Table {
	var rows []report.Row
	for _, c := range p.Cells.Under(set.Data.Name) {
		if id := strings.Replace(c.ID, seedsSuffix, "", 1); len(c.Draws) > 0 {
			rows = append(rows, report.Row{Name: id, Cell: c})
		}
	}
	span := func(heading page.Column, text func(least, most, paper float64) string) report.Column {
		return report.Text(heading, func(r report.Row) string {
			byAccuracy := func(a, b result.Draw) int { return cmp.Compare(a.Accuracy, b.Accuracy) }
			paper, _ := p.Published(r.Name)
			return text(slices.MinFunc(r.Draws, byAccuracy).Accuracy, slices.MaxFunc(r.Draws, byAccuracy).Accuracy, paper)
		})
	}
	return p.Tabulate(set.Data.Title+": the literal ANnet(a) over seeds, accuracy (%)", rows, report.Name("Cell"),
		report.Text(page.Number("Seeds"), func(r report.Row) string { return strconv.Itoa(len(r.Draws)) },
			"Each seed draws ANnet(a)'s random weights anew. The verdicts rest on the first seed alone."),
		report.Ours.Headed("Mean"), report.SD,
		span(page.Number("Least"), func(least, _, _ float64) string { return report.Percent(least) }),
		span(page.Number("Most"), func(_, most, _ float64) string { return report.Percent(most) }),
		span(page.Number("Paper"), func(_, _, paper float64) string { return report.Percent(paper) }),
		span(page.Words("Paper is"), func(least, most, paper float64) string {
			if paper < least {
				return "below them all"
			} else if paper > most {
				return "above them all"
			}
			return "within them"
		}), report.Reused)
}
