package table

import (
	"math"
	"regexp"
	"slices"
)

var (
	idName   = regexp.MustCompile(`^(?i:(.*[ _.-])?id|id[ _.-].*|index|idx|row([ _.]?(id|names?|num|number))?|no\.?|nr\.?|#|\.\.\.1)$|\p{Ll}I[dD]$`)
	timeName = regexp.MustCompile(`(?i)^(x\d?|t|n|time.*|years?|months?|weeks?|days?|hours?|minutes?|seconds?|step|epoch|age)$`)
)

func (l *loader) leaveOut(c *column, what string) {
	c.kind = Ignored
	l.notes.add(advise(l.spell, "left out as %s, unless named by %s", what, option("Use")), c.String())
}

// nearlyAll allows a tenth of the cells to repeat or be blank, and in all but the smallest tables one.
func nearlyAll(some, all int) bool { return 10*some >= 9*all || all >= 6 && some >= all-1 }

// isFreeText recognises names, remarks and lettered IDs: words that nearly all differ, or do in over half of the rows.
func (c *column) isFreeText(s survey) bool {
	rows, filled := len(c.cells), c.numbers+s.strayCells
	different := len(s.strays) + c.numbers
	if !c.byValue {
		different = len(s.strays) + s.spellings
	}
	switch {
	case len(s.strays) == 0:
		return s.long && different >= 8 && 2*different > rows
	case idName.MatchString(c.name) && nearlyAll(different, rows) && rows > 2:
		return true
	case 5*s.strayCells < filled || s.quantities():
		return false
	}
	return len(s.strays) > MaxForcedCategories || len(s.strays) >= 8 && nearlyAll(different, filled) || len(s.strays) >= 20 && 2*different > rows ||
		slices.ContainsFunc(s.strays, func(w word) bool { return len(w.text) > MaxWordBytes })
}

// leaveOutIDs finds the numbers that only name the rows, and so give the label away
// in a file that is sorted by it. The last input always stays.
func (l *loader) leaveOutIDs(task Task) {
	labels := present(l.label.cells)
	up, down := steps(labels)
	sorted := 50*min(up, down) <= len(labels)
	if task == Classification { // The classes may come in any order, and a few rows astray.
		sorted = up+down < len(l.label.categories)+max(2, len(labels)/20) && 4*(up+down) < len(labels)
	}
	inputs := len(indices(l.columns, func(c *column) bool { return c.kind == Number || c.kind == Category }))
	for _, c := range l.columns {
		dated := c.unit == date && task == Classification
		if c.kind != Number || c.wanted || inputs == 1 || !dated && (c.unit != "" || slices.ContainsFunc(c.cells, func(v float64) bool { return isFraction(v) && !math.IsNaN(v) })) {
			continue
		}
		values := present(c.cells)
		rises, falls := steps(values)
		n := len(c.cells)
		runs := n >= 20 && nearlyAll(max(rises, falls)+1, n)
		counts := runs && falls == 0 && values[len(values)-1]-values[0] == float64(n-1)
		switch named := idName.MatchString(c.name); {
		case !named && !runs, !nearlyAll(len(slices.Compact(slices.Sorted(slices.Values(values)))), n):
		case named, sorted && (task == Classification || c.name != "" && !timeName.MatchString(c.name)),
			counts && task == Classification && c.column == 1 && (c.name == "" || c.name == "X"):
			l.leaveOut(c, "an ID")
			inputs--
		case counts:
			l.notes.add(advise(l.spell, "kept, though it counts the rows; if it is an ID, name it with %s", option("Ignore")), c.String())
		}
	}
}

func present(cells []float64) []float64 { return slices.DeleteFunc(slices.Clone(cells), math.IsNaN) }

// steps counts how often the values go up, and how often down.
func steps(values []float64) (up, down int) {
	for i := 1; i < len(values); i++ {
		if values[i] > values[i-1] {
			up++
		} else if values[i] < values[i-1] {
			down++
		}
	}
	return up, down
}
