package report

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/atomicfile"
	"github.com/annet/annet/internal/figure"
	"github.com/annet/annet/internal/page"
)

// A Page is a document about some cells.
type Page struct {
	*page.Page
	Paper
	Cells    Cells
	Machines Machines
	Terminal bool // only the tables will be shown

	dir   result.Dir
	plots map[string][]figure.Panel // to draw, by file name
}

// NewPage starts a page that belongs in dir's results.
func (p Paper) NewPage(dir result.Dir, title string, cells []result.Cell) *Page {
	return &Page{Page: page.New(title), Paper: p, Cells: result.Index(cells), Machines: machinesOf(cells), dir: dir, plots: make(map[string][]figure.Panel)}
}

// A Picture is a file of figures/. If it has panels, it is drawn with the page. If not, a job has drawn it.
type Picture struct {
	File, Caption string
	Panels        []figure.Panel
}

// Show sets pictures side by side, less those that are missing.
func (p *Page) Show(pictures ...Picture) {
	var shown []page.Picture
	for _, picture := range pictures {
		if len(picture.Panels) > 0 {
			p.plots[picture.File] = picture.Panels
		} else if _, err := os.Stat(p.dir.Figures(picture.File)); err != nil {
			continue
		}
		shown = append(shown, page.Picture{Caption: picture.Caption, Path: "../figures/" + picture.File})
	}
	p.Pictures(shown...)
}

// Store draws those of the page's plots whose numbers have changed, and saves its Markdown.
func (p *Page) Store(file string) error {
	var group errgroup.Group
	group.SetLimit(4) // each holds a page of pixels
	for name, panels := range p.plots {
		group.Go(func() error { return figure.Update(p.dir.Figures(name), panels...) })
	}
	return errors.Join(group.Wait(), p.Save(p.dir.Results(file)))
}

// present returns the experiments that have a cell.
func (p *Page) present() []Experiment {
	return only(p.Experiments, func(e Experiment) bool { return len(p.Cells.Under(e.Name)) > 0 })
}

// Print writes the main tables, the claims that could be checked and the counts of verdicts as plain text.
func (p Paper) Print(w io.Writer, cells []result.Cell) error {
	out := p.NewPage("", "", cells)
	out.Terminal = true
	for _, e := range out.present() {
		e.Section(out)
	}
	out.Table(out.outcomes("The paper's claims"))
	err := out.Page.Print(w)
	if counts := p.Counts(cells); err == nil && counts != "" {
		_, err = fmt.Fprint(w, "\n", counts)
	}
	return err
}

// Write writes README.md, cells.csv, the experiments' own pages and LaTeX tables,
// and report.html, which holds all the pages. Any set of cells will do.
func (p Paper) Write(dir result.Dir, cells []result.Cell) error {
	study, _ := os.ReadFile(dir.Results(studyFile))
	title, opening, rest := page.Split(study)
	front := p.NewPage(dir, "ANnet: does the paper reproduce?", cells)
	front.front(opening)
	err := errors.Join(p.saveCSV(dir.Results("cells.csv"), cells), front.Store("README.md"))

	details := make(map[string]*Page)
	for _, e := range front.present() {
		for _, d := range e.Details {
			if details[d.File] == nil {
				details[d.File] = p.NewPage(dir, d.Title, cells)
				details[d.File].Say("Part of [the report](README.md), which gives the [origin](README.md#origin) of these results.")
			}
			detail := details[d.File]
			if d.Excerpt {
				e.Section(detail)
				clear(detail.plots) // the front page has drawn them
				err = errors.Join(err, atomicfile.WriteSigned(dir.Results(strings.TrimSuffix(d.File, "md")+"tex"), detail.LaTeX()))
			}
			if d.More != nil {
				d.More(detail)
				front.Holds(d.File, d.Title)
				front.Heading(2, d.Title)
				d.More(front)
			}
		}
	}
	for file, detail := range details {
		err = errors.Join(err, detail.Store(file))
	}
	if rest != "" {
		front.Holds(studyFile, title)
		front.Heading(2, title)
		front.Say("%s", rest)
	}
	return errors.Join(err, front.SaveHTML(dir.Results("report.html")))
}
