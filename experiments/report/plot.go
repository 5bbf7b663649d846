package report

import (
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
	"github.com/annet/annet/internal/page"
)

// A plot is a figure that follows from the cells alone.
type plot struct {
	file, caption string
	panel         figure.Panel
}

// shortest stands in for a time that the clock's ticks missed, since a log axis has no zero.
const shortest = 1e-5

// Plot draws those of the report's plots whose numbers have changed. [Write] calls it.
func Plot(dir result.Dir, cells []result.Cell) error {
	byID := result.Index(cells)
	var group errgroup.Group
	group.SetLimit(4) // each holds a page of pixels
	for _, p := range slices.Concat(parityPlots(byID), timePlots(byID, uciSets...), widthPlots(byID, imageTables...)) {
		group.Go(func() error { return figure.Update(dir.Figures(p.file), p.panel) })
	}
	return group.Wait()
}

func (s source) show(p *page.Page, plots []plot) {
	var pictures []page.Picture
	for _, plot := range plots {
		pictures = append(pictures, drawn(s.dir, plot.caption, plot.file)...)
	}
	p.Pictures(pictures...)
}

// parityPlots sets each accuracy that has a verdict against the paper's.
func parityPlots(cells index) []plot {
	groups := make([]figure.Group, len(verdicts))
	judged := cells.judged(verdicts...)
	if len(judged) == 0 {
		return nil
	}
	for _, c := range judged {
		g := &groups[slices.Index(verdicts, Judge(c))]
		g.Label, g.Points = string(Judge(c)), append(g.Points, figure.Point{X: published[c.ID], Y: c.Value})
	}
	const x = "The paper's accuracy (%)"
	direct := figure.Parity{Axes: figure.Axes{Title: "Ours against the paper's", X: x, Y: "Our accuracy (%)"}, Groups: groups, Margin: closeMargin}
	residual := direct
	residual.Title, residual.Y, residual.Residual = "The differences", "Ours − the paper's (points)", true
	return []plot{{"verdicts.png", direct.Title, direct}, {"differences.png", residual.Title, residual}}
}

// timePlots has a plot for each set with two methods or more.
func timePlots(cells index, sets ...named) []plot {
	var plots []plot
	for _, set := range sets {
		if measured := commensurable(entries("uci/"+set.id, cells)); len(measured) >= 2 {
			panel := timePlot(set.title, measured, cells.machines())
			plots = append(plots, plot{"time-" + set.id + ".png", panel.Title, panel})
		}
	}
	return plots
}

func timePlot(set string, measured []entry, timed machines) figure.Scatter {
	panel := figure.Scatter{Axes: figure.Axes{
		Title: set + ": accuracy against training time",
		X:     "CPU seconds a fit (ANnet(b) shares work between folds)", Y: "Test accuracy (%)",
	}}
	if measured[0].Scope == result.Quick {
		panel.Title += " (partial run)"
	}
	for _, e := range measured {
		label := e.method.title + suffix(timed.number(e.Cell))
		mark := figure.Mark{Label: label, Group: "Comparison methods († reconstructed)", X: max(cpuPerFit(e.Cell), shortest), Y: e.Value}
		if e.method.isANnet() {
			mark.Group = "ANnet"
		} else if e.method.isTuned() {
			mark.Group = beyond + "; its time includes tuning"
		}
		panel.Marks = append(panel.Marks, mark)
	}
	return panel
}

// widthPlots has the test accuracy and the training time of each set on which a hidden layer was tried.
func widthPlots(cells index, sets ...imageTable) []plot {
	var plots []plot
	for _, it := range sets {
		accuracy := figure.Lines{Axes: figure.Axes{Title: it.title + ": accuracy against width", X: "Hidden units", Y: "Test accuracy (%)"}}
		time := figure.Lines{
			Axes: figure.Axes{Title: it.title + ": training time against width, on different machines", X: "Hidden units", Y: "CPU seconds"},
			LogX: true, LogY: true,
		}
		var measured bool
		if accuracy.Lines, measured = it.lines(cells, nil, func(r imageRow, c result.Cell) (float64, float64) { return r.test, c.Value }); !measured {
			continue
		}
		time.Lines, _ = it.lines(cells, cells.machines(), func(r imageRow, c result.Cell) (float64, float64) {
			return r.cpu, max(c.Training.CPU, shortest)
		})
		if c, ok := cells[it.id+"/linear/test"]; ok {
			accuracy.Rules = []figure.Rule{{Label: "linear, ours", At: c.Value}}
		}
		plots = append(plots, plot{"width-" + it.id + ".png", accuracy.Title, accuracy}, plot{"width-time-" + it.id + ".png", time.Title, time})
	}
	return plots
}

// lines returns ours and the paper's for each variant, and whether we have any point. If timed is given, each machine has its own line.
func (it imageTable) lines(cells index, timed machines, values func(imageRow, result.Cell) (paper, ours float64)) (lines []figure.Line, measured bool) {
	variants := []string{"b", "a"}
	for colour, variant := range variants {
		ours := make([][]figure.Point, max(1, len(timed)))
		paper := figure.Line{Label: "(" + variant + "), paper", Colour: colour, Dashed: true}
		for _, row := range it.rows {
			if v, width := row.network(); v == variant {
				c, ok := cells[it.id+"/"+row.id+"/test"]
				theirs, our := values(row, c)
				paper.Points = append(paper.Points, figure.Point{X: float64(width), Y: theirs})
				if i := timed.number(c) - 1; ok {
					ours[i] = append(ours[i], figure.Point{X: float64(width), Y: our})
				}
			}
		}
		for i, points := range ours {
			if len(points) > 0 {
				line := figure.Line{Label: "(" + variant + "), ours" + suffix(i+1), Colour: colour + i*len(variants), Points: points}
				lines, measured = append(lines, line), true
			}
		}
		lines = append(lines, paper)
	}
	return lines, measured
}
