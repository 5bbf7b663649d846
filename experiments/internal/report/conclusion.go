package report

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/annet/annet/internal/page"
)

// conclusion says what reproduced under each reading. Every word of judgement in it follows from the verdicts.
func (p *Page) conclusion() {
	p.Say("**Our copy of the paper has lost its equations, so we reconstructed them from its prose.** That is the literal reading, "+
		"and a difference may lie in it and not in the paper. %s Its counts are therefore the weaker evidence.", InferredNote)

	var items []page.Markup
	for _, family := range p.families() {
		items = append(items, p.finding(family))
	}
	var far []string
	for _, same := range Commonest(p.outliers(inferred), func(f Figure) string { return f.Method }) {
		far = append(far, fmt.Sprintf("%s (%d)", same[0].Method, len(same)))
	}
	if first, second := len(p.outliers(literal)), len(p.outliers(inferred)); first+second > 0 {
		items = append(items, page.Format("**More than %d points from the paper:** %s under the literal reading, and %d with the inferred ones%s.",
			CloseMargin, english.Plural(first, "accuracy", "accuracies"), second, page.Format(when(second > 0, ", from ")+"%s", english.WordSeries(far, "and"))))
	}
	p.List(items...)

	var lines []string
	bold := func(phrases []string) string { return "**" + strings.Join(phrases, "**, **") + "**" }
	for _, r := range readings {
		lines = append(lines, fmt.Sprintf("%s, of the paper's %d accuracies: %s. Of its %d claims: %s.",
			r, len(p.figures), bold(p.tally(p.Cells, r, p.figures).phrases()), len(p.claims()), bold(p.claimPhrases(r))))
	}
	p.Say("%s", page.Markup(strings.Join(lines, "\\\n")))
}

// finding is the sentence on one family.
func (p *Page) finding(family []Figure) page.Markup {
	name, first := family[0].Family.Name, p.tally(p.Cells, literal, family)
	inferable := only(family, func(f Figure) bool { return f.InferredID != "" })
	second := p.tally(p.Cells, inferred, family)
	if first[None] == len(family) && second[None] == len(family) {
		return page.Format("**%s** had no run by the paper's full protocol.", name)
	}
	verb, counts := first.summary()
	sentence := page.Format("**%s** %s under the literal reading (%s)", name, verb, counts)
	if p.tally(p.Cells, inferred, inferable)[None] == len(inferable) {
		return page.Format("%s.%s", sentence, page.Markup(when(len(inferable) > 0, " No inferred reading had a full run.")))
	}
	verb, counts = second.summary()
	sentence = page.Format("%s, and %s under an inferred one (%s).", sentence, verb, counts)
	if tests := only(family, func(f Figure) bool { return f.Role == Tested }); len(tests) > 0 {
		t := p.tally(p.Cells, inferred, tests)
		sentence += page.Format(" Of the %d that had no part in choosing that reading, %d reproduced%s.",
			len(tests), t[Reproduced], page.Markup(when(t[None] > 0, fmt.Sprintf(", with %d not run", t[None]))))
	}
	return sentence
}

// summary words the share that reproduced, of the figures that have a verdict.
func (t tally) summary() (verb, counts string) {
	good, judged := t[Reproduced], t[Reproduced]+t[Close]+t[Higher]+t[Lower]
	counts = fmt.Sprintf("%d of %s", good, english.Plural(judged, "accuracy", "accuracies")) +
		when(t[Close] > 0, fmt.Sprintf(", %d more close", t[Close])) + when(t[None] > 0, fmt.Sprintf(", %d not run", t[None]))
	switch {
	case judged == 0:
		return "had no full run", fmt.Sprint(t[None], " not run")
	case good == judged:
		verb = "reproduced"
	case 4*good >= 3*judged:
		verb = "mostly reproduced"
	case 4*good > judged:
		verb = "partly reproduced"
	case good > 0:
		verb = "mostly did not reproduce"
	default:
		verb = "did not reproduce"
	}
	return when(t[None] > 0, "so far ") + verb, counts
}

// claimPhrases counts the claims that have each outcome.
func (p *Page) claimPhrases(r reading) (phrases []string) {
	for _, o := range []outcome{holds, holdsInPart, doesNotHold, notRun} {
		n := len(only(p.claims(), func(c Claim) bool { return p.outcome(c, p.Cells, r) == o }))
		if words := fmt.Sprint(n, " ", o); n == 1 {
			phrases = append(phrases, words)
		} else if n > 1 {
			phrases = append(phrases, strings.NewReplacer("holds", "hold", "does", "do").Replace(words))
		}
	}
	return phrases
}
