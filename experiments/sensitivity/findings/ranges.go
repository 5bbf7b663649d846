package findings

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/experiments/sensitivity"
	"github.com/annet/annet/internal/page"
)

const rangeTitle = "Is the paper's figure within the range of the open choices?"

// An answer says whether the paper's figure lies in a span.
type answer string

const (
	inside     answer = "yes"
	borderline answer = "at the edge"
	outside    answer = "no"

	rival   answer = "rivals' rows, whose own settings are not varied here"
	tooDear answer = "left out for time"
	notRun  answer = "not run yet, or with no setting that gave a network"
)

// A span is the accuracies that the settings, one at a time, give a cell of the main run.
type span struct {
	result.Cell
	answer
	paper, margin   float64
	low, high       float64
	fitted, planned int // settings, besides the unvaried one
	nearest         sensitivity.Setting
	nearestValue    float64
}

// spans has an entry for each cell that does not reproduce.
func (s study) spans() []span {
	var spans []span
	for _, id := range slices.Sorted(maps.Keys(s.main)) {
		if v := paper.Judge(s.main[id]); v == report.None || v == report.Reproduced {
			continue
		}
		sp := span{Cell: s.main[id], answer: rival}
		if i := slices.IndexFunc(s.targets, func(t target) bool { return t.id() == id }); i >= 0 {
			sp = s.span(s.targets[i])
		} else if strings.Contains(id, "/a-") || strings.Contains(id, "/b-") {
			sp.answer = tooDear
		}
		spans = append(spans, sp)
	}
	return spans
}

func (s study) span(t target) span {
	sp := span{
		Cell: s.main[t.id()], paper: s.paper[t.id()], margin: s.margin(t),
		low: math.Inf(1), high: math.Inf(-1), nearestValue: math.Inf(1),
	}
	include := func(setting sensitivity.Setting) bool {
		v, ok := s.accuracy(t, setting)
		if ok {
			sp.low, sp.high = min(sp.low, v), max(sp.high, v)
		}
		if ok && math.Abs(v-sp.paper) < math.Abs(sp.nearestValue-sp.paper) {
			sp.nearest, sp.nearestValue = setting, v
		}
		return ok
	}
	include(sensitivity.Unvaried)
	for _, setting := range t.subject.Settings {
		if setting != sensitivity.Unvaried && setting.Choice != sensitivity.Search {
			sp.planned++
			if include(setting) {
				sp.fitted++
			}
		}
	}
	switch depth := min(sp.paper-sp.low, sp.high-sp.paper); {
	case sp.fitted == 0:
		sp.answer = notRun
	case depth > sp.margin:
		sp.answer = inside
	case depth >= -sp.margin:
		sp.answer = borderline
	default:
		sp.answer = outside
	}
	return sp
}

func (study) rangeTable(spans []span) page.Table {
	t := page.Table{Columns: []page.Column{
		page.Words("Cell"), page.Number("Paper"), page.Number("Main run"), page.Number("Range"), page.Number("Margin"),
		page.Words("In range"), page.Words("Nearest setting"), page.Number("Settings"),
	}}
	for _, sp := range spans {
		if sp.fitted > 0 {
			t.Add(sp.ID, percent(sp.paper), percent(sp.Value), fmt.Sprintf("%.1f to %.1f", sp.low, sp.high), fmt.Sprintf("±%.1f", sp.margin),
				string(sp.answer), fmt.Sprintf("%s: %.1f", sp.nearest.Words, sp.nearestValue), fmt.Sprintf("%d of %d", sp.fitted, sp.planned))
		}
	}
	t.Note("Margin: the verdict's tolerance on the rows scored or, if larger, two standard errors of a mean of so few folds. " +
		"At the edge: the paper's figure is within the margin of an end of the range, on either side. " +
		"Settings: those that gave a network, of those planned.")
	return t
}

func (s study) sayRanges(p *page.Page) {
	spans, ids := s.spans(), make(map[answer][]string)
	met, thin := 0, 0
	for _, sp := range spans {
		ids[sp.answer] = append(ids[sp.answer], sp.ID)
		met += count(sp.fitted > 0 && math.Abs(sp.nearestValue-sp.paper) <= sp.margin)
		thin += count(sp.answer == outside && sp.fitted == 1)
	}
	p.Say("The paper leaves several choices open, and the main run settles each in one way. Here each is varied alone, on a few of the same folds.")
	p.Heading(2, rangeTitle)
	if len(spans) == 0 {
		p.Say("This is asked of the cells that do not reproduce, and results.json has none. `annet reproduce` computes the cells.")
		return
	}
	varied := len(ids[inside]) + len(ids[borderline]) + len(ids[outside])
	p.Say("Of the %d accuracies that do not reproduce, %d were varied. The paper's figure lies **inside the range for %d, at its edge for %d, and outside it for %d**. "+
		"For %d, a setting that was tried lands within the margin of it.",
		len(spans), varied, len(ids[inside]), len(ids[borderline]), len(ids[outside]), met)
	caution := "A range can be wide, and each cell may need a different setting: a “yes” means that the paper's text does not pin the figure down, not that it is reproduced."
	if thin > 0 {
		caution += fmt.Sprintf(" Of those outside, %d had only one other setting, which says little.", thin)
	}
	p.Say("%s", caution)
	p.Table(s.rangeTable(spans))
	var rest []string
	for _, why := range []answer{tooDear, rival, notRun} {
		if len(ids[why]) > 0 {
			rest = append(rest, fmt.Sprintf("%d %s: %s.", len(ids[why]), why, list(ids[why])))
		}
	}
	if len(rest) > 0 {
		p.Say("Nothing is shown, either way, about the rest:")
		p.List(rest...)
	}
}
