package report

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/annet/annet/experiments/report/page"
	"github.com/annet/annet/experiments/result"
)

// front is the report itself: README.md and report.html. What holds comes first, and the evidence after.
func (s source) front() *page.Page {
	openChoices, _ := os.ReadFile(s.dir.Results(sensitivityFile)) // there is none until that study is run
	images := slices.Concat(s.cells.under("mnist"), s.cells.under("cifar10"))
	type section struct {
		title string
		shown bool
		write func(*page.Page)
	}
	sections := slices.DeleteFunc([]section{
		{"Cells that differ", len(s.cells.judged(Close, Higher, Lower)) > 0, s.differences},
		{"Claims", true, s.claims},
		{"Table 1", len(s.cells.under("uci")) > 0, s.uci},
		{"Tables 2 and 3", len(images) > 0, s.images},
		{"Width and CPU time", slices.ContainsFunc(imageTables, func(it imageTable) bool { return len(it.fits(s.cells)) > 0 }),
			func(p *page.Page) { s.widths(p, images) }},
		{"Figures", true, s.figures},
		{"Open choices", len(openChoices) > 0, func(p *page.Page) {
			p.Include(openChoices)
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
	p.Table(families(s.cells))
	for _, section := range sections {
		p.Heading(2, section.title)
		section.write(p)
	}
	return p
}

func (s source) headline(p *page.Page) {
	var accuracies, outcomes []string
	tally := Count(s.cells.under(""))
	for _, v := range verdicts {
		accuracies = append(accuracies, fmt.Sprintf("**%d %s**", tally[v], v))
	}
	if rest := len(published) - tally.Judged(); rest > 0 {
		accuracies = append(accuracies, fmt.Sprintf("and **%d not run** by the full protocol", rest))
	}
	all, count := claims(s.cells), make(map[Outcome]int)
	for _, c := range all {
		count[c.Outcome()]++
	}
	for _, o := range []Outcome{Holds, HoldsInPart, DoesNotHold, NotRun} {
		words := string(o)
		if count[o] != 1 {
			words = strings.NewReplacer("holds", "hold", "does", "do").Replace(words)
		}
		if count[o] > 0 {
			outcomes = append(outcomes, fmt.Sprintf("**%d %s**", count[o], words))
		}
	}
	p.Say("Of the paper's %d accuracies: %s.\\\nOf its %d claims in words: %s.",
		len(published), page.Markup(strings.Join(accuracies, ", ")), len(all), page.Markup(strings.Join(outcomes, ", ")))
	p.Say("The paper is K.-A. Toh, *Kernel and Range Approach to Analytic Network Learning*, 2018 (doi:10.2991/ijndc.2018.7.1.3). " +
		"`annet report` makes this page from [results.json](results.json). " +
		"Each row's command computes that row; add `--fresh` to reuse no earlier work.")
}

// families counts the verdicts on each kind of method.
func families(cells index) page.Table {
	t := page.Table{Columns: []page.Column{page.Words("Method")}}
	for _, v := range verdicts {
		t.Columns = append(t.Columns, page.Number(string(v)))
	}
	t.Note(verdictRule)
	family := func(c result.Cell) string {
		switch {
		case strings.Contains(c.ID, "/a-"):
			return "ANnet(a)"
		case strings.Contains(c.ID, "/b-"):
			return "ANnet(b)"
		case strings.Contains(c.ID, "/linear/"):
			return "Linear"
		}
		return "The rivals"
	}
	for _, group := range groups(cells.judged(verdicts...), family) {
		row, tally := []string{family(group[0])}, Count(group)
		for _, v := range verdicts {
			row = append(row, strconv.Itoa(tally[v]))
		}
		t.Add(row...)
	}
	slices.SortFunc(t.Rows, slices.Compare)
	return t
}

func (s source) differences(p *page.Page) {
	distance := func(c result.Cell) float64 { return math.Abs(c.Value - published[c.ID]) }
	far := s.cells.judged(Higher, Lower)
	slices.SortStableFunc(far, func(a, b result.Cell) int { return cmp.Compare(distance(b), distance(a)) })
	t := newTable("", page.Words("Cell"), page.Number("Paper"), page.Number("Ours"), page.Number("Diff."), page.Words("Verdict"))
	for _, c := range far {
		paper, ours, difference := sideBySide(c)
		t.add(c, c.ID, paper, ours, difference, t.standing(c))
	}
	p.Table(t.repeatable())

	var near []string
	for _, c := range s.cells.judged(Close) {
		near = append(near, fmt.Sprintf("%s (%s)", c.ID, signed(c.Value-published[c.ID])))
	}
	if len(near) > 0 {
		p.Say("Only **close**: %s.", strings.Join(near, ", "))
	}
}

func (s source) claims(p *page.Page) {
	p.Say("The paper sets no thresholds, so the rules are ours. A claim holds if all its parts do, and holds in part if some do.")
	onPaper := claims(printed())
	for i, c := range claims(s.cells) {
		p.Heading(3, "§"+c.Section+" "+c.Says)
		p.Say("**%s** · %s", c.Outcome(), c.Rule)
		t := page.Table{Columns: []page.Column{page.Words("Part"), page.Words("Outcome"), page.Prose("Evidence")}, Notes: c.Asides}
		comparable := onPaper[i].Outcome() != NotRun
		if comparable {
			t.Columns = append(t.Columns, page.Words("On the paper's figures"), page.Prose(""))
		}
		for j, part := range c.Parts {
			t.Add(part.Condition, string(part.Outcome), part.Evidence, string(onPaper[i].Parts[j].Outcome), onPaper[i].Parts[j].Evidence)
		}
		p.Table(t)
	}
}

func (s source) uci(p *page.Page) {
	p.Table(overview(s.cells))
	p.Table(uciTables(s.cells)...)
	s.show(p, timePlots(s.cells, uciSets...))
	if len(s.allContrasts()) > 0 {
		p.Say("[comparison.md](comparison.md) tests ANnet against each rival for significance.")
	}
	p.Say("[table1.md](table1.md) adds the tuning grids and each cell's cost.")
}

func (s source) images(p *page.Page) {
	for _, it := range imageTables {
		p.Table(it.accuracies(s.cells))
	}
	p.Table(seeds(s.cells, imageTables...))
}

func (s source) widths(p *page.Page, timed []result.Cell) {
	s.show(p, widthPlots(s.cells, imageTables...))
	p.Say("**The two sets of CPU times come from different machines.** Ours are from %s.", machines(timed))
	for _, it := range imageTables {
		p.Table(it.times(s.cells))
	}
}

func (s source) figures(p *page.Page) {
	s.synthetic(p)
	p.Heading(3, "Figures 5 to 7: samples")
	s.samples(p, optdigitsFigure, optdigits)
	for _, it := range imageTables {
		s.samples(p, it.figure(), it.named)
	}
}

func (s source) origin(p *page.Page) {
	all := s.cells.under("")
	p.Table(origins(all), digests(all))
	if reused := slices.DeleteFunc(slices.Clone(all), func(c result.Cell) bool { return c.Reused == nil }); len(reused) > 0 {
		p.Say("Work from the cache went into %d of the %d cells. Their rows say when it was done.", len(reused), len(all))
	}
	p.Say("[cells.csv](cells.csv) has a row for each cell.")
}
