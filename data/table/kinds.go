package table

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// table decides what each column holds, now that all of it has been seen.
func (l *loader) table() (*Table, error) {
	t := &Table{place: l.place, budget: l.budget}
	dates := mapped(l.columns, func(c *column) []string { return orderedDates(mapped(c.words, func(w word) string { return w.text })) })
	var errs []error
	for j, c := range l.columns {
		if len(dates[j]) > 0 {
			c.order = cmp.Or(l.dialect.DateOrder, dateOrder(dates[j], slices.Concat(dates...)))
		}
		if c.kind == Label {
			errs = append(errs, l.settleLabel(t)...)
		} else if c == l.time { // It is an input too, unless it is ignored.
			c.kind = cmp.Or(c.kind, Number)
			errs = append(errs, l.settleNumbers(c, c.survey())...)
		} else if c.kind == "" {
			errs = append(errs, l.settleInput(c)...)
		}
	}
	if errs != nil {
		return nil, errors.Join(errs...)
	}
	l.leaveOutIDs(t.Task)
	if err := l.takeRows(t); err != nil {
		return nil, err
	}
	l.noteGroups(t)
	t.schema = Schema{Task: t.Task, Classes: t.Classes, Format: l.format, Delimiter: delimiterName(l.delimiter), Decimal: l.mark, Missing: slices.Clone(l.dialect.Missing)}
	if l.mark == "," && l.dialect.Decimal == "" {
		l.notes.add("the decimal mark is a comma")
	}
	for _, c := range l.columns {
		column := Column{Name: c.name, Kind: c.kind}
		if c.kind == Category {
			column.Categories = c.categories
			l.notes.add("read as categories", fmt.Sprintf("%s (%d)", c.place, len(c.categories)))
		} else if c.kind != Ignored && c.categories == nil {
			column.Unit, column.DateOrder = c.unit, c.order
			l.noteSpelling(c)
		}
		if !column.input() {
			c.cells = nil
		}
		t.schema.Columns, t.cells = append(t.schema.Columns, column), append(t.cells, c.cells)
	}
	switch width := t.schema.Width(); {
	case width == 0:
		return nil, l.errorf(0, "no column is left as an input (%s)", strings.Join(l.notes.sentences(), "; "))
	case width > MaxInputs+1:
		return nil, l.errorf(0, "the columns and their categories make %s, past the limit of %s; leave some out with %s", count(width, "input"), count(MaxInputs, "input"), option("Ignore"))
	}
	t.Label, t.Notes = t.schema.Label(), l.notes.sentences()
	return t, nil
}

func (l *loader) settleInput(c *column) []error {
	s := c.survey()
	switch codes := c.holdsCodes(s); {
	case !c.wanted && c.isFreeText(s):
		l.leaveOut(c, "an ID or free text")
	case c.numbers+len(s.strays) == 0 && (!codes || !slices.ContainsFunc(c.words, func(w word) bool { return !c.absent(w.text) })):
		c.kind = Ignored
		l.notes.add("left out for having no values", c.String())
	case codes:
		c.kind = Category
		_, errs := l.settleCategories(c, s, key)
		return errs
	default:
		c.kind = Number
		return l.settleNumbers(c, s)
	}
	return nil
}

// lastResort is the setting that gets round any fault of a column: to leave it out. The label has none.
func (l *loader) lastResort(c *column, err *Error) []error {
	if c.kind != Label && c != l.time {
		ignore := l.setting("Ignore", c)
		err.Err = fmt.Errorf("%w, or leave the column out with %s", err.Err, advise(c.spell, "%s", ignore))
		if err.Fix == nil && len(indices(l.columns, func(c *column) bool { return c.kind != Ignored })) > 2 {
			c.kind, err.Fix = Ignored, []Setting{ignore}
		}
	}
	return []error{err}
}

// settleNumbers requires all of a column's cells to be numbers on one scale, or missing.
func (l *loader) settleNumbers(c *column, s survey) []error {
	if len(s.strays) > 0 {
		return l.explainStrays(c, s)
	}
	units := slices.SortedFunc(maps.Keys(c.units), func(a, b string) int { return c.units[a].line - c.units[b].line })
	for i, unit := range units {
		if k := slices.IndexFunc(units[:i], func(usual string) bool { return !sameScale(unit, usual) }); k >= 0 {
			w := c.units[unit]
			return l.lastResort(c, c.errorf(w.line, "%s is %s, but line %d has %s; write the whole column one way",
				quote(w.text), describeUnit(unit), c.units[units[k]].line, describeUnit(units[k])))
		}
		c.unit = max(c.unit, unit)
	}
	c.resolve(s.values)
	return nil
}

