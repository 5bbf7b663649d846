package table

import (
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
)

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
	last, within, repeats := map[uint64]int{}, 0.0, 0
	for i, cell := range c.cells[:rows] {
		switch {
		case math.IsNaN(cell) && c.kind != Ignored: // Free text is left as NaNs that count into its words.
			continue
		case isFraction(cell) && !math.IsNaN(cell):
			return false
		}
		if j, seen := last[math.Float64bits(cell)]; seen {
			within, repeats = within+differ(i, j), repeats+1
		}
		last[math.Float64bits(cell)] = i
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
