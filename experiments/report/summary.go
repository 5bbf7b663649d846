package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// headline counts the verdicts and the claims' outcomes.
func (s source) headline(p *page.Page) {
	var accuracies, claimed []string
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
			claimed = append(claimed, fmt.Sprintf("**%d %s**", count[o], words))
		}
	}
	p.Say("Of the paper's %d accuracies: %s.\\\nOf its %d claims in words: %s.",
		len(published), page.Markup(strings.Join(accuracies, ", ")), len(all), page.Markup(strings.Join(claimed, ", ")))
	p.Say("The paper is K.-A. Toh, *Kernel and Range Approach to Analytic Network Learning*, 2018 (doi:10.2991/ijndc.2018.7.1.3). " +
		"`annet report` makes this page from [results.json](results.json). " +
		"Each row's command computes that row and replaces it here. Add `--out DIR` to keep both, and `--fresh` to reuse no earlier work.")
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

// outcomes lists the claims that could be checked.
func outcomes(cells index) page.Table {
	t := page.Table{Columns: []page.Column{page.Words("Outcome"), page.Words("Claim")}}
	for _, c := range claims(cells) {
		if c.Outcome() != NotRun {
			t.Add(string(c.Outcome()), c.Says)
		}
	}
	return t
}

// differences lists the cells that do not reproduce, the farthest first.
func (s source) differences(p *page.Page) {
	distance := func(c result.Cell) float64 { return math.Abs(c.Value - published[c.ID]) }
	far := s.cells.judged(Higher, Lower)
	slices.SortStableFunc(far, func(a, b result.Cell) int { return cmp.Compare(distance(b), distance(a)) })
	t := newTable("", page.Words("Cell"), page.Number("Paper"), page.Number("Ours"), page.Number("Diff."), page.Words("Verdict"))
	for _, c := range far {
		paper, ours, difference := sideBySide(c)
		t.add(c, c.ID, paper, ours, difference, t.standing(c))
	}
	t.Note("The paper gives neither the distribution nor the scale of ANnet(a)'s random weights, nor the SVMs' settings. " +
		"One reading of it serves every cell here.")
	p.Table(t.repeatable())

	var near []string
	for _, c := range s.cells.judged(Close) {
		near = append(near, fmt.Sprintf("%s (%s)", c.ID, signed(c.Value-published[c.ID])))
	}
	if len(near) > 0 {
		p.Say("Only **close**: %s.", strings.Join(near, ", "))
	}
}

// claims gives each claim with its rule and evidence.
func (s source) claims(p *page.Page) {
	p.Say("A claim holds if all its parts do, and in part if some do. The paper sets no thresholds, so the rules are ours. " +
		"They were written after a first run, so each is also tried on the paper's own figures, where it has any.")
	onPaper := claims(printed())
	for i, c := range claims(s.cells) {
		p.Heading(3, "§"+c.Section+" "+c.Says)
		p.Say("Outcome: **%s**. Rule: %s", c.Outcome(), c.Rule)
		var items []page.Markup
		for j, part := range c.Parts {
			item := page.Format("**%s** · %s: %s.", part.Outcome, part.Condition, part.Evidence)
			if theirs := onPaper[i].Parts[j]; theirs.Outcome != NotRun {
				item += page.Format(" *On the paper's figures it %s: %s.*", theirs.Outcome, theirs.Evidence)
			}
			items = append(items, item)
		}
		for _, aside := range c.Asides {
			items = append(items, page.Format("%s", aside))
		}
		p.MarkedList(items...)
	}
}
