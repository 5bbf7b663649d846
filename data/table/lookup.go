package table

import (
	"math"
	"slices"
)

// A lookup reads the cells of one column as a Schema would have them.
type lookup struct {
	place
	spelling
	unit    unit
	codes   map[string]int     // by key; nil for a column of numbers
	folded  map[string]int     // by folded key; newCategory if two share it
	seen    map[string]float64 // by the cell's text
	classes []string           // of a label; new ones are added
	numeric bool               // all the classes are numbers
}

func newLookup(c Column, p place, s spelling) *lookup {
	l := &lookup{place: p, spelling: s, unit: c.Unit, seen: map[string]float64{}}
	if c.Kind == Category {
		l.index(c.Categories)
	}
	return l
}

func labelLookup(schema *Schema, p place, s spelling) *lookup {
	l := newLookup(schema.Columns[schema.label()], p, s)
	if schema.Task == Classification {
		keys := make([]string, len(schema.Classes))
		l.numeric = true
		for i, class := range schema.Classes {
			keys[i] = schema.notation().key(class)
			l.numeric = l.numeric && isNumber([]byte(class))
		}
		l.index(keys)
		l.classes = slices.Clone(schema.Classes)
	}
	return l
}

// notation is the training file's.
func (s *Schema) notation() notation {
	n := notation{semicolons: s.Delimiter == ";"}
	if s.Decimal != "" {
		n.mark = s.Decimal[0]
	}
	return n
}

func (l *lookup) index(keys []string) {
	l.codes, l.folded = indexOf(keys), map[string]int{}
	for i, key := range keys {
		if _, taken := l.folded[fold(key)]; taken {
			i = newCategory
		}
		l.folded[fold(key)] = i
	}
}

var truthValues = map[string]string{"true": "1", "false": "0", "1": "true", "0": "false"}

// code finds a word's category. Failing that it tries another case, and 1 for
// true, since programs rewrite both.
func (l *lookup) code(word string) int {
	key := l.key(word)
	if code, ok := l.codes[key]; ok {
		return code
	}
	if code, ok := l.folded[fold(key)]; ok && len(key) > 1 {
		return code
	}
	if code, ok := l.codes[truthValues[key]]; ok && len(l.codes) <= 2 {
		return code
	}
	return newCategory
}

func (l *lookup) knows(word string) bool { return l != nil && l.code(word) != newCategory }

// read returns a cell's number or code, or NaN if it is missing.
func (l *lookup) read(text []byte, line int) (float64, error) {
	if v, ok := l.seen[string(text)]; ok {
		return v, nil
	}
	if l.codes == nil {
		if x, ok := l.parse(text); ok && (len(l.missing) == 0 || !l.absent(string(text))) {
			if !sameScale(x.unit, l.unit) {
				return 0, l.errorf(line, "%s is %s, but the training file had %s; write it the same way", quote(text), describeUnit(x.unit), describeUnit(l.unit))
			}
			return x.value, nil
		}
	}
	word := string(text)
	v, err := l.readWord(word, line)
	if err == nil && len(l.seen) < 2*len(l.codes)+32 && len(word) <= MaxWordBytes {
		l.seen[word] = v
	}
	return v, err
}

func (l *lookup) readWord(word string, line int) (float64, error) {
	code := l.code(word)
	switch {
	case l.absent(word), code == newCategory && blankWord(word):
		return math.NaN(), nil
	case code != newCategory:
		return float64(code), nil
	case l.codes == nil, l.numeric && !isNumber([]byte(word)):
		return 0, l.errorf(line, "%s", l.notNumber(word))
	}
	if err := l.checkWord(line, word); err != nil || l.classes == nil {
		return newCategory, err
	}
	if len(l.classes) >= 2*MaxClasses {
		return 0, l.errorf(line, "the label has more than %s that the training file lacks; is this the right column?", count(MaxClasses, "", "classes"))
	}
	l.codes[l.key(word)] = len(l.classes)
	l.classes = append(l.classes, word)
	return float64(len(l.classes) - 1), nil
}
