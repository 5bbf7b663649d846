package images

import (
	"fmt"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/internal/variant"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
)

// plot shows the test accuracy and the training time against the width, if one of the paper's widths was run.
func (set Set) plot(p *report.Page) {
	accuracy := figure.Lines{Axes: figure.Axes{Title: set.Data.Title + ": accuracy against width", X: "Hidden units", Y: "Test accuracy (%)"}}
	time := figure.Lines{
		Axes: figure.Axes{Title: set.Data.Title + ": training time against width, on different machines", X: "Hidden units", Y: "CPU seconds"},
		LogX: true, LogY: true,
	}
	var measured bool
	if accuracy.Lines, measured = set.lines(p.Cells, nil, func(row Printed, c result.Cell) (float64, float64) { return row.Test, c.Value }); !measured {
		return
	}
	time.Lines, _ = set.lines(p.Cells, p.Machines, func(row Printed, c result.Cell) (float64, float64) { return row.CPU, report.Plotted(c) })
	if c, ok := p.Cells[set.ID("linear/test")]; ok {
		accuracy.Rules = []figure.Rule{{Label: "linear, ours", At: c.Value}}
	}
	p.Show(report.Picture{File: "width-" + set.Data.Name + ".png", Caption: accuracy.Title, Panels: []figure.Panel{accuracy}},
		report.Picture{File: "width-time-" + set.Data.Name + ".png", Caption: time.Title, Panels: []figure.Panel{time}})
}

// series are our lines. The paper's line for a letter takes the colour of the first.
var series = []struct{ letter, suffix, label string }{{"b", "", "ours"}, {"a", "", "literal"}, {"a", variant.Suffix, "inferred"}}

// lines returns ours and the paper's, and whether we have any point. If timed is given, each machine has its own line.
func (set Set) lines(cells report.Cells, timed report.Machines, values func(Printed, result.Cell) (paper, ours float64)) (lines []figure.Line, measured bool) {
	var theirs []figure.Line
	for colour, s := range series {
		ours := make([]figure.Line, max(1, len(timed)))
		paper := figure.Line{Label: "(" + s.letter + "), paper", Colour: colour, Dashed: true}
		for _, row := range set.Published {
			if n, _ := variant.Parse(row.Network); n.Letter == s.letter {
				c, ok := cells[set.ID(row.Network+s.suffix+"/test")]
				printed, our := values(row, c)
				paper.Points = append(paper.Points, figure.Point{X: float64(n.Width), Y: printed})
				if i := timed.Number(c) - 1; ok {
					ours[i].Label, ours[i].Colour = fmt.Sprintf("(%s), %s%s", s.letter, s.label, timed.Mark(c)), colour+i*len(series)
					ours[i].Points = append(ours[i].Points, figure.Point{X: float64(n.Width), Y: our})
				}
			}
		}
		for _, line := range ours {
			if len(line.Points) > 0 {
				lines = append(lines, line)
			}
		}
		if s.suffix == "" {
			theirs = append(theirs, paper)
		}
	}
	return append(lines, theirs...), len(lines) > 0
}
