package report

import (
	"errors"
	"io"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
	"github.com/annet/annet/internal/page"
)

// Compare reports Table 1's methods on a set of the user's own, whose cells
// have the ids own/METHOD. It prints the accuracies and the significance tests,
// and writes them to compare.md and compare.html with the notes, the tuning
// grids, a plot, and the named files of dir's figures. All text is plain text.
func Compare(w io.Writer, dir result.Dir, title string, cells []result.Cell, notes, figures []string) error {
	measured := entries("own", result.Index(cells))
	t := newTable(title+", accuracy (%)", page.Words("Method"), page.Number("Accuracy"))
	t.Note(protocols(title, measured)...)
	for _, e := range measured {
		t.add(e.Cell, e.method.title, percent(e.Value))
		t.remarks(e.method.title, e.Cell)
		t.Note(e.method.notes()...)
	}
	if t.column(page.Number("SD"), deviation) {
		t.Note(sdNote)
	}
	t.column(page.Words("Settings"), func(c result.Cell) string { return c.Settings })
	t.column(page.Number("Matrix rank"), t.rank)
	t.column(page.Number("CPU s"), func(c result.Cell) string { return seconds(cpuPerFit(c)) })
	t.Note(timeNote, tunedTime)
	t.Note(notes...)

	p := page.New("ANnet and its rivals on " + title)
	p.Table(t.dated())
	p.Table(contrasts(title, measured, nil)...)
	if err := errors.Join(p.Print(w), dir.Create()); err != nil {
		return err
	}
	var pictures []page.Picture
	if len(measured) > 0 {
		plot := plot{"compare-time.png", title + ": accuracy against training time", timePlot(title, measured, nil)}
		if err := figure.Save(dir.Figures(plot.file), plot.panel); err != nil {
			return err
		}
		pictures = drawn(dir, plot.caption, plot.file)
	}
	for _, file := range figures {
		pictures = append(pictures, drawn(dir, file, file)...)
	}
	p.Pictures(pictures...)
	p.Table(grids(cells), longNotes(cells))
	return errors.Join(p.Save(dir.Results("compare.md")), p.SaveHTML(dir.Results("compare.html")))
}
