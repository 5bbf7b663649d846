package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// table decides what each column holds, now that all of it has been seen.
func (l *loader) table() (*Table, error) {
	t := &Table{place: l.place, budget: l.budget}
	var categorical, empty []string
	width := 0
	for j, c := range l.columns {
		if c.kind != "" {
			continue
		}
		if err := l.settleInput(j); err != nil {
			return nil, err
		}
		switch c.kind {
		case Number:
			width++
		case Category:
			width += len(c.categories)
			categorical = append(categorical, fmt.Sprintf("%s (%d)", c.place, len(c.categories)))
		default:
			empty = append(empty, c.String())
		}
	}
	numberings := l.numberings()
	if err := l.settleLabel(t); err != nil {
		return nil, err
	}
	l.dropIDs(numberings, t.Task)
	switch {
	case width == 0:
		return nil, l.errorf(0, "no column is left as an input")
	case width > MaxInputs:
		return nil, l.errorf(0, "the columns and their categories make %s, past the limit of %s; leave some out with --ignore",
			count(width, "", "inputs"), count(MaxInputs, "", "inputs"))
	}
	if categorical != nil {
		l.notes.addf("read as categories: %s", list(categorical))
	}
	if empty != nil {
		l.notes.addf("left out for having no values: %s", list(empty))
	}
	l.noteSpellings()
	t.rows, t.Notes = l.rows, l.notes
	t.schema = Schema{Task: t.Task, Classes: t.Classes, Missing: slices.Clone(l.missing), Format: formatLIBSVM}
	if !l.libsvm {
		t.schema.Format, t.schema.Delimiter = formatCSV, l.delimiter.String()
	}
	if l.mark != 0 {
		t.schema.Decimal = string(l.mark)
	}
	for _, c := range l.columns {
		column := Column{Name: c.name, Kind: c.kind, Unit: c.unit}
		if c.kind == Category {
			column.Categories = c.categories
		}
		t.schema.Columns = append(t.schema.Columns, column)
	}
	t.Label = t.schema.Label()
	return t, nil
}

func (l *loader) settleInput(j int) error {
	c := l.columns[j]
	categories, err := c.holdsCategories(l.rows, j)
	switch {
	case err != nil:
		return err
	case !categories && c.numbers == 0, categories && c.numbers+len(c.words) == 0:
		c.kind = Ignored
		return nil
	case !categories:
		c.kind = Number
		return c.settleUnit()
	}
	c.kind = Category
	if _, err := c.categorise(l.rows, j); err != nil {
		return err
	}
	if c.looksLikeID() {
		return c.errorf(0, "nearly every row has a word of its own, such as %s, so this is an ID or free text; leave it out with %s, or insist with %s",
			quote(c.words[0].text), c.flag("--ignore"), c.flag("--categorical"))
	}
	l.noteCategories(c)
	return nil
}

// noteCategories mentions the choices that the user may not have meant.
func (l *loader) noteCategories(c *column) {
	if words, _ := c.realWords(); c.units[""] != nil && !c.forced && len(words) > 0 {
		number := c.units[""]
		l.notes.addf("%s has both numbers and words, such as %s on line %d and %s on line %d, and is read as categories",
			c.place, quote(number.text), number.line, quote(words[0].text), words[0].line)
	}
	if c.retyped[0] != "" {
		l.notes.addf("in %s, %s and %s are one value", c.place, quote(c.retyped[0]), quote(c.retyped[1]))
	}
	if i := slices.IndexFunc(c.words, func(w word) bool { return blankWord(w.text) }); i >= 0 {
		l.notes.addf("in %s, %s is a value like any other; if it means missing, use --missing=%s", c.place, quote(c.words[i].text), c.words[i].text)
	}
	folded := map[string]string{}
	for _, key := range c.categories {
		alike := strings.TrimSuffix(fold(key), ".")
		if other, ok := folded[alike]; ok && utf8.RuneCountInString(key) > 1 {
			l.notes.addf("in %s, %s and %s are different values", c.place, quote(other), quote(key))
			break
		}
		folded[alike] = key
	}
}

// noteSpellings says which columns had more in them than plain numbers.
func (l *loader) noteSpellings() {
	if l.mark == ',' && l.options.Decimal == "" {
		l.notes.addf("the decimal mark is a comma")
	}
	for _, n := range []struct {
		what    string
		applies func(*column) bool
	}{
		{"dates are read as days since 1970", func(c *column) bool { return c.unit == date }},
		{"12% is read as 12", func(c *column) bool { return c.unit == percent }},
		{"thousands separators are dropped", func(c *column) bool { return c.grouped }},
	} {
		var names []string
		for _, c := range l.columns {
			if n.applies(c) {
				names = append(names, c.String())
			}
		}
		if names != nil {
			l.notes.addf("%s in %s", n.what, list(names))
		}
	}
}
