package sensitivity

import (
	"cmp"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// File is where the trials' cells are stored, apart from the main run's.
func File(dir result.Dir) result.File { return result.File(dir.Results("sensitivity.json")) }

// PagePath is where Write puts the page.
func PagePath(dir result.Dir) string { return dir.Results("sensitivity.md") }

// Published returns the paper's figure for a cell of the main run.
type Published func(id string) (float64, bool)

// findings are the stored trials, and what they are compared with.
type findings struct {
	cells     map[string]result.Cell
	published Published
}

// newFindings keeps the accuracies that have the latest seed: another seed means other folds.
func newFindings(cells []result.Cell, published Published) findings {
	if len(cells) > 0 {
		latest := slices.MaxFunc(cells, func(a, b result.Cell) int { return a.Provenance.Finished.Compare(b.Provenance.Finished) })
		cells = slices.DeleteFunc(slices.Clone(cells), func(c result.Cell) bool {
			return c.Measure != result.Accuracy || c.Provenance.Seed != latest.Provenance.Seed
		})
	}
	return findings{result.Index(cells), published}
}

// cell passes over a trial that an earlier plan ran on other folds.
func (f findings) cell(t trial, part string) (result.Cell, bool) {
	c, ok := f.cells[path.Join(t.id(), part)]
	return c, ok && c.Fits == max(1, t.folds)
}

// stored returns those of the trials that have been run.
func (f findings) stored(trials []trial) []trial {
	return slices.DeleteFunc(slices.Clone(trials), func(t trial) bool {
		_, ok := f.cell(t, t.parts()[0])
		return !ok
	})
}

// begun returns the sections of which something has been run.
func (f findings) begun(sections []section) []section {
	return slices.DeleteFunc(sections, func(s section) bool { return len(f.stored(s.trials)) == 0 })
}

// Write draws the plots and writes the page.
func Write(dir result.Dir, cells []result.Cell, published Published) (err error) {
	f, p := newFindings(cells, published), page.New("Other readings of the paper")
	p.Say("The paper leaves much open, and the main run settles each point in one way. This study tries others, on a few of the same folds. " +
		"First come lists of readings for the methods whose figures differ from the paper's, and then each open choice varied alone.")
	p.Heading(2, "The nearest reading of each list")
	p.Say("**A reading that is picked for being near the published numbers is a fit to them, not a reproduction.** " +
		"The main run labels such cells as inferred, and shows the literal ones beside them. " +
		"These trials use at most ten of its hundred folds, so they get no verdicts, and small differences between readings may be noise.")
	if overview := f.overview(); len(overview.Rows) > 0 {
		p.Table(overview)
	} else {
		p.Say("No list has been run yet.")
	}

	introduce := func(s section) {
		p.Heading(2, s.title)
		p.Say("%s Run with `annet sensitivity %s`.", s.about, page.Markup(s.trials[0].group))
	}
	for _, s := range lists() {
		if introduce(s); len(f.stored(s.trials)) == 0 {
			p.Say("**This list has not been run.**")
			continue
		}
		if all, fitting := f.whole(s); len(all) > 0 {
			p.Say("Of the %d readings that were run on every cell below, those within two points of the paper on each are: **%s**.",
				len(all), cmp.Or(strings.Join(fitting, "; "), "none"))
		}
		p.Table(f.listTable(s))
	}
	for _, s := range f.begun(choices()) {
		introduce(s)
		if p.Table(f.choiceTable(s)); s.trials[0].group == cutOff {
			err = f.showCutOff(p, dir, s.trials)
		}
	}
	err = errors.Join(err, f.showSpectra(p, dir))
	f.sayOrigin(p)
	return errors.Join(err, p.Save(PagePath(dir)))
}

// Print writes the cells' tables for a terminal.
func Print(w io.Writer, cells []result.Cell, published Published) error {
	f, p := newFindings(cells, published), page.New("")
	add := func(sections []section, tableOf func(section) page.Table) {
		for _, s := range f.begun(sections) {
			table := tableOf(s)
			table.Title = s.title
			p.Table(table)
		}
	}
	add(lists(), f.listTable)
	add(choices(), f.choiceTable)
	return p.Print(w)
}

// sayOrigin says how much of the plan is here, and where it came from.
func (f findings) sayOrigin(p *page.Page) {
	var cells []result.Cell
	all := plan()
	for _, t := range f.stored(all) {
		c, _ := f.cell(t, t.parts()[0])
		cells = append(cells, c)
	}
	p.Heading(2, "Origin")
	p.Say("Made by `annet sensitivity`, and again by `annet report`, from [sensitivity.json](sensitivity.json). "+
		"It has %d of the %d planned trials.", len(cells), len(all))
	p.Table(report.Origins(cells))
}
