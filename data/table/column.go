package table

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
)

// A word is a spelling, with the line where it first stands and its number of cells.
type word struct {
	text        string
	line, cells int
}

// A column gathers the cells of a training file's column. Nobody knows at first what
// it holds, so they count into its words until it is settled.
type column struct {
	field
	kind    Kind // empty until it is decided
	wanted  bool // the user says that it is no ID
	forced  bool // the user says that it holds categories
	nominal bool // the file says so

	cells      []float64
	words      []word
	index      map[string]int // into words; nil once the column is settled
	room       int            // past so many words, it is worth trying to settle early
	numeric    bool           // the cells are now values
	categories []string       // once there are any, the cells count into them
	fault      *Error         // the first, with a Fix for all so far
}

func (c *column) add(text string, line int) {
	cell := math.NaN()
	if c.numeric {
		cell = c.value(text, line)
	} else if c.index != nil {
		i, ok := c.index[text]
		if !ok {
			i, c.words = len(c.words), append(c.words, word{text: strings.Clone(text), line: line})
			c.index[c.words[i].text] = i
		}
		cell, c.words[i].cells = float64(i), c.words[i].cells+1
	}
	c.cells = append(c.cells, cell)
}

// mostSlips is how many words among numbers are worth naming one by one.
const mostSlips = 5

// value reads a number, and keeps any fault for later.
func (c *column) value(text string, line int) float64 {
	if c.fault != nil && c.fault.Fix == nil {
		return math.NaN()
	}
	v, err := c.number(text, line)
	switch {
	case err == nil:
	case c.fault == nil:
		c.fault = err
	case err.Fix != nil && slices.Contains(c.fault.Fix, err.Fix[0]):
	case err.Fix != nil && len(c.fault.Fix) < mostSlips:
		c.fault.Fix = append(c.fault.Fix, err.Fix...)
	default:
		c.fault.Fix = nil
	}
	return v
}

// resolve gives each cell its word's value.
func (c *column) resolve(values []float64) {
	for i, word := range c.cells {
		c.cells[i] = values[int(word)]
	}
}

// makeNumbers requires all the cells to be numbers on one scale, or missing.
func (c *column) makeNumbers(s survey) {
	c.numeric, c.unit = true, s.unit
	c.resolve(mapped(c.words, func(w word) float64 { return c.value(w.text, w.line) }))
}

// A survey sorts a column's words.
type survey struct {
	values             []float64 // of each word; NaN if it is not a number
	numbers, spellings int       // the cells and the words that are numbers
	unit               string    // of the first of them
	strays             []word    // words that are neither numbers nor signs of none
	strayCells         int
	long               bool // it has whole numbers that only their text can tell apart
}

func (c *column) survey() (s survey) {
	long := map[float64]string{}
	for _, w := range c.words {
		x, ok := c.parse(w.text)
		switch {
		case math.IsNaN(x.value) || !ok && (c.absent(w.text) || blankWord(w.text)):
			x.value = math.NaN()
		case !ok:
			x.value, s.strays, s.strayCells = math.NaN(), append(s.strays, w), s.strayCells+w.cells
		default:
			if s.numbers == 0 || sameScale(s.unit, x.unit) {
				s.unit = max(s.unit, x.unit)
			}
			if s.numbers, s.spellings = s.numbers+w.cells, s.spellings+1; math.Abs(x.value) >= exactLimit {
				exact := c.valueKey(w.text)
				s.long, long[x.value] = s.long || cmp.Or(long[x.value], exact) != exact, exact
			}
		}
		s.values = append(s.values, x.value)
	}
	return s
}

// quantities says whether most strays are dates or numbers that could not be
// read, which as categories would lose their order.
func (s survey) quantities() bool {
	patterns, cells := []*regexp.Regexp{dateLike, fractionLike, infinite}, 0
	if len(s.strays) > 12 {
		patterns = append(patterns, amountLike)
	}
	for _, w := range s.strays {
		if slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return p.MatchString(w.text) }) {
			cells += w.cells
		}
	}
	return 2*cells > s.strayCells
}

// holdsCodes tells categories from numbers with a few slips among them. They are
// mostly words, or else keep coming back, as in 1, 2, 3, more or 250.0, V10.3.
func (c *column) holdsCodes(s survey) bool {
	if c.forced || c.nominal || len(s.strays) == 0 {
		return c.forced || c.nominal || s.long
	}
	if s.unit != "" || s.quantities() {
		return false
	}
	lettered := !slices.ContainsFunc(s.strays, func(w word) bool { return !letteredCode.MatchString(w.text) })
	few := s.spellings <= 10 && !slices.ContainsFunc(s.strays, func(w word) bool { return w.cells < 3 })
	return len(s.strays) > s.spellings && s.strayCells > s.numbers || s.numbers == 0 ||
		9*s.strayCells >= s.numbers && (few || lettered && s.strayCells > 2 && 3*len(c.words) <= len(c.cells))
}

var letteredCode = regexp.MustCompile(`^\pL+-?\d`)

// categorise makes the cells count into c.categories: the words' different keys, numbers
// first. It returns each as first typed. The empty key stands for a missing cell.
func (c *column) categorise(keyOf func(string) string) (typed []string) {
	keys, first, value := make([]string, len(c.words)), map[string]string{}, map[string]float64{}
	for i, w := range c.words {
		if !c.absent(w.text) {
			keys[i] = keyOf(w.text)
		}
		if _, seen := first[keys[i]]; !seen && keys[i] != "" {
			first[keys[i]], value[keys[i]] = w.text, math.Inf(1)
			if x, ok := c.parse(w.text); ok {
				value[keys[i]] = x.value
			}
		}
	}
	c.categories = slices.SortedFunc(maps.Keys(first), func(a, b string) int { return cmp.Or(cmp.Compare(value[a], value[b]), cmp.Compare(a, b)) })
	codes := indexOf(c.categories)
	c.resolve(mapped(keys, func(key string) float64 {
		if key == "" {
			return math.NaN()
		}
		return float64(codes[key])
	}))
	return mapped(c.categories, func(key string) string { return first[key] })
}

func indexOf(words []string) map[string]int {
	index := make(map[string]int, len(words))
	for i, w := range words {
		index[w] = i
	}
	return index
}
