// Package report sets stored results beside the paper's numbers: verdicts,
// significance tests, tables for the terminal, Markdown, CSV and plots.
// It trains nothing, so a report can be made again at any time.
package report

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/moby/sys/atomicwriter"

	"github.com/annet/annet/experiments/result"
)

// A page is one Markdown file.
type page struct {
	file, title string
	tables      []table
	cells       []result.Cell // the ones that it shows
}

// pages lays out the cells, leaving out every page and table that would be empty.
func pages(cells []result.Cell) []page {
	byID := result.Index(cells)
	all := []page{syntheticPage(byID), uciPage(byID), comparisonPage(byID)}
	for _, t := range imageTables {
		all = append(all, t.page(byID))
	}
	all = slices.DeleteFunc(all, func(p page) bool { return len(p.cells) == 0 })
	for i, p := range all {
		all[i].tables = slices.DeleteFunc(append(p.tables, origins(p.cells)), func(t table) bool { return len(t.rows) == 0 })
	}
	return all
}

// Print writes the main tables and the count of verdicts as plain text.
func Print(w io.Writer, cells []result.Cell) error {
	var text bytes.Buffer
	said := make(map[string]bool)
	for _, p := range pages(cells) {
		for _, t := range p.tables {
			if t.detail {
				continue
			}
			if err := t.text(&text, said); err != nil {
				return err
			}
		}
	}
	count := make(map[Verdict]int)
	for _, c := range cells {
		count[Judge(c)]++
	}
	if judged := len(cells) - count[None]; judged > 0 {
		fmt.Fprintf(&text, "\nVerdicts on %d of the paper's %d accuracies:\n%d reproduced, %d close, %d higher, %d lower.\n",
			judged, len(published), count[Reproduced], count[Close], count[Higher], count[Lower])
	}
	_, err := text.WriteTo(w)
	return err
}

// Write writes cells.csv and the Markdown pages. They show only the figures that are there.
func Write(dir result.Dir, cells []result.Cell) error {
	var text bytes.Buffer
	if err := writeCSV(&text, cells); err != nil {
		return err
	}
	if err := atomicwriter.WriteFile(dir.Results("cells.csv"), text.Bytes(), 0o644); err != nil {
		return err
	}
	undrawn := func(p picture) bool {
		_, err := os.Stat(dir.Figures(p.file))
		return err != nil && !p.linkOnly
	}
	for _, p := range pages(cells) {
		text.Reset()
		fmt.Fprintf(&text, "# %s\n\nMade by `annet report` from [results.json](results.json).\n", p.title)
		said := make(map[string]bool)
		for _, t := range p.tables {
			t.figures = slices.DeleteFunc(t.figures, undrawn)
			if err := t.markdown(&text, said); err != nil {
				return err
			}
		}
		if err := atomicwriter.WriteFile(dir.Results(p.file), text.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return nil
}
