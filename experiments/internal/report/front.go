package report

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/annet/annet/internal/figure"
	"github.com/annet/annet/internal/page"
)

// studyFile is the page of the study of the paper's open choices, whose opening the report includes.
const studyFile = "sensitivity.md"

// front writes the report itself. What holds comes first, and the evidence after.
func (p *Page) front() {
	type section struct {
		title string
		write func(*Page)
	}
	sections := []section{{"Inferred readings", (*Page).inferences}, {"Cells that differ", (*Page).differences}, {"Claims", (*Page).evidence}}
	for _, e := range p.present() {
		sections = append(sections, section{e.Title, e.Section})
	}
	if study, err := os.ReadFile(p.dir.Results(studyFile)); err == nil { // there is none until the study is run
		sections = append(sections, section{"Open choices", func(p *Page) {
			p.Include(study)
			p.Say("[%s](%[1]s) has the whole study.", studyFile)
		}})
	}
	sections = append(sections, section{"Origin", (*Page).origin})

	p.headline()
	var contents []string
	for _, s := range sections {
		contents = append(contents, string(page.Jump(s.title)))
	}
	p.Say("%s", page.Markup(strings.Join(contents, " · ")))
	p.parity()
	p.Table(p.families(), p.outcomes(""))
	for _, s := range sections {
		p.Heading(2, s.title)
		s.write(p)
	}
}

// headline counts the verdicts and the claims' outcomes, under each reading.
func (p *Page) headline() {
	bold := func(phrases []string) string { return "**" + strings.Join(phrases, "**, **") + "**" }
	var lines []string
	for _, r := range readings {
		count := make(map[outcome]int)
		for _, c := range p.claims() {
			count[p.outcome(c, p.Cells, r)]++
		}
		var claimed []string
		for _, o := range []outcome{holds, holdsInPart, doesNotHold, notRun} {
			if words := fmt.Sprint(count[o], " ", o); count[o] == 1 {
				claimed = append(claimed, words)
			} else if count[o] > 1 {
				claimed = append(claimed, strings.NewReplacer("holds", "hold", "does", "do").Replace(words))
			}
		}
		lines = append(lines, fmt.Sprintf("%s, of the paper's %d accuracies: %s. Of its %d claims: %s.",
			r, len(p.figures), bold(p.tally(p.Cells, r, p.figures).phrases()), len(p.claims()), bold(claimed)))
	}
	p.Say("%s", page.Markup(strings.Join(lines, "\\\n")))
	p.Say("%s The second count takes a method's inferred cells in place of its literal ones, so it is the weaker evidence. "+
		"Our copy of the paper has lost its equations, and the literal reading follows its prose, "+
		"so a difference may lie in our reading and not in the paper.", inferredNote)
	p.Say("The paper is K.-A. Toh, *Kernel and Range Approach to Analytic Network Learning*, 2018 (doi:10.2991/ijndc.2018.7.1.3). " +
		"`annet report` makes this page from [results.json](results.json). " +
		"Each row's command computes that row and replaces it here. Add `--out DIR` to keep both, and `--fresh` to reuse no earlier work.")
}

// parity plots each accuracy that has a verdict against the paper's, with a panel for each reading.
func (p *Page) parity() {
	direct := Picture{File: "verdicts.png", Caption: "Our accuracies against the paper's"}
	residual := Picture{File: "differences.png", Caption: "The differences"}
	for _, r := range readings {
		axes := figure.Axes{Title: string(r), X: "The paper's accuracy (%)", Y: "Our accuracy (%)"}
		ours := figure.Lines{Axes: axes, Lines: []figure.Line{{Colour: 5, Bare: true, Points: []figure.Point{{X: 35, Y: 35}, {X: 100, Y: 100}}}}}
		axes.Y = "Ours − the paper's (points)"
		gaps := figure.Lines{Axes: axes, Rules: []figure.Rule{{At: -CloseMargin}, {At: CloseMargin}}}
		for i, v := range verdicts {
			line := figure.Line{Label: string(v), Loose: true, Colour: []int{0, 0, 1, 4}[i], Dashed: v == Close} // the shapes of Sign
			gap := line
			for _, f := range p.figures {
				if c := p.Cells[f.id(r)]; p.Judge(c) == v {
					line.Points = append(line.Points, figure.Point{X: f.Value, Y: c.Value})
					gap.Points = append(gap.Points, figure.Point{X: f.Value, Y: c.Value - f.Value})
				}
			}
			ours.Lines, gaps.Lines = append(ours.Lines, line), append(gaps.Lines, gap)
		}
		if p.tally(p.Cells, r, p.figures)[None] < len(p.figures) {
			direct.Panels, residual.Panels = append(direct.Panels, ours), append(residual.Panels, gaps)
		}
	}
	p.Show(direct, residual)
}

// tallies starts a table that has a column for each verdict after the given ones.
func tallies(columns ...string) page.Table {
	t := page.Table{Notes: []string{verdictRule}}
	for _, name := range columns {
		t.Columns = append(t.Columns, page.Words(name))
	}
	for _, v := range verdicts {
		t.Columns = append(t.Columns, page.Number(string(v)))
	}
	return t
}

func (t tally) row(cells ...string) []string {
	for _, v := range verdicts {
		cells = append(cells, strconv.Itoa(t[v]))
	}
	return cells
}

// families counts the verdicts on each kind of method.
func (p *Page) families() page.Table {
	t := tallies("Method", "Reading")
	for _, family := range groups(p.figures, func(f Figure) string { return f.Family }) {
		t.Add(p.tally(p.Cells, literal, family).row(family[0].Family, "literal")...)
		if slices.ContainsFunc(family, func(f Figure) bool { return f.InferredID != "" }) {
			t.Add(p.tally(p.Cells, inferred, family).row(family[0].Family, "with inferred")...)
		}
	}
	return t
}
