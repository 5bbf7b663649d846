// Package report sets stored results beside the paper's numbers and claims:
// verdicts, significance tests, tables for the terminal, Markdown, HTML, CSV and
// plots. It trains nothing, so a report can be made again at any time.
package report

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// sensitivityFile is the page of the study of the paper's open choices, whose opening the report includes.
const sensitivityFile = "sensitivity.md"

// An index holds cells by id.
type index map[string]result.Cell

// under returns the cells below a leading part of an id, in order. Every cell is below "".
func (cells index) under(prefix string) []result.Cell {
	var found []result.Cell
	for _, id := range slices.Sorted(maps.Keys(cells)) {
		if prefix == "" || strings.HasPrefix(id, prefix+"/") {
			found = append(found, cells[id])
		}
	}
	return found
}

// judged returns the cells that have one of the verdicts, in order.
func (cells index) judged(wanted ...Verdict) []result.Cell {
	return slices.DeleteFunc(cells.under(""), func(c result.Cell) bool { return !slices.Contains(wanted, Judge(c)) })
}

// A source is what pages are made from: the cells, and the figures in a folder.
type source struct {
	dir   result.Dir
	cells index
}

// Print writes the main tables, the claims that could be checked and the count of verdicts as plain text.
func Print(w io.Writer, cells []result.Cell) error {
	s, p := source{cells: result.Index(cells)}, page.New("")
	for _, set := range syntheticSets {
		p.Table(set.table(s.cells))
	}
	p.Table(uciTables(s.cells)...)
	p.Table(s.allContrasts()...)
	for _, it := range imageTables {
		p.Table(it.accuracies(s.cells), it.times(s.cells, machinesNote, paperMachine))
	}
	claimed := outcomes(s.cells)
	claimed.Title = "The paper's claims"
	p.Table(seeds(s.cells, imageTables...), claimed)
	if err := p.Print(w); err != nil {
		return err
	}
	if tally := Count(cells); tally.Judged() > 0 {
		_, err := fmt.Fprintf(w, "\nVerdicts on %d of the paper's %d accuracies:\n%s.\n", tally.Judged(), len(published), tally)
		return err
	}
	return nil
}

// Write writes README.md, report.html, cells.csv and a page for each of the
// paper's tables that has a cell, after drawing the plots that are out of date.
// Any set of cells will do, and the pages show only the figures that are there.
func Write(dir result.Dir, cells []result.Cell) error {
	var text bytes.Buffer
	if err := writeCSV(&text, cells); err != nil {
		return err
	}
	s := source{dir, result.Index(cells)}
	if err := errors.Join(atomicwriter.WriteFile(dir.Results("cells.csv"), text.Bytes(), 0o644), Plot(dir, cells)); err != nil {
		return err
	}
	for file, p := range s.details() {
		if err := p.Save(dir.Results(file)); err != nil {
			return err
		}
	}
	front := s.front()
	return errors.Join(front.Save(dir.Results("README.md")), front.SaveHTML(dir.Results("report.html")))
}

// details returns the pages that each go further into one part of the report, by file name.
func (s source) details() map[string]*page.Page {
	pages := make(map[string]*page.Page)
	start := func(file, title string) *page.Page {
		pages[file] = page.New(title)
		pages[file].Say("Part of [the report](README.md), which gives the [origin](README.md#origin) of these results.")
		return pages[file]
	}
	if slices.ContainsFunc(syntheticSets, func(set syntheticSet) bool { return len(s.cells.under(set.id)) > 0 }) {
		s.synthetic(start("synthetic.md", "Synthetic problems"))
	}
	if cells := s.cells.under("uci"); len(cells) > 0 {
		p := start("table1.md", "Table 1: the UCI sets")
		overview(p, s.cells)
		p.Table(uciTables(s.cells)...)
		samples(p, optdigitsFigure, optdigits)
		p.Table(grids(cells, paperWidths), longNotes(cells), costs(cells, s.cells.machines()))
	}
	if len(s.allContrasts()) > 0 {
		p := start("comparison.md", "ANnet against the comparison methods")
		for _, set := range uciSets {
			p.Table(contrasts(set.title, entries("uci/"+set.id, s.cells), s.cells.machines())...)
			s.show(p, timePlots(s.cells, set))
		}
	}
	for _, it := range imageTables {
		if cells := s.cells.under(it.id); len(cells) > 0 {
			p := start(fmt.Sprintf("table%d.md", it.number), it.heading())
			p.Table(it.accuracies(s.cells), seeds(s.cells, it), it.times(s.cells, machinesNote, paperMachine))
			s.show(p, widthPlots(s.cells, it))
			samples(p, it.figure(), it.named)
			p.Table(longNotes(cells), costs(cells, s.cells.machines()))
		}
	}
	return pages
}

func (s source) allContrasts() []page.Table {
	var tables []page.Table
	for _, set := range uciSets {
		tables = append(tables, contrasts(set.title, entries("uci/"+set.id, s.cells), s.cells.machines())...)
	}
	return tables
}
