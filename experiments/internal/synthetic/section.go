package synthetic

import (
	"fmt"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// Figures gives the paper's number, such as 1a, to what each job draws.
type Figures map[string]string

// Of returns a job's picture. One that the paper does not have is named after the job.
func (f Figures) Of(job string) report.Picture {
	if number, ok := f[job]; ok {
		return report.Picture{File: "figure" + number + ".png", Caption: "Figure " + strings.ReplaceAll(number, "-", ", ")}
	}
	return report.Picture{File: strings.ReplaceAll(job, "/", "-") + ".png", Caption: report.Beyond}
}

// Reported gives an experiment its section: a table of its cells, and under that the figures.
func Reported(e report.Experiment, title string, figures Figures) report.Experiment {
	e.Section = func(p *report.Page) {
		var rows []report.Row
		var pictures []report.Picture
		for _, c := range p.Cells.Under(e.Name) {
			rows = append(rows, report.Row{Name: c.ID, Cell: c, Footnotes: report.Remarks(c.ID, c)})
			pictures = append(pictures, figures.Of(strings.Join(strings.Split(c.ID, "/")[:2], "/")))
		}
		ours := report.Text(page.Words("Ours"), func(r report.Row) string { return Describe(r.Cell) })
		p.Table(p.Tabulate(title, rows, report.Name("Cell"), report.Settings, ours, report.Rank, report.Reused))
		slices.SortStableFunc(pictures, func(a, b report.Picture) int { return strings.Compare(a.Caption, b.Caption) })
		p.Show(slices.CompactFunc(pictures, func(a, b report.Picture) bool { return a.File == b.File })...)
	}
	e.Details = []report.Detail{{File: "synthetic.md", Title: "Synthetic problems", Excerpt: true}}
	return e
}

// Describe words a cell's value.
func Describe(c result.Cell) string {
	switch c.Measure {
	case result.LargestError:
		return fmt.Sprintf("largest error %.3g", c.Value)
	case result.Failures:
		return fmt.Sprintf("%.0f of %d seeds fail", c.Value, c.Fits)
	default:
		return fmt.Sprintf("%.2f%% of %d points", c.Value, c.Scored)
	}
}

// FitError is the error below which a network fits its targets, which span about 1.
const FitError = 0.01

// Fits reports whether a network passes through its points.
func Fits(c result.Cell) bool { return c.Value < FitError }

// Each is the part of a claim that holds if each of the cells passes the test. They are their own evidence.
func Each(condition string, passes func(result.Cell) bool, ids ...string) report.Part {
	return report.Part{Condition: condition, IDs: ids, Test: func(cells []result.Cell) (bool, string) {
		holds, evidence := true, make([]string, len(cells))
		for i, c := range cells {
			holds, evidence[i] = holds && passes(c), Describe(c)
			if len(cells) > 1 {
				evidence[i] += " in " + c.ID
			}
		}
		return holds, strings.Join(evidence, ", ")
	}}
}
