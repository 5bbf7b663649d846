package report

import (
	"fmt"

	"github.com/annet/annet/experiments/result"
)

// page lays out Table 2 or 3.
func (it imageTable) page(cells map[string]result.Cell) page {
	p := page{file: fmt.Sprintf("table%d.md", it.number), title: fmt.Sprintf("Table %d: %s", it.number, it.title)}
	accuracy := table{title: p.title + ", accuracy (%)", columns: []column{
		words("Network"), words("Rows"), number("Paper"), number("Ours"), number("Diff."), words("Verdict"),
	}}
	times := table{title: p.title + ", training time", columns: []column{
		words("Network"), number("Paper CPU s"), number("CPU s"), number("Wall s"), number("Rank"),
	}}
	times.note("The paper's times are from another machine (MATLAB, 8-core i7-7820X), so they give only the scale.")
	for _, row := range it.rows {
		var fit *result.Cell // either cell has the time and the rank
		for _, part := range []string{"train", "test"} {
			if c, ok := cells[it.id+"/"+row.id+"/"+part]; ok {
				paper, ours, difference := sideBySide(c)
				accuracy.add(row.id, part, paper, ours, difference, accuracy.standing(c))
				accuracy.remarks(row.id, c)
				fit = &c
			}
		}
		if fit != nil {
			times.add(row.id, seconds(row.cpu), seconds(fit.Training.CPU), seconds(fit.Training.Wall), times.rank(*fit))
			p.cells = append(p.cells, *fit)
		}
	}
	if len(p.cells) < len(it.rows) {
		accuracy.note(fmt.Sprintf("Partial: %d of the %d networks on %s.", len(p.cells), len(it.rows), it.title))
	}
	figure := it.number + 4
	accuracy.figures = []picture{{fmt.Sprintf("Figure %d", figure), fmt.Sprintf("figure%d.png", figure), true}}
	p.tables = []table{accuracy, times, costs(p.cells)}
	return p
}
