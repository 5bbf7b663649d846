package sensitivity

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/internal/page"
)

const (
	accuracyNote = "Accuracies are in percent. Each is the mean over the first folds of the main run, or one fit if the set has its own test part. " +
		"A ± is the standard error of that mean. A blank was not run."
	distanceNote = "Distance: the root mean square of the differences from the paper, in points, for a reading that was run on all the list's cells. " +
		"The main run has cells of a reading marked *."
)

// groupBy gathers the trials that have the same key, in their order.
func groupBy(trials []trial, key func(trial) string) (groups [][]trial) {
	for _, t := range trials {
		i := slices.IndexFunc(groups, func(g []trial) bool { return key(g[0]) == key(t) })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], t)
	}
	return groups
}

func byCell(t trial) string    { return t.cell }
func bySetting(t trial) string { return t.name }

// grid returns a header, and a row for each accuracy of the trials' subjects. Each column is the trials of one setting.
func (f findings) grid(trials []trial, columns [][]trial) [][]string {
	rows := [][]string{{"Cell", "Folds", "Paper"}}
	for _, column := range columns {
		rows[0] = append(rows[0], column[0].label())
	}
	for _, same := range groupBy(trials, byCell) {
		first := same[0]
		for _, part := range first.parts() {
			row := []string{path.Join(first.cell, part), "", ""}
			if first.folds > 0 {
				row[1] = fmt.Sprint(first.folds)
			}
			if paper, ok := f.published(row[0]); ok {
				row[2] = fmt.Sprintf("%.2f", paper)
			}
			for _, column := range columns {
				text := ""
				if i := slices.IndexFunc(column, func(t trial) bool { return t.cell == first.cell }); i >= 0 {
					text = f.accuracy(column[i], part, first.group == cutOff || first.group == "radius")
				}
				row = append(row, text)
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// accuracy words a stored trial's outcome.
func (f findings) accuracy(t trial, part string, withRank bool) string {
	c, _ := f.cell(t, part)
	text := fmt.Sprintf("%.2f", c.Value)
	if c.Folds != nil && c.Fits >= c.Folds.PerTrial {
		text += fmt.Sprintf(" ± %.1f", stat.StdErr(stat.StdDev(c.Folds.Accuracies, nil), float64(c.Fits)))
	}
	switch {
	case c.Tuning != nil:
		return fmt.Sprintf("%s (%s)", text, c.Tuning.Chosen)
	case !withRank || c.Solver == nil:
		return text
	case c.Solver.Estimated:
		return fmt.Sprintf("%s (≈%d)", text, c.Solver.Rank)
	}
	return fmt.Sprintf("%s (%d)", text, c.Solver.Rank)
}

// tabulate takes the first row as the header.
func tabulate(rows [][]string, notes ...string) page.Table {
	table := page.Table{Columns: []page.Column{page.Words(rows[0][0])}, Rows: rows[1:], Notes: notes}
	for _, name := range rows[0][1:] {
		table.Columns = append(table.Columns, page.Number(name))
	}
	return table
}

// choiceTable has a row for each cell, and a column for each setting.
func (f findings) choiceTable(s section) page.Table {
	var baselines []trial
	stored := f.stored(s.trials)
	for _, t := range stored {
		baselines = append(baselines, baseline(t.subject))
	}
	return tabulate(f.grid(stored, groupBy(append(f.stored(baselines), stored...), bySetting)), accuracyNote)
}

// A standing says how near one reading of a list comes to the paper.
type standing struct {
	trials      []trial
	cells, near int     // those that it was run on, and those of them within two points
	distance    float64 // +Inf unless it was run on all the list's cells
}

func (s standing) complete() bool { return !math.IsInf(s.distance, 1) }

func (s standing) scores() (distance, near string) {
	if s.complete() {
		distance = fmt.Sprintf("%.2f", s.distance)
	}
	return distance, fmt.Sprint(s.near, " of ", s.cells)
}

// standings returns the readings that have been run, nearest first.
func (f findings) standings(s section) (all []standing) {
	for _, trials := range groupBy(f.stored(s.trials), bySetting) {
		st, squares := standing{trials: trials, distance: math.Inf(1)}, 0.0
		for _, t := range trials {
			for _, part := range t.parts() {
				c, _ := f.cell(t, part)
				paper, _ := f.published(path.Join(t.cell, part))
				off := c.Value - paper
				st.cells, squares = st.cells+1, squares+off*off
				if report.Within(off, report.CloseMargin) {
					st.near++
				}
			}
		}
		if len(trials) == len(groupBy(s.trials, byCell)) {
			st.distance = math.Sqrt(squares / float64(st.cells))
		}
		all = append(all, st)
	}
	slices.SortStableFunc(all, func(a, b standing) int { return cmp.Compare(a.distance, b.distance) })
	return all
}

// listTable has a row for each reading, nearest first, and a column for each cell.
func (f findings) listTable(s section) page.Table {
	var readings [][]trial
	distances, nears := []string{"Distance", "", ""}, []string{"Within 2 points", "", ""}
	for _, st := range f.standings(s) {
		distance, near := st.scores()
		readings, distances, nears = append(readings, st.trials), append(distances, distance), append(nears, near)
	}
	rows := make([][]string, len(distances))
	for _, column := range append(f.grid(s.trials, readings), distances, nears) {
		for i, text := range column {
			rows[i] = append(rows[i], text)
		}
	}
	rows[0][0] = "Reading"
	return tabulate(rows, accuracyNote, distanceNote)
}

// whole returns the readings that were run on all of a list's cells, nearest
// first, and the labels of those that are within two points on each.
func (f findings) whole(s section) (all []standing, fitting []string) {
	all = slices.DeleteFunc(f.standings(s), func(st standing) bool { return !st.complete() })
	for _, st := range all {
		if st.near == st.cells {
			fitting = append(fitting, st.trials[0].label())
		}
	}
	return all, fitting
}

// overview has a row for each list of which a reading has been run whole.
func (f findings) overview() page.Table {
	table := page.Table{Notes: []string{distanceNote}, Columns: []page.Column{
		page.Words("List"), page.Number("Readings"), page.Number("Within 2 points on every cell"),
		page.Words("The nearest"), page.Number("Its cells within 2 points"), page.Number("Its distance"), page.Number("The next distance"),
	}}
	for _, s := range lists() {
		all, fitting := f.whole(s)
		if len(all) == 0 {
			continue
		}
		distance, near := all[0].scores()
		next := ""
		if len(all) > 1 {
			next, _ = all[1].scores()
		}
		table.Add(s.title, fmt.Sprint(len(all)), fmt.Sprint(len(fitting)), all[0].trials[0].label(), near, distance, next)
	}
	return table
}
