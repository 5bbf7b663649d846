package report

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

const (
	repository = "https://github.com/annet/annet"
	// studyFile is the page of the study of the paper's open choices. There is none until the study is run.
	studyFile = "sensitivity.md"
)

// front writes the report itself: the conclusion first, and the evidence after. The study's opening may be empty.
func (p *Page) front(study page.Markup) {
	type section struct {
		title string
		write func(*Page)
	}
	sections := []section{
		{"Methods", (*Page).methods}, {"Inferred readings", (*Page).inferences}, {"Cells that differ", (*Page).differences}, {"Claims", (*Page).evidence},
	}
	for _, e := range p.Experiments {
		if len(p.Cells.Under(e.Name)) == 0 {
			e.Section = func(p *Page) { p.Say("Not run. %s runs it.", page.Literal("annet reproduce "+e.Name)) }
		}
		sections = append(sections, section{e.Title, e.Section})
	}
	if study != "" {
		sections = append(sections, section{"Open choices", func(p *Page) { p.Say("%s\n\n[%s](%[2]s) has the whole study.", study, studyFile) }})
	}
	sections = append(sections, section{"Checking a number", (*Page).checking}, section{"Origin", (*Page).origin})

	p.Say("This report recomputes K.-A. Toh, [*Kernel and Range Approach to Analytic Network Learning*](https://doi.org/10.2991/ijndc.2018.7.1.3) (2018), "+
		"with [`annet`](%s).", page.Markup(repository))
	p.conclusion()
	p.plot()
	p.Note(verdictRule)
	var contents []string
	for _, s := range sections {
		contents = append(contents, string(page.Jump(s.title)))
	}
	p.Say("%s", page.Markup(strings.Join(contents, " · ")))
	for _, s := range sections {
		p.Heading(2, s.title)
		s.write(p)
	}
}

func (p *Page) methods() {
	var terms []Term
	for _, e := range p.Experiments {
		terms = append(terms, e.Terms...)
	}
	var items []page.Markup
	for _, same := range Groups(terms, func(t Term) string { return t.Name }) {
		items = append(items, page.Format("**%s.** %s", same[0].Name, same[0].Meaning))
	}
	p.List(items...)
	p.Say("%s has the equations, and %s the comparison methods.", p.doc("method.md"), p.doc("baselines.md"))
}

// doc links to a page of the manual: beside the results in a clone, and otherwise on the web.
func (p *Page) doc(file string) page.Markup {
	root := ".."
	if _, err := os.Stat(filepath.Join(string(p.dir), "docs", file)); err != nil {
		root = repository + "/blob/HEAD"
	}
	return page.Markup(fmt.Sprintf("[docs/%s](%s/docs/%[1]s)", file, root))
}

// checking shows how to compute one cell again: the quickest to train, of the first experiment that has verdicts if any does.
func (p *Page) checking() {
	p.Say("To get `annet`, clone [its repository](%s) and run `go install ./cmd/annet` there. "+
		"`annet report` makes this page from [results.json](results.json), and [cells.csv](cells.csv) has a row for each cell.", page.Markup(repository))
	cells := p.Cells.Under("")
	for _, e := range slices.Backward(p.present()) {
		if printed := only(p.Cells.Under(e.Name), func(c result.Cell) bool { return p.Judge(c) != None }); len(printed) > 0 {
			cells = printed
		}
	}
	if len(cells) == 0 {
		return
	}
	c := slices.MinFunc(cells, func(a, b result.Cell) int { return cmp.Compare(a.Training.Wall, b.Training.Wall) })
	flags := when(c.Scope == result.Quick, " --quick") + when(c.Provenance.Seed != harness.DefaultSeed, fmt.Sprint(" --seed ", c.Provenance.Seed))
	p.Say("In the folder that holds `results`, these commands compute one cell afresh and compare it with the one here. "+
		"`annet reproduce --list` names the others.\n\n```sh\nannet reproduce %s --fresh --out scratch/check\nannet verify scratch/check --against .\n```",
		page.Markup(JobOf(c)+flags)) // a stored id is a plain path
}
