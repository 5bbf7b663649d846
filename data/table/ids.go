package table

import (
	"maps"
	"math"
	"math/rand/v2"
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
	rows, filled, different := len(c.cells), s.numbers+s.strayCells, len(s.strays)+s.spellings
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
		sorted = up+down < len(l.label.categories)+max(2, len(labels)/20) && 2*(up+down) < len(labels)
	}
	inputs := len(indices(l.columns, func(c *column) bool { return c.kind == Number || c.kind == Category }))
	for _, c := range l.columns {
		rises, falls := steps(c.cells)
		n, named := len(c.cells), idName.MatchString(c.name)
		runs := n >= 20 && nearlyAll(max(rises, falls)+1, n)
		if c.kind != Number || c.wanted || !named && !runs {
			continue
		}
		dated := c.unit == date && task == Classification
		values := slices.Compact(slices.Sorted(slices.Values(present(c.cells))))
		switch counts := falls == 0 && len(values) > 0 && values[len(values)-1]-values[0] == float64(n-1); {
		case !nearlyAll(len(values), n):
		case !dated && (c.unit != "" || slices.ContainsFunc(values, isFraction)): // It may be a measurement.
			if runs && sorted && task == Classification {
				l.notes.add(advise(l.spell, "kept, though it runs with the sorted labels; if it is an ID or a time stamp, name it with %s", option("Ignore")), c.String())
			}
		case named, sorted && (task == Classification || c.name != "" && !timeName.MatchString(c.name)),
			counts && task == Classification && c.column == 1 && (c.name == "" || c.name == "X"):
			if inputs--; inputs > 0 {
				l.leaveOut(c, "an ID")
			} else {
				l.notes.add("kept as the only input, though it looks like an ID, which would make scores too good", c.String())
			}
		case counts:
			l.notes.add(advise(l.spell, "kept, though it counts the rows; if it is an ID, name it with %s", option("Ignore")), c.String())
		}
	}
}

func present(cells []float64) []float64 { return slices.DeleteFunc(slices.Clone(cells), math.IsNaN) }

// steps counts how often the values go up, and how often down, passing over missing ones.
func steps(values []float64) (up, down int) {
	last := math.NaN()
	for _, v := range values {
		if v > last {
			up++
		} else if v < last {
			down++
		}
		if !math.IsNaN(v) {
			last = v
		}
	}
	return up, down
}

var groupName = regexp.MustCompile(`(?i)^(patient|subject|participant|person|user|customer|client|household|speaker|session|device|animal|group)([ _.-]?(no|nr|number|code|name))?$`)

// noteGroups names the columns that seem to say whose row it is. Such rows are nearly
// copies, and a model that has seen one of them scores far too well on the rest.
func (l *loader) noteGroups(t *Table) {
	if t.Groups != nil {
		return
	}
	rows := min(t.Len(), max(1000, 1<<18/len(l.columns))) // enough to tell, however large the table
	differ := func(i, j int) float64 {
		if t.Task == Regression {
			return (t.Targets[i] - t.Targets[j]) * (t.Targets[i] - t.Targets[j])
		} else if t.Labels[i] != t.Labels[j] {
			return 1
		}
		return 0
	}
	rng, strangers := rand.New(rand.NewPCG(1, 1)), 0.0
	for i := range rows {
		strangers += differ(i, rng.IntN(rows)) / float64(rows)
	}
	for _, c := range l.columns {
		if c.kind != Label && c != l.time && c.unit == "" && len(c.cells) >= rows && c.holdsGroups(rows, differ, strangers) {
			l.notes.add(advise(l.spell, "%s looks like a group: if new rows will come from other groups, use %s, or scores will be too good", c.String(), l.setting("Group", c)))
		}
	}
}

// holdsGroups looks for many whole numbers or words that recur. Either the column's name
// says so, or labels differ little within a value, and between neighbouring values as
// much as between strangers, which they would not for a quantity.
func (c *column) holdsGroups(rows int, differ func(i, j int) float64, strangers float64) bool {
	const fewest = 10
	last, within, repeats := map[float64]int{}, 0.0, 0
	for i, cell := range c.cells[:rows] {
		if math.IsNaN(cell) {
			continue
		} else if isFraction(cell) {
			return false
		}
		if j, seen := last[cell]; seen {
			within, repeats = within+differ(i, j), repeats+1
		}
		last[cell] = i
	}
	if len(last) < fewest || repeats < max(2*fewest, len(last)/4) {
		return false
	}
	values, between := slices.Sorted(maps.Keys(last)), 0.0
	for k, value := range values[1:] {
		between += differ(last[value], last[values[k]]) / float64(len(values)-1)
	}
	return idName.MatchString(c.name) || groupName.MatchString(c.name) || within/float64(repeats) < strangers/5 && between > strangers/2
}
