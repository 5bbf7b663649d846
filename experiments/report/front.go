package report

import (
	"os"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// front is the report itself: README.md and report.html. What holds comes first, and the evidence after.
func (s source) front() *page.Page {
	openChoices, _ := os.ReadFile(s.dir.Results(sensitivityFile)) // there is none until that study is run
	images := slices.ContainsFunc(imageTables, func(it imageTable) bool { return len(it.fits(s.cells)) > 0 })
	type section struct {
		title string
		shown bool
		write func(*page.Page)
	}
	sections := slices.DeleteFunc([]section{
		{"Cells that differ", len(s.cells.judged(Close, Higher, Lower)) > 0, s.differences},
		{"Claims", true, s.claims},
		{"Table 1", len(s.cells.under("uci")) > 0, s.uci},
		{"Tables 2 and 3", images || len(seeds(s.cells, imageTables...).Rows) > 0, s.images},
		{"Width and CPU time", images, s.widths},
		{"Figures", true, s.figures},
		{"Open choices", len(openChoices) > 0, func(p *page.Page) {
			p.Include(openChoices, s.dir.Results(""))
			p.Say("[%s](%[1]s) has the whole study. It changes no verdict here.", sensitivityFile)
		}},
		{"Origin", len(s.cells) > 0, s.origin},
	}, func(s section) bool { return !s.shown })

	p := page.New("ANnet: does the paper reproduce?")
	s.headline(p)
	var contents []string
	for _, section := range sections {
		contents = append(contents, string(page.Jump(section.title)))
	}
	p.Say("%s", page.Markup(strings.Join(contents, " · ")))
	s.show(p, parityPlots(s.cells))
	p.Table(families(s.cells), outcomes(s.cells))
	for _, section := range sections {
		p.Heading(2, section.title)
		section.write(p)
	}
	return p
}

func (s source) uci(p *page.Page) {
	overview(p, s.cells)
	p.Table(uciTables(s.cells)...)
	s.show(p, timePlots(s.cells, uciSets...))
	more := "[table1.md](table1.md) adds the tuning grids and each cell's cost."
	if len(s.allContrasts()) > 0 {
		more += " [comparison.md](comparison.md) tests ANnet against each rival for significance."
	}
	p.Say("%s", page.Markup(more))
}

func (s source) images(p *page.Page) {
	for _, it := range imageTables {
		p.Table(it.accuracies(s.cells))
	}
	p.Table(seeds(s.cells, imageTables...))
}

func (s source) widths(p *page.Page) {
	p.Say("**%s** %s %s", machinesNote, paperMachine, s.cells.machines().String())
	s.show(p, widthPlots(s.cells, imageTables...))
	for _, it := range imageTables {
		p.Table(it.times(s.cells))
	}
}

func (s source) figures(p *page.Page) {
	s.synthetic(p)
	p.Heading(3, "Figures 5 to 7: samples")
	samples(p, optdigitsFigure, optdigits)
	for _, it := range imageTables {
		samples(p, it.figure(), it.named)
	}
}

func (s source) origin(p *page.Page) {
	all := s.cells.under("")
	p.Table(Origins(all), digests(all))
	if reused := slices.DeleteFunc(slices.Clone(all), func(c result.Cell) bool { return c.Reused == nil }); len(reused) > 0 {
		p.Say("Work from the cache went into %d of the %d cells. Their rows say when it was done.", len(reused), len(all))
	}
	p.Say("[cells.csv](cells.csv) has a row for each cell.")
}
