package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/result"
)

const (
	terrpNote = "† TERRP is a reconstruction: the paper's source for it could not be identified."
	omNote    = "OM: the paper ran out of memory."
	sdNote    = "SD is over the trials' means."
	timeNote  = "CPU s is the training time of one fit, without tuning. " +
		"ANnet(b)'s includes labelling the held-out rows, and its folds share work, so a lone fit of it costs more."
)

// An entry is a measured cell of Table 1.
type entry struct {
	method methodRow
	result.Cell
}

// entries returns a set's column of Table 1, as far as it has been measured.
func entries(set named, cells map[string]result.Cell) []entry {
	var column []entry
	for _, method := range table1 {
		if c, ok := cells[uciID(set, method)]; ok {
			column = append(column, entry{method, c})
		}
	}
	return column
}

func uciPage(cells map[string]result.Cell) page {
	p := page{file: "table1.md", title: "Table 1: the UCI sets", tables: []table{overview(cells)}}
	for _, set := range uciSets {
		column := entries(set, cells)
		p.tables = append(p.tables, setTable(set, column))
		for _, e := range column {
			p.cells = append(p.cells, e.Cell)
		}
	}
	p.tables = append(p.tables, grids(p.cells), costs(p.cells))
	return p
}

// overview is Table 1 in the paper's own shape.
func overview(cells map[string]result.Cell) table {
	t := table{title: "Accuracy (%): paper / ours (difference)", detail: true, columns: []column{words("Method")}}
	for _, set := range uciSets {
		t.columns = append(t.columns, words(set.title))
	}
	t.note(terrpNote, omNote)
	for _, method := range table1 {
		row := []string{method.title}
		for _, set := range uciSets {
			c, ok := cells[uciID(set, method)]
			if !ok {
				row = append(row, "not run")
				continue
			}
			paper, ours, difference := sideBySide(c)
			text := paper + " / " + ours
			if difference != "" {
				text += " (" + difference + ")"
			}
			if c.Scope != result.Full {
				text += " ‡"
				t.note("‡ Short of the paper's protocol: see the set's own table.")
			}
			if len(c.Warnings) > 0 {
				text += " §"
				t.note("§ Some fits did not converge: see the set's own table.")
			}
			row = append(row, text)
		}
		t.add(row...)
	}
	return t
}

func setTable(set named, measured []entry) table {
	t := table{title: "Table 1: " + set.title + ", accuracy (%)", columns: []column{
		words("Method"), number("Paper"), number("Ours"), number("Diff."), number("SD"), words("Verdict"),
		words("Settings"), number("Rank"), number("CPU s"),
	}}
	t.note(protocols(set, measured)...)
	t.note(sdNote, timeNote)
	for _, e := range measured {
		paper, ours, difference := sideBySide(e.Cell)
		sd := ""
		if s, ok := spread(e.Cell); ok {
			sd = percent(s)
		}
		t.add(e.method.title, paper, ours, difference, sd, t.standing(e.Cell), e.Settings, t.rank(e.Cell), seconds(cpuPerFit(e.Cell)))
		t.remarks(e.method.title+" on "+set.title, e.Cell)
		if e.method.id == "terrp" {
			t.note(terrpNote)
		}
		if _, ok := published[e.ID]; !ok {
			t.note(omNote)
		}
	}
	if set.id == "optdigits" {
		t.figures = []picture{{"Figure 5", "figure5.png", true}}
	}
	return t
}

// protocols says how the cells were run: the commonest way first, then the exceptions by name.
func protocols(set named, measured []entry) []string {
	var ways []string
	methods := make(map[string][]string)
	for _, e := range measured {
		if methods[e.Protocol] == nil {
			ways = append(ways, e.Protocol)
		}
		methods[e.Protocol] = append(methods[e.Protocol], e.method.title)
	}
	slices.SortStableFunc(ways, func(a, b string) int { return len(methods[b]) - len(methods[a]) })
	for i, way := range ways {
		who := set.title
		if i > 0 {
			who = strings.Join(methods[way], ", ") + " on " + set.title
		}
		ways[i] = who + ": " + way + "."
	}
	return ways
}

// grids shows each inner loop.
func grids(cells []result.Cell) table {
	t := table{title: "Tuning", detail: true, columns: []column{words("Cell"), words("Chosen"), words("Accuracy (%) in the inner loop")}}
	t.note("Each grid is scored by cross-validation within the first training set. The first of the best settings is chosen.", paperWidths)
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
		t.add(c.ID, c.Tuning.Chosen, strings.Join(scores, "; "))
	}
	return t
}
