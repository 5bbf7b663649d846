package compare

import (
	"errors"
	"io"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/internal/standings"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/result"
)

// Report prints the accuracies and the significance tests of a comparison's cells. It
// writes them to compare.md and compare.html with the notes, the tuning grids, a plot,
// and the named files of dir's figures. All text is plain text.
func Report(w io.Writer, dir result.Dir, title string, cells []result.Cell, notes, figures []string) error {
	p := report.NewPaper().NewPage(dir, "ANnet and its rivals on "+title, cells)
	field := standings.Of(title, method.All(), cells)
	t := field.Table(p, title, func(standings.Entry, *report.Row) {}, []report.Column{report.Ours.Headed("Accuracy"), report.SD})
	t.Note(notes...)
	p.Table(t)
	p.Table(field.Contrasts(p)...)
	if err := errors.Join(p.Page.Print(w), dir.Create()); err != nil {
		return err
	}
	pictures := field.Plot(p, "compare-time.png")
	for _, file := range figures {
		pictures = append(pictures, report.Picture{File: file, Caption: file})
	}
	p.Show(pictures...)
	p.Table(standings.Grids(cells), report.LongNotes(cells))
	return errors.Join(p.Store("compare.md"), p.SaveHTML(dir.Results("compare.html")))
}
