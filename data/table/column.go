package table

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
)

// While a file is read, nobody knows yet what a column holds. So a cell is kept
// as it was typed, as a NaN whose low bits count into the column's words.
func wordCell(i int) float64 { return math.Float64frombits(0x7ff8<<48 | uint64(i)) }

// A word is a spelling, with the line where it first stands and its number of cells.
type word struct {
	text        string
	line, cells int
}

// A column gathers the cells of a training file's column.
type column struct {
	place
	notation
	kind      Kind // empty until it is decided
	wanted    bool // the user says that it is no ID
	forced    bool // the user says that it holds categories
	nominal   bool // the file says so
	unbounded bool // it may have any number of them

	cells []float64
	words []word
	index map[string]int // into words
	room  int            // past so many words, numbers are kept by value alone
	texts int            // words past the room that are not figures

	numbers    int              // cells
	byValue    bool             // some are not among the words
	units      map[string]*word // the first number in each unit
	unit       string
	grouped    bool     // some number has thousands separators
	categories []string // once there are any, the cells count into them
}

func (c *column) add(text string, line int) {
	if len(c.words) >= c.room && !c.forced && !c.nominal {
		if x, ok := c.parse(text); ok && (math.Abs(x.value) < exactLimit || strings.ContainsAny(text, ".,eE")) {
			c.cells, c.byValue = append(c.cells, x.value), true
			c.countNumber(x, word{text, line, 1})
			return
		}
	}
	i, ok := c.index[text]
	switch {
	case !ok && c.texts > MaxForcedCategories && !c.unbounded: // It can be nothing but free text, so spare the memory.
		i = len(c.words) - 1
	case !ok:
		if len(c.words) >= c.room && (c.forced || !isFigure(text)) {
			c.texts++
		}
		i, c.words = len(c.words), append(c.words, word{text: strings.Clone(text), line: line})
		c.index[c.words[i].text] = i
	}
	c.words[i].cells++
	c.cells = append(c.cells, wordCell(i))
}

func (c *column) countNumber(x number, w word) {
	if c.numbers, c.grouped = c.numbers+w.cells, c.grouped || x.grouped; x.unit != c.unit || len(c.units) == 0 {
		if c.unit = x.unit; c.units[x.unit] == nil || c.units[x.unit].line > w.line {
			c.units[x.unit] = &word{text: strings.Clone(w.text), line: w.line}
		}
	}
}

// resolve gives each cell that is a word that word's value.
func (c *column) resolve(values []float64) {
	for i, v := range c.cells {
		if math.IsNaN(v) {
			c.cells[i] = values[uint32(math.Float64bits(v))]
		}
	}
}

// A survey sorts a column's words.
type survey struct {
	values     []float64 // of each word; NaN if it is not a number
	spellings  int       // words that are numbers
	strays     []word    // words that are neither numbers nor signs of none
	strayCells int
	long       bool // it has whole numbers that only their text can tell apart
}

func (c *column) survey() (s survey) {
	long := map[float64]string{}
	for _, w := range c.words {
		x, ok := c.parse(w.text)
		switch {
		case c.absent(w.text) || blankWord(w.text):
			x.value = math.NaN()
		case !ok:
			x.value, s.strays, s.strayCells = math.NaN(), append(s.strays, w), s.strayCells+w.cells
		default:
			c.countNumber(x, w)
			if s.spellings++; math.Abs(x.value) >= exactLimit {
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
	if c.numbers > 0 && (len(c.units) > 1 || c.units[""] == nil || c.byValue) || s.quantities() {
		return false
	}
	lettered := !slices.ContainsFunc(s.strays, func(w word) bool { return !letteredCode.MatchString(w.text) })
	few := s.spellings <= 10 && !slices.ContainsFunc(s.strays, func(w word) bool { return w.cells < 3 })
	whole := !slices.ContainsFunc(s.values, func(v float64) bool { return isFraction(v) && !math.IsNaN(v) })
	return len(s.strays) > s.spellings && s.strayCells > c.numbers || c.numbers == 0 ||
		9*s.strayCells >= c.numbers && (few && whole || lettered && s.strayCells > 2 && 3*len(c.words) <= len(c.cells))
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
