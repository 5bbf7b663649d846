package table

import (
	"math"
	"regexp"
	"slices"
)

var idName = regexp.MustCompile(`^(?i:(.*[ _.])?id|index|idx|row([ _.]?(names?|num|number))?|no\.?|nr\.?|#|\.\.\.1)$|\p{Ll}I[dD]$`)

// isID recognises a column of numbers that only names the rows. As an input it
// would give the label away in any file that is sorted by class.
func (l *loader) isID(j int) bool {
	if !idName.MatchString(l.columns[j].name) {
		return false
	}
	values := distinct(l.rows, j, len(l.rows))
	return len(values) == len(l.rows) && allWhole(values)
}

// countsRows says whether column j goes up by one from row to row.
func (l *loader) countsRows(j int) bool {
	for i, row := range l.rows {
		if row[j] != l.rows[0][j]+float64(i) {
			return false
		}
	}
	return len(l.rows) >= 20 && len(l.columns) > 2 && l.rows[0][j] == math.Trunc(l.rows[0][j])
}

// A numbering is a column that is an ID, or counts the rows and may be one.
type numbering struct {
	*column
	id bool
}

// numberings must see the rows before those without a label are dropped.
func (l *loader) numberings() (found []numbering) {
	for j, c := range l.columns {
		if c.kind == Number && c.unit == "" {
			if id := l.isID(j); id || l.countsRows(j) {
				found = append(found, numbering{c, id})
			}
		}
	}
	return found
}

// dropIDs leaves them out, unless nothing else is left. A first column that counts
// the rows under no name, or R's X, may be the time of a regression.
func (l *loader) dropIDs(found []numbering, task Task) {
	for _, n := range found {
		others := slices.ContainsFunc(l.columns, func(c *column) bool { return c != n.column && (c.kind == Number || c.kind == Category) })
		switch {
		case others && (n.id || task == Classification && n.place.column == 1 && (n.name == "" || n.name == "X")):
			n.kind = Ignored
			l.notes.addf("left out %s, which numbers the rows; give it another name to use it", n.place)
		case !n.id:
			l.notes.addf("%s counts the rows; if it is an ID, leave it out with %s", n.place, n.flag("--ignore"))
		}
	}
}

// looksLikeID says whether nearly every cell has a word of its own. Few cells
// must all have one, and may still be the label's.
func (c *column) looksLikeID() bool {
	_, cells := c.realWords()
	cells += c.numbers
	return !c.forced && (len(c.words) >= 20 && 10*len(c.categories) > 9*cells || c.kind != Label && len(c.words) >= 8 && len(c.categories) == cells)
}
