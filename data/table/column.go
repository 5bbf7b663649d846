package table

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// While a file is read, nobody knows yet what a column holds. So a word is kept
// in the row as a NaN whose low bits count into the column's words, from 1.
const quietNaN = 0x7ff8 << 48

var missing = math.Float64frombits(quietNaN)

func wordCell(i int) float64 { return math.Float64frombits(quietNaN | uint64(i+1)) }

// wordIndex undoes wordCell, and is negative for numbers and missing cells.
func wordIndex(v float64) int {
	if !math.IsNaN(v) {
		return -1
	}
	return int(uint32(math.Float64bits(v))) - 1
}

// A word is a spelling, with where it first stands and how often.
type word struct {
	text        string
	line, cells int
}

// A column gathers what the cells of a training file's column look like.
type column struct {
	place
	spelling
	kind   Kind // empty until it is decided
	forced bool // the user says that it holds categories

	numbers int                // cells
	units   map[unit]*word     // the first number in each unit
	grouped bool               // some number has thousands separators
	words   []word             // in order of appearance
	seen    map[string]float64 // the value of each text that has been seen
	typed   map[float64]string // the first spelling of each number of the label
	retyped [2]string          // two spellings of one value

	unit       unit
	categories []string // sorted; once there are any, the cells count into them
}

func newColumn(p place, s spelling) *column {
	return &column{place: p, spelling: s, units: map[unit]*word{}, seen: map[string]float64{}}
}

func (c *column) makeLabel() { c.kind, c.typed = Label, map[float64]string{} }

// read returns what a row holds for a cell that was left as text.
func (c *column) read(text []byte, line int) (float64, error) {
	v, ok := c.seen[string(text)]
	if !ok {
		if x, ok := c.parse(text); ok && !c.forced && (len(c.missing) == 0 || !c.absent(string(text))) {
			c.readNumber(x, text, line)
			return x.value, nil
		}
		s := string(text)
		if v = missing; !c.absent(s) {
			v = wordCell(len(c.words))
			c.words = append(c.words, word{text: s, line: line})
			if err := c.checkWord(line, s); err != nil {
				return 0, err
			}
		}
		c.seen[s] = v
	}
	if i := wordIndex(v); i >= 0 {
		if c.words[i].cells++; len(c.words) > c.mostWords() {
			return 0, c.tooMany(line)
		}
	}
	return v, nil
}

func (c *column) readNumber(x number, text []byte, line int) {
	c.countNumbers(1, x.unit, text, line)
	c.grouped = c.grouped || x.grouped
	if c.typed != nil && len(c.typed) <= MaxClasses {
		if first, ok := c.typed[x.value]; !ok {
			c.typed[x.value] = string(text)
		} else if c.retyped[0] == "" && first != string(text) {
			c.retyped = [2]string{first, string(text)}
		}
	}
}

// countNumbers records n cells in one unit, of which the first is given.
func (c *column) countNumbers(n int, u unit, text []byte, line int) {
	first := c.units[u]
	if first == nil {
		first = &word{text: string(text), line: line}
		c.units[u] = first
	}
	first.cells += n
	c.numbers += n
}

func (c *column) mostWords() int {
	switch {
	case c.kind == Label:
		return MaxClasses
	case c.forced:
		return MaxForcedCategories
	}
	return MaxCategories
}

func (c *column) tooMany(line int) error {
	if w := c.quantity(); w != nil && !c.forced {
		return c.stray(*w)
	}
	if c.kind == Label {
		return c.errorf(line, "the label has more than the limit of %s; choose another column with --label, or predict numbers with --task regression",
			count(MaxClasses, "", "classes"))
	}
	return c.errorf(line, "more than the limit of %s, each of which would be an input; if it is an ID or free text, leave it out with %s",
		count(c.mostWords(), "", "categories"), c.flag("--ignore"))
}

// categorise makes the cells of column j count into c.categories, and returns
// the categories as they were first typed.
func (c *column) categorise(rows [][]float64, j int) ([]string, error) {
	values := distinct(rows, j, c.mostWords())
	typed := map[string]string{}
	for v := range values {
		typed[numberKey(v)] = c.typed[v]
	}
	keys := make([]string, len(c.words))
	for i, w := range c.words {
		if keys[i] = c.key(w.text); typed[keys[i]] == "" {
			typed[keys[i]] = w.text
		} else if c.retyped[0] == "" {
			c.retyped = [2]string{typed[keys[i]], w.text}
		}
	}
	if len(typed) > c.mostWords() {
		return nil, c.tooMany(0)
	}
	c.categories = slices.SortedFunc(maps.Keys(typed), compareKeys)
	code, spelt := map[string]int{}, make([]string, len(typed))
	for i, key := range c.categories {
		code[key], spelt[i] = i, typed[key]
	}
	for v := range values {
		values[v] = code[numberKey(v)]
	}
	ofWord := make([]float64, len(keys))
	for i, key := range keys {
		ofWord[i] = float64(code[key])
	}
	for _, row := range rows {
		if i := wordIndex(row[j]); i >= 0 {
			row[j] = ofWord[i]
		} else if !math.IsNaN(row[j]) {
			row[j] = float64(values[row[j]])
		}
	}
	return spelt, nil
}

// compareKeys puts numbers first, by value, and then words.
func compareKeys(a, b string) int {
	value := func(key string) float64 {
		if v, ok := plainNumber([]byte(key), '.'); ok {
			return v
		}
		return math.Inf(1)
	}
	return cmp.Or(cmp.Compare(value(a), value(b)), cmp.Compare(a, b))
}
