package table

import (
	"math"
	"slices"
)

// A lookup reads the cells of one column as a Schema would have them.
type lookup struct {
	field
	codes   map[string]int // by key; nil for a column of numbers
	alike   map[string]int // by value or by folded key; newCategory if two share it
	classes []string       // of a label; new ones are added
	numeric bool           // all the classes are numbers
}

// newLookup reads the cells at a place as the schema's column j.
func (s *Schema) newLookup(j int, p place, n notation) *lookup {
	c := s.Columns[j]
	l := &lookup{field: field{place: p, notation: n, unit: c.Unit}}
	words := c.Categories
	if c.Kind == Label {
		words, l.classes = s.Classes, slices.Clone(s.Classes)
		l.numeric = !slices.ContainsFunc(words, func(class string) bool { return !isNumber(class) })
	}
	if len(words) > 0 {
		l.codes, l.alike = indexOf(mapped(words, key)), map[string]int{}
	}
	for i, word := range words {
		trained := notation{mark: s.Decimal, semicolons: s.Delimiter == ";"}
		if _, ok := parsePlain(word, "."); ok && c.Kind == Category { // as version 1 stored every number
			trained.mark = "."
		}
		likeness := trained.likeness(word)
		if _, taken := l.alike[likeness]; taken {
			i = newCategory
		}
		l.alike[likeness] = i
	}
	return l
}

// likeness is the same for a word in another case, and a number in another spelling.
func (n *notation) likeness(word string) string {
	if value := n.valueKey(word); value != "" {
		return value
	} else if len(word) > 1 {
		return fold(word)
	}
	return word
}

var truthValues = map[string]string{"true": "1", "false": "0", "1": "true", "0": "false"}

// code finds a word's category. Failing that it takes the only one that is alike,
// or 1 for true, since programs rewrite all these.
func (l *lookup) code(word string) int {
	if code, ok := l.codes[key(word)]; ok {
		return code
	}
	likeness := l.likeness(word)
	if code, ok := l.alike[likeness]; ok {
		return code
	}
	if code, ok := l.alike[truthValues[likeness]]; ok && truthValues[likeness] != "" && len(l.codes) <= 3 {
		return code
	}
	return newCategory
}

// read returns a cell's number or code, or NaN if it is missing.
func (l *lookup) read(text string, line int) (float64, *Error) {
	if l.codes == nil {
		return l.number(text, line)
	}
	switch code := l.code(text); {
	case l.absent(text), code == newCategory && blankWord(text):
		return math.NaN(), nil
	case code != newCategory:
		return float64(code), nil
	case l.numeric && !isNumber(text):
		return 0, l.notNumber(text, line)
	}
	if err := l.checkWord(line, text); err != nil || l.classes == nil {
		return newCategory, err
	}
	if len(l.classes) >= 2*MaxClasses {
		return 0, l.errorf(line, "the label has more than 1,000 classes that the training file lacks; is this the right column?")
	}
	if _, taken := l.alike[l.likeness(text)]; !taken {
		l.alike[l.likeness(text)] = len(l.classes)
	}
	l.codes[key(text)], l.classes = len(l.classes), append(l.classes, text)
	return float64(len(l.classes) - 1), nil
}
