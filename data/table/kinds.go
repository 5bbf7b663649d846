package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// table decides what each column holds, now that all of it has been seen.
func (l *loader) table() (*Table, error) {
	t := l.result
	t.place, t.budget = l.place, l.budget
	var errs []error
	for _, c := range l.columns {
		if c.index != nil {
			l.settle(c, l.survey(c))
		}
	}
	for _, c := range l.columns {
		if c.fault != nil {
			errs = append(errs, l.explain(c))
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

// survey first finds the order of the column's dates, without which they are no numbers.
func (l *loader) survey(c *column) survey {
	c.order = l.orderOf(mapped(c.words, func(w word) string { return w.text }))
	return c.survey()
}

// settleEarly spares the memory of a column's words, once there are too many for categories.
func (l *loader) settleEarly(c *column) {
	if c.index == nil || len(c.words) <= c.room || c == l.group {
		return
	}
	c.room = 2 * len(c.words)
	// Dates wait, since the one that shows their order may be yet to come.
	if s := l.survey(c); len(s.strays) <= mostSlips && !c.holdsCodes(s) || len(c.words) > 2*MaxForcedCategories && !s.quantities() {
		l.settle(c, s)
	}
}

func (l *loader) settle(c *column, s survey) {
	switch codes := c.holdsCodes(s); {
	case c == l.label:
		c.fault = cmp.Or(l.settleLabel(s), c.fault)
	case c == l.time: // It is an input too, unless it is ignored.
		c.kind = cmp.Or(c.kind, Number)
		c.makeNumbers(s)
	case c == l.group:
		c.categorise(key)
	case c.kind == Ignored:
	case !c.wanted && c.isFreeText(s):
		l.leaveOut(c, "an ID or free text")
	case s.numbers+len(s.strays) == 0 && (!codes || !slices.ContainsFunc(c.words, func(w word) bool { return !c.absent(w.text) })):
		c.kind = Ignored
		l.notes.add("left out for having no values", c.String())
	case codes:
		c.kind = Category
		_, c.fault = l.makeCategories(c, s, key)
	default:
		c.kind = Number
		c.makeNumbers(s)
	}
	c.words, c.index = nil, nil
}

// explain adds to a column's fault the ways round any: to take it as categories, or to leave it out.
func (l *loader) explain(c *column) *Error {
	err, categorical, ignore := c.fault, l.setting("Categorical", c), l.setting("Ignore", c)
	advice := func(format string, s Setting) { err.Err = fmt.Errorf("%w%s", err.Err, advise(c.spell, format, s)) }
	if c.name == "" && err.Line == 1 {
		advice("; if this line names the columns, use %s", Setting{"Header", "yes"})
	}
	if c.numeric && c != l.time {
		advice("; if it holds categories, use %s", categorical)
	}
	if slices.ContainsFunc(l.result.Classes, func(class string) bool { return slices.Contains(err.Fix, Setting{"Missing", class}) }) {
		err.Fix = nil // It would drop the class's rows.
	}
	if c != l.label && c != l.time {
		advice(", or leave the column out with %s", ignore)
		if err.Fix == nil && len(indices(l.columns, func(c *column) bool { return c.kind != Ignored })) > 2 {
			c.kind, err.Fix = Ignored, []Setting{ignore}
		}
	}
	return err
}

// makeCategories returns the categories as they were first typed, and notes the choices that the user may not have meant.
func (l *loader) makeCategories(c *column, s survey, keyOf func(string) string) ([]string, *Error) {
	for _, w := range c.words {
		if err := c.checkWord(w.line, w.text); err != nil {
			return nil, err
		}
	}
	typed := c.categorise(keyOf)
	switch n := len(typed); {
	case c.kind == Label && max(n, (len(c.words)+1)/2) > MaxClasses:
		return nil, c.errorf(0, "the label has more than the limit of 1,000 classes; choose another column with %s, or predict numbers with %s", option("Label"), Setting{"Task", "regression"})
	case max(n, (len(c.words)+1)/2) > MaxForcedCategories || n > MaxCategories && !c.wanted:
		return nil, c.errorf(0, "more than the limit of 1,000 categories, each of which would be an input; allow 10,000 with %s, make them groups with %s", l.setting("Categorical", c), l.setting("Group", c))
	}
	if s.numbers > 0 && len(s.strays) > 0 && !c.forced && !c.nominal {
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
