package report

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

const (
	terrpNote = "† TERRP is a reconstruction: the paper's source for it could not be identified."
	omNote    = "OM: the paper ran out of memory."
	sdNote    = "SD is over the trials' means."
	timeNote  = "CPU s is the training time of one fit, without tuning. " +
		"ANnet(b)'s includes labelling the held-out rows, and its folds share work, so a lone fit of it costs more."

	beyond    = "Not in the paper"
	tunedNote = "The tuned network is this project's own, so it gets no verdict and enters no claim."
	tunedTime = "The tuned network chooses its settings on the training rows, and its time includes that."
)

// tuned follows the paper's rows in every table.
var tuned = named{"tuned", "Tuned"}

func isTuned(c result.Cell) bool { return path.Base(jobOf(c)) == tuned.id }

// methods returns Table 1's rows, and then the tuned network's.
func methods() []methodRow { return append(slices.Clone(table1), methodRow{named: tuned}) }

// An entry is a measured cell of Table 1, or of its like on another set.
type entry struct {
	method methodRow
	result.Cell
}

// entries returns the methods measured under a prefix, such as uci/letter.
func entries(prefix string, cells index) []entry {
	var column []entry
	for _, method := range methods() {
		if c, ok := cells[prefix+"/"+method.id]; ok {
			column = append(column, entry{method, c})
		}
	}
	return column
}

// uciTables returns Table 1 set by set.
func uciTables(cells index) []page.Table {
	var tables []page.Table
	for _, set := range uciSets {
		tables = append(tables, setTable(set, entries("uci/"+set.id, cells), cells.machines()))
	}
	return tables
}

// overview adds Table 1 in the paper's own shape.
func overview(p *page.Page, cells index) {
	p.Say("Accuracy (%%), the paper's / ours: ●&nbsp;reproduced, ○&nbsp;close, ▲&nbsp;higher, ▼&nbsp;lower.")
	t := page.Table{Columns: []page.Column{page.Words("Method")}}
	for _, set := range uciSets {
		t.Columns = append(t.Columns, page.Words(set.title))
	}
	t.Note(terrpNote, omNote)
	for _, method := range methods() {
		row, measured := []string{method.title}, false
		for _, set := range uciSets {
			c, ok := cells[uciID(set, method)]
			if !ok {
				row = append(row, "not run")
				continue
			}
			paper, ours, _ := sideBySide(c)
			text := paper + " / " + ours
			if c.Scope != result.Full {
				text += " ‡"
				t.Note("‡ Short of the paper's protocol: see the set's own table.")
			}
			if len(c.Warnings) > 0 {
				text += " §"
				t.Note("§ Some fits did not converge: see the set's own table.")
			}
			row, measured = append(row, text+" "+Judge(c).sign()), true
		}
		if method.isTuned() {
			if !measured {
				break
			}
			t.Add(beyond)
			t.Note(tunedNote)
		}
		t.Add(row...)
	}
	p.Table(t)
}

func setTable(set named, measured []entry, timed machines) page.Table {
	t := newTable("Table 1: "+set.title+", accuracy (%)",
		page.Words("Method"), page.Number("Paper"), page.Number("Ours"), page.Number("Diff."), page.Number("SD"),
		page.Words("Verdict"), page.Words("Settings"), page.Number("Matrix rank"), page.Number("CPU s"))
	t.Note(protocols(set.title, measured)...)
	t.Note(sdNote, timeNote)
	for _, e := range measured {
		if e.method.isTuned() {
			t.setApart(tunedNote, tunedTime)
		}
		paper, ours, difference := sideBySide(e.Cell)
		t.add(e.Cell, e.method.title, paper, ours, difference, deviation(e.Cell), t.standing(e.Cell),
			e.Settings, t.rank(e.Cell), timed.time(&t.Table, e.Cell, cpuPerFit(e.Cell)))
		t.remarks(e.method.title+" on "+set.title, e.Cell)
		t.Note(e.method.notes()...)
		if paper == "OM" {
			t.Note(omNote)
		}
	}
	return t.repeatable()
}

func (m methodRow) notes() []string {
	if m.id == "terrp" {
		return []string{terrpNote}
	}
	return nil
}

// protocols says how the cells were run: the commonest way first, then the exceptions by name.
func protocols(set string, measured []entry) []string {
	var ways []string
	methods := make(map[string][]string)
	for _, e := range measured {
		if e.Protocol == "" {
			continue
		}
		if methods[e.Protocol] == nil {
			ways = append(ways, e.Protocol)
		}
		methods[e.Protocol] = append(methods[e.Protocol], e.method.title)
	}
	slices.SortStableFunc(ways, func(a, b string) int { return len(methods[b]) - len(methods[a]) })
	for i, way := range ways {
		who := set
		if i > 0 {
			who = strings.Join(methods[way], ", ") + " on " + set
		}
		ways[i] = who + ": " + way + "."
	}
	return ways
}

// grids shows each inner loop.
func grids(cells []result.Cell, notes ...string) page.Table {
	t := page.Table{Title: "Tuning", Columns: []page.Column{page.Words("Cell"), page.Words("Chosen"), page.Words("Accuracy (%) in the inner loop")}}
	t.Note("Each grid is scored by cross-validation within the first training set. The first of the best settings is chosen.")
	t.Note(notes...)
	for _, c := range cells {
		if c.Tuning == nil {
			continue
		}
		var scores []string
		for _, candidate := range c.Tuning.Grid {
			score := fmt.Sprintf("%s: %.2f", candidate.Setting, candidate.Accuracy)
			if len(candidate.Warnings) > 0 {
				score += " (not converged)"
			}
			scores = append(scores, score)
		}
		t.Add(c.ID, c.Tuning.Chosen, strings.Join(scores, "; "))
	}
	return t
}