// explainStrays reports the words in a column of numbers, with a fix that covers them all:
// to name the decimal mark or the order of dates, and to count a few slips as missing.
func (l *loader) explainStrays(c *column, s survey) []error {
	const mostSlips = 5
	var fix []Setting
	slips := 0
	for i := 0; i < len(s.strays) && slips <= mostSlips; i++ {
		if settled := c.notNumber(c.place, s.strays[i]).Fix; settled == nil {
			slips, fix = slips+1, append(fix, Setting{"Missing", s.strays[i].text})
		} else if !slices.Contains(fix, settled[0]) {
			fix = append(fix, settled[0])
		}
	}
	w := s.strays[0]
	if !s.quantities() {
		w = slices.MinFunc(s.strays, func(a, b word) int { return min(a.cells, 3) - min(b.cells, 3) })
	}
	err, categorical := c.notNumber(c.place, w), l.setting("Categorical", c)
	if c.name == "" && w.line == 1 {
		err.Err = fmt.Errorf("%w; if this line names the columns, use %s", err.Err, advise(c.spell, "%s", Setting{"Header", "yes"}))
	}
	err.Err = fmt.Errorf("%w; if it holds categories, use %s", err.Err, advise(c.spell, "%s", categorical))
	switch {
	case slips <= mostSlips && (slips == 0 || c.numbers > 0 || slips < len(fix)) && len(c.units) <= 1 && !slices.ContainsFunc(fix, func(s Setting) bool { return printable(s.Value) != s.Value }):
		err.Fix = fix
	case c.kind == Label && !c.byValue && 2*len(c.words) <= min(len(c.cells), 2*MaxClasses) && l.options.Task != Regression:
		err.Fix = []Setting{categorical}
	default:
		err.Fix = nil
	}
	return l.lastResort(c, err)
}

// settleCategories returns the categories as they were first typed, and notes the choices that the user may not have meant.
func (l *loader) settleCategories(c *column, s survey, keyOf func(string) string) ([]string, []error) {
	for _, w := range c.words {
		if err := c.checkWord(w.line, w.text); err != nil {
			return nil, l.lastResort(c, err)
		}
	}
	typed := c.categorise(keyOf)
	switch n := len(typed); {
	case c.kind == Label && (n > MaxClasses || c.byValue):
		return nil, []error{c.errorf(0, "the label has more than the limit of 1,000 classes; choose another column with %s, or predict numbers with %s", option("Label"), Setting{"Task", "regression"})}
	case n > MaxForcedCategories || n > MaxCategories && !c.wanted:
		return nil, l.lastResort(c, c.errorf(0, "more than the limit of 1,000 categories, each of which would be an input; allow 10,000 with %s, make them groups with %s", l.setting("Categorical", c), l.setting("Group", c)))
	}
	if c.numbers > 0 && len(s.strays) > 0 && !c.forced && !c.nominal {
		l.notes.add("these have both numbers and words, and are read as text", c.String())
	}
	folded := map[string]string{}
	for _, text := range typed {
		if blankWord(text) {
			l.notes.add(advise(l.spell, "%s is a value like any other, unless %s makes it missing, in", quote(text), Setting{"Missing", text}), c.String())
		}
		alike := cmp.Or(c.valueKey(text), strings.TrimSuffix(fold(text), "."))
		if other, ok := folded[alike]; ok && len(text) > 1 {
			l.notes.add("these look alike, but are different values", fmt.Sprintf("%s and %s in %s", quote(other), quote(text), c.place))
		}
		folded[alike] = text
	}
	return typed, nil
}

// noteSpelling says if a column had more in it than plain numbers.
func (l *loader) noteSpelling(c *column) {
	switch {
	case c.order != "" && l.dialect.DateOrder == "":
		l.notes.add(advise(l.spell, "dates are read as days since 1970, with %s unless %s says otherwise", describeOrder(c.order), option("DateOrder")), c.String())
	case c.unit == date:
		l.notes.add("dates are read as days since 1970", c.String())
	case c.unit == percent:
		l.notes.add("12% is read as 12", c.String())
	case c.grouped:
		l.notes.add("thousands separators are dropped", c.String())
	}
}
