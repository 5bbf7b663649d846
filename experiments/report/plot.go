package report

import (
	"strings"

	"github.com/annet/annet/experiments/figure"
	"github.com/annet/annet/experiments/result"
)

// Plot draws accuracy against training time for each UCI set that has two methods or more.
func Plot(dir result.Dir, cells []result.Cell) error {
	byID := result.Index(cells)
	for _, set := range uciSets {
		measured := commensurable(entries(set, byID))
		if len(measured) < 2 {
			continue
		}
		plot := figure.Scatter{Axes: figure.Axes{
			Title: set.title + ": accuracy against training time",
			X:     "CPU seconds a fit (ANnet(b) shares work between folds)", Y: "Test accuracy (%)",
		}}
		if measured[0].Scope == result.Quick {
			plot.Title += " (partial run)"
		}
		for _, e := range measured {
			const shortest = 1e-3 // the clock's ticks can miss a tiny fit, and a log axis has no zero
			label := strings.Replace(e.method.title, "†", " (reconstructed)", 1)
			mark := figure.Mark{Label: label, Group: "Comparison methods", X: max(cpuPerFit(e.Cell), shortest), Y: e.Value}
			if e.method.isANnet() {
				mark.Group = "ANnet"
			}
			plot.Marks = append(plot.Marks, mark)
		}
		if err := figure.Save(dir.Figures(costFigure(set)), plot); err != nil {
			return err
		}
	}
	return nil
}

func costFigure(set named) string { return "time-" + set.id + ".png" }
