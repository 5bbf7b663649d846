package table

import (
	"maps"
	"math"
	"regexp"
	"slices"
)

// stray is the error for a word where a number should be.
func (c *column) stray(w word) error {
	also := ""
	if c.name == "" && w.line == 1 {
		also = "; if this line names the columns, use --header yes"
	}
	if c.kind != Label {
		also = ", or leave it out with " + c.flag("--ignore") + also
	}
	return c.errorf(w.line, "%s (if the column holds categories, use %s%s)", c.notNumber(w.text), c.flag("--categorical"), also)
}

// realWords are those that do not stand for a missing number.
func (c *column) realWords() (words []word, cells int) {
	for _, w := range c.words {
		if !blankWord(w.text) {
			words, cells = append(words, w), cells+w.cells
		}
	}
	return words, cells
}

// quantity returns the first word, if most words are dates or numbers that
// could not be read, which as categories would lose their order.
func (c *column) quantity() *word {
	words, cells := c.realWords()
	patterns := []*regexp.Regexp{dateLike, fractionLike, infinite}
	if len(words) > 12 {
		patterns = append(patterns, amountLike)
	}
	var first *word
	for i, w := range words {
		if slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return p.MatchString(w.text) }) {
			if cells -= 2 * w.cells; first == nil {
				first = &words[i]
			}
		}
	}
	if cells < 0 {
		return first
	}
	return nil
}

// holdsCategories decides between numbers and categories. Words among numbers
// are an error, unless the column is plainly one of codes: mostly words, or a
// few whole numbers beside words that keep coming back, as in 1, 2, 3, more.
func (c *column) holdsCategories(rows [][]float64, j int) (bool, error) {
	words, cells := c.realWords()
	if c.forced || len(words) == 0 {
		return c.forced, nil
	}
	if w := c.quantity(); w != nil {
		return false, c.stray(*w)
	}
	values := distinct(rows, j, MaxCategories)
	mostlyWords := len(words) > len(values) && cells > c.numbers
	fewCodes := len(values) <= 10 && 9*cells >= c.numbers && allWhole(values) &&
		!slices.ContainsFunc(words, func(w word) bool { return w.cells < 3 })
	plain := len(c.units) == 0 || len(c.units) == 1 && c.units[""] != nil
	if plain && (len(values) == 0 || mostlyWords || fewCodes) {
		return true, nil
	}
	return false, c.stray(slices.MinFunc(words, func(a, b word) int { return min(a.cells, 3) - min(b.cells, 3) }))
}

// distinct counts the numbers of column j, and gives up past most of them.
func distinct(rows [][]float64, j, most int) map[float64]int {
	values := map[float64]int{}
	for _, row := range rows {
		if v := row[j]; !math.IsNaN(v) {
			if values[v]++; len(values) > most {
				break
			}
		}
	}
	return values
}

func allWhole(values map[float64]int) bool {
	for v := range values {
		if v != math.Trunc(v) {
			return false
		}
	}
	return true
}

// settleUnit requires the column's numbers to be on one scale.
func (c *column) settleUnit() error {
	units := slices.SortedFunc(maps.Keys(c.units), func(a, b unit) int {
		if more := c.units[b].cells - c.units[a].cells; more != 0 {
			return more
		}
		return c.units[a].line - c.units[b].line
	})
	for i, u := range units {
		for _, usual := range units[:i] {
			if w := c.units[u]; !sameScale(u, usual) {
				return c.errorf(w.line, "%s is %s, but line %d has %s; write the whole column one way",
					quote(w.text), describeUnit(u), c.units[usual].line, describeUnit(usual))
			}
		}
		c.unit = max(c.unit, u)
	}
	return nil
}
