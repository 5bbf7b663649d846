// Package standings sets methods side by side on one data set, be it the paper's or a user's.
package standings

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
	"github.com/annet/annet/internal/page"
)

// An Entry is a method's cell.
type Entry struct {
	result.Cell
	Method method.Method
}

// A Field is the entries on one set.
type Field struct {
	Set     string // its title
	Entries []Entry
}

// Of orders a set's cells as the methods are listed. Cells of any other method come last, and none is left out.
func Of(set string, methods []method.Method, cells []result.Cell) Field {
	place := func(id string) int {
		return slices.IndexFunc(methods, func(m method.Method) bool { return m.ID == id })
	}
	f := Field{Set: set}
	for _, c := range cells {
		id := path.Base(c.ID)
		if place(id) < 0 {
			m, _ := method.Lookup(id)
			m.ID, m.Title = id, cmp.Or(m.Title, id)
			methods = append(slices.Clip(methods), m)
		}
		f.Entries = append(f.Entries, Entry{c, methods[place(id)]})
	}
	slices.SortStableFunc(f.Entries, func(a, b Entry) int { return place(a.Method.ID) - place(b.Method.ID) })
	return f
}

// Best returns the first of the most accurate entries of a kind.
func (f Field) Best(kind method.Kind) (top Entry, ok bool) {
	for _, e := range f.Entries {
		if e.Method.Kind == kind && (!ok || e.Value > top.Value) {
			top, ok = e, true
		}
	}
	return top, ok
}

// commensurable drops quick cells where there are larger ones: they were measured on other rows.
func (f Field) commensurable() Field {
	if larger := slices.DeleteFunc(slices.Clone(f.Entries), func(e Entry) bool { return e.Scope == result.Quick }); len(larger) > 0 {
		f.Entries = larger
	}
	return f
}

// Named returns a row that has a method's name and note, and no cell yet.
func Named(m method.Method) report.Row {
	if m.InferredOf != "" { // its name says so, and the report says what it assumes
		return report.Row{Name: m.Title, Footnotes: []string{report.InferredNote}}
	}
	if m.Note == "" {
		return report.Row{Name: m.Title}
	}
	return report.Row{Name: m.Title + "†", Footnotes: []string{"† " + m.Note}}
}

func (e Entry) row() report.Row {
	row := Named(e.Method)
	row.Cell = e.Cell
	return row
}

func cpuPerFit(r report.Row) float64 { return r.Training.CPU / float64(r.Fits) }

var cpu = report.Time("CPU s", cpuPerFit, "CPU s is the training time of one fit, without the tuning on a grid. "+
	"ANnet(b)'s includes labelling the held-out rows, and its folds share work, so a lone fit of it costs more. "+
	"The tuned network chooses its settings within each fit, and its time includes that.")

// Table has a row for each entry, which mark may change, and the given columns among the usual ones.
func (f Field) Table(p *report.Page, title string, mark func(Entry, *report.Row), first []report.Column) page.Table {
	var rows []report.Row
	for _, e := range f.Entries {
		row := e.row()
		row.Footnotes = append(row.Footnotes, report.Remarks(e.Method.Title+" on "+f.Set, e.Cell)...)
		mark(e, &row)
		rows = append(rows, row)
	}
	columns := slices.Concat([]report.Column{report.Name("Method")}, first, []report.Column{report.Settings, report.Rank, cpu, report.Reused})
	t := p.Tabulate(title+", accuracy (%)", rows, columns...)
	t.Notes = append(f.protocols(), t.Notes...)
	return t
}

// protocols says how the cells were run: the commonest way first, then the exceptions by name.
func (f Field) protocols() []string {
	var ways []string
	for i, same := range report.Commonest(f.Entries, func(e Entry) string { return e.Protocol }) {
		var titles []string
		for _, e := range same {
			titles = append(titles, e.Method.Title)
		}
		who := f.Set
		if i > 0 {
			who = strings.Join(titles, ", ") + " on " + f.Set
		}
		if same[0].Protocol != "" {
			ways = append(ways, who+": "+same[0].Protocol+".")
		}
	}
	return ways
}

// Plot shows accuracy against training time, as a file of figures/, if there are two methods or more.
func (f Field) Plot(p *report.Page, file string) []report.Picture {
	if f = f.commensurable(); len(f.Entries) < 2 {
		return nil
	}
	panel := figure.Lines{LogX: true, Axes: figure.Axes{
		Title: f.Set + ": accuracy against training time",
		X:     "CPU seconds a fit (ANnet(b) shares work between folds)", Y: "Test accuracy (%)",
	}}
	if f.Entries[0].Scope == result.Quick {
		panel.Title += " (partial run)"
	}
	groups := map[method.Kind]string{method.Rival: "Comparison methods", method.ANnet: "ANnet", method.Tuned: report.Beyond + "; its time includes tuning"}
	group := func(e Entry) string {
		if e.Method.InferredOf != "" {
			return "* Inferred reading" + p.Machines.Mark(e.Cell)
		}
		return groups[e.Method.Kind] + p.Machines.Mark(e.Cell)
	}
	for i, same := range report.Groups(f.Entries, group) {
		line := figure.Line{Label: group(same[0]), Colour: i, Loose: true}
		for _, e := range same {
			line.Names = append(line.Names, strings.TrimPrefix(strings.Replace(e.Method.Title, " inferred", "*", 1), "ANnet"))
			line.Points = append(line.Points, figure.Point{X: report.Plotted(e.Cell), Y: e.Value})
		}
		panel.Lines = append(panel.Lines, line)
	}
	// The best marks crowd at the top. A point that is not drawn makes room there for their names.
	byValue := func(a, b Entry) int { return cmp.Compare(a.Value, b.Value) }
	least, most := slices.MinFunc(f.Entries, byValue), slices.MaxFunc(f.Entries, byValue)
	room := figure.Point{X: report.Plotted(most.Cell), Y: most.Value + (most.Value-least.Value)/17}
	panel.Lines = append(panel.Lines, figure.Line{Bare: true, Loose: true, Points: []figure.Point{room}})
	return []report.Picture{{File: file, Caption: panel.Title, Panels: []figure.Panel{panel}}}
}

// Grids shows each inner loop.
func Grids(cells []result.Cell, notes ...string) page.Table {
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
