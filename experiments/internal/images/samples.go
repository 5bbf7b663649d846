package images

import (
	"context"
	"fmt"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
	"github.com/annet/annet/internal/page"
)

// Samples is a figure of a set's first images.
type Samples struct {
	Data   data.Entry
	Figure int    // its number in the paper
	Prefix string // of its job's id, before the set's name
	Remark string // for its title
}

func (f Samples) id() string   { return f.Prefix + f.Data.Name + "/pictures" }
func (f Samples) file() string { return fmt.Sprintf("figure%d.png", f.Figure) }

// Job draws the figure.
func (f Samples) Job(s harness.Settings) harness.Job {
	const count = 20
	sheet := func(title string, pictures []data.Picture) figure.Sheet {
		sheet := figure.Sheet{Title: title}
		for _, p := range pictures {
			sheet.Tiles = append(sheet.Tiles, figure.Tile{Image: p.Image, Caption: p.Class})
		}
		return sheet
	}
	run := func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		train, test, err := s.Data.Samples(ctx, f.Data.Name, count)
		if err != nil {
			return nil, err
		}
		return nil, task.Draw(f.file(), figure.Montage{
			Title:  fmt.Sprintf("Figure %d: %s%s", f.Figure, f.Data.Title, f.Remark),
			Sheets: []figure.Sheet{sheet("Training set", train), sheet("Test set", test)},
		})
	}
	return harness.Job{ID: f.id(), Data: f.Data, Protocol: fmt.Sprintf("Figure %d; no cell", f.Figure), Cost: 0.3, Memory: harness.Small, Run: run}
}

// Mention names the figure. It shows the data set's own images, which no page may carry.
// Nor does a page link to it: the pages are committed, and must not depend on a file that is not.
func (f Samples) Mention(p *report.Page) {
	p.Say("Figure %d shows images from %s, and is not kept in the repository. %s draws it, as %s.",
		f.Figure, f.Data.Title, page.Literal("annet reproduce "+f.id()), page.Literal("figures/"+f.file()))
}

// Entry returns a set that the catalogue is known to have.
func Entry(name string) data.Entry {
	entry, err := data.Lookup(name)
	if err != nil {
		panic(err)
	}
	return entry
}
