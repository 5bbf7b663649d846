package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// A Claim is something that the paper says in words, checked against the cells by a fixed rule.
// The paper sets no thresholds, so the rules are ours.
type Claim struct {
	Section, Says, Rule string
	Parts               []Part
	Aside               func(Cells) string // if set, evidence that the rule does not use
}

// A Part is one condition of a claim's rule. It holds wholly or not at all.
type Part struct {
	Condition string
	IDs       []string // under the literal reading
	Test      Test
}

// A Test is given the cells that its Part names, in their order.
type Test func([]result.Cell) (holds bool, evidence string)

// An outcome says how a claim, or a part of one, stands.
type outcome string

const (
	holds       outcome = "holds"
	holdsInPart outcome = "holds in part"
	doesNotHold outcome = "does not hold"
	notRun      outcome = "not run"
)

// ids returns the cells that a part needs under a reading.
func (p Paper) ids(part Part, r reading) []string {
	ids := slices.Clone(part.IDs)
	for i, id := range ids {
		if f, ok := p.byID[id]; ok {
			ids[i] = f.id(r)
		}
	}
	return ids
}

// try tests a part, if all its cells followed the paper's protocol.
func (p Paper) try(part Part, cells Cells, r reading) (o outcome, evidence string) {
	var found []result.Cell
	var lacking []string
	for _, id := range p.ids(part, r) {
		if found = append(found, cells[id]); cells[id].Scope != result.Full {
			lacking = append(lacking, id)
		}
	}
	if len(lacking) > 2 {
		lacking = []string{lacking[0], fmt.Sprint(len(lacking)-1, " more cells")}
	}
	if len(lacking) > 0 {
		return notRun, "needs a full run of " + strings.Join(lacking, " and ")
	}
	ok, evidence := part.Test(found)
	if ok {
		return holds, evidence
	}
	return doesNotHold, evidence
}

// outcome never judges a claim on only some of its parts.
func (p Paper) outcome(c Claim, cells Cells, r reading) outcome {
	seen := make(map[outcome]bool)
	for _, part := range c.Parts {
		o, _ := p.try(part, cells, r)
		seen[o] = true
	}
	switch {
	case seen[notRun]:
		return notRun
	case !seen[doesNotHold]:
		return holds
	case seen[holds]:
		return holdsInPart
	}
	return doesNotHold
}

func (p Paper) claims() []Claim {
	var all []Claim
	for _, e := range p.Experiments {
		all = append(all, e.Claims...)
	}
	return all
}

// outcomes lists the claims that could be checked.
func (p *Page) outcomes(title string) page.Table {
	t := page.Table{Title: title, Columns: []page.Column{page.Words("Claim"), page.Words("Literal"), page.Words("Inferred")}}
	for _, c := range p.claims() {
		if first, second := p.outcome(c, p.Cells, literal), p.outcome(c, p.Cells, inferred); first != notRun || second != notRun {
			t.Add(c.Says, string(first), string(second))
		}
	}
	return t
}

// evidence gives each claim with its rule, and how each part fared.
func (p *Page) evidence() {
	p.Say("A claim holds if all its parts do, and in part if some do. The paper sets no thresholds, so the rules are ours. " +
		"They were written after a first run, so each is also tried on the paper's own figures, where it has any.")
	p.Table(p.outcomes(""))
	printed := make(Cells)
	for _, f := range p.figures {
		printed[f.ID] = result.Cell{ID: f.ID, Measure: result.Accuracy, Scope: result.Full, Value: f.Value}
	}
	for _, c := range p.claims() {
		var items []page.Markup
		both := page.Markup("")
		for _, part := range c.Parts {
			o, evidence := p.try(part, p.Cells, literal)
			item := page.Format("**%s** · %s: %s.", o, part.Condition, evidence)
			if !slices.Equal(part.IDs, p.ids(part, inferred)) {
				o, evidence = p.try(part, p.Cells, inferred)
				item += page.Format(" *%s, **%s**: %s.*", inferred, o, evidence)
				both = page.Format(" read literally, and **%s** with the inferred readings", p.outcome(c, p.Cells, inferred))
			}
			if o, evidence = p.try(part, printed, literal); o != notRun {
				item += page.Format(" *On the paper's figures it %s: %s.*", o, evidence)
			}
			items = append(items, item)
		}
		if c.Aside != nil && c.Aside(p.Cells) != "" {
			items = append(items, page.Format("%s", c.Aside(p.Cells)))
		}
		p.Heading(3, "§"+c.Section+" "+c.Says)
		p.Say("Outcome: **%s**%s. Rule: %s", p.outcome(c, p.Cells, literal), both, c.Rule)
		p.List(items...)
	}
}
