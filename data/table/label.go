package table

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"

	"github.com/annet/annet/internal/sample"
)

// settleLabel decides on the task, and on the classes.
func (l *loader) settleLabel(s survey) (err *Error) {
	c, t, another := l.label, l.result, option("Label")
	t.Task, t.Reason = l.options.Task, "that was asked for"
	codes, keyOf := c.holdsCodes(s) && (t.Task != Regression || len(s.strays) > 0), key
	switch {
	case s.numbers+len(s.strays) == 0:
		return c.errorf(0, "the label is missing in every row; choose another column with %s", another)
	case t.Task == Regression && c.forced:
		return c.errorf(0, "%s needs numbers, but %s names the label; drop one of them", Setting{"Task", "regression"}, option("Categorical"))
	case t.Task == Regression && codes:
		return c.errorf(s.strays[0].line, "%s is not a number, which regression needs; choose another column with %s", quote(s.strays[0].text), another)
	case t.Task != "", !codes && len(s.strays) > 0:
	case c.forced || c.nominal:
		t.Task, t.Reason = Classification, "the label is said to hold categories"
	case codes:
		t.Task, t.Reason = Classification, "the label is text"
	default:
		t.Task, t.Reason = c.inferTask(s)
	}
	if t.Task == Regression || !codes && len(s.strays) > 0 {
		if c.makeNumbers(s); c.fault != nil && c.fault.Fix == nil && t.Task != Regression && 2*len(c.words) <= min(len(c.cells), 2*MaxClasses) {
			c.fault.Fix = []Setting{l.setting("Categorical", c)}
		}
		return nil
	}
	if !codes { // 1 and 1.0 are one class, and NA is none.
		first := map[string]string{}
		keyOf = func(text string) string {
			if blankWord(text) {
				return ""
			}
			k := cmp.Or(c.valueKey(text), text)
			if first[k] = cmp.Or(first[k], text); first[k] != text {
				l.notes.add(advise(l.spell, "these are one class, unless %s makes them text", l.setting("Categorical", c)), quote(first[k])+" and "+quote(text))
			}
			return k
		}
	}
	switch t.Classes, err = l.makeCategories(c, s, keyOf); {
	case err != nil:
	case len(s.strays) >= 20 && !c.forced && 10*len(t.Classes) > 9*(s.numbers+s.strayCells):
		return c.errorf(0, "nearly every row has a label of its own, such as %s; choose another column with %s", quote(t.Classes[0]), another)
	case len(t.Classes) < 2:
		return c.errorf(0, "the label is %s in every row that has one, which leaves nothing to learn; fill in any blanks that stand for a class, or choose another column with %s", quote(t.Classes[0]), another)
	}
	return err
}

// takeRows drops the rows without a label, and gives the others their labels, lines, groups and times.
func (l *loader) takeRows(t *Table) error {
	labelled := indices(l.label.cells, func(v float64) bool { return !math.IsNaN(v) })
	if t.Lines, t.Unlabelled = sample.Pick(t.Lines, labelled), len(t.Lines)-len(labelled); t.Unlabelled > 0 {
		l.notes.add("left out " + count(t.Unlabelled, "row") + " without a label")
		for _, c := range l.columns {
			if c.cells != nil {
				c.cells = sample.Pick(c.cells, labelled)
			}
		}
	}
	if t.Task == Regression {
		t.Targets = l.label.cells
	} else {
		t.Labels = mapped(l.label.cells, func(code float64) int { return int(code) })
	}
	if l.group != nil {
		groups := map[float64]int{} // A blank is NaN, which equals no key.
		t.Groups = mapped(l.group.cells, func(code float64) int {
			group, seen := groups[code]
			if !seen {
				group, groups[code] = len(groups), len(groups)
			}
			return group
		})
	}
	if l.time != nil {
		t.Times = l.time.cells
		if i := slices.IndexFunc(t.Times, math.IsNaN); i >= 0 {
			return l.time.errorf(t.Lines[i], "the time is missing; fill it in, or delete the row")
		}
	}
	return nil
}

var leadingZero = regexp.MustCompile(`^0\d`)

// inferTask tells numbered classes from quantities.
func (c *column) inferTask(s survey) (Task, string) {
	counts, padded, n := map[float64]int{}, false, s.numbers
	for i, v := range s.values {
		if !math.IsNaN(v) {
			counts[v], padded = counts[v]+c.words[i].cells, padded || leadingZero.MatchString(c.words[i].text)
		}
	}
	k, values := len(counts), slices.Sorted(maps.Keys(counts))
	if s.unit != "" {
		return Regression, "the label is " + describeUnit(s.unit)
	} else if k > MaxClasses {
		return Regression, "the label has more than 1,000 different numbers"
	}
	low, high, fractions := values[0], values[k-1], slices.ContainsFunc(values, isFraction)
	whole := fmt.Sprintf("the label has %s from %s to %s", count(k, "whole number"), formatNumber(low), formatNumber(high))
	numbered := (low == 0 || low == 1) && high-low < 1.25*float64(k) && n > k
	fewest, most, top := n, 0, 0
	for v, rows := range counts {
		if fewest, most = min(fewest, rows), max(most, rows); v > low+(high-low)*2/3 {
			top += rows
		}
	}
	switch {
	case k == 2 && (n > 3 || !fractions):
		return Classification, "the label has two values"
	case fractions:
		return Regression, "the label has fractions"
	case padded && n >= 2*k:
		return Classification, "the label has codes with leading zeros"
	case k <= 10 && (n >= 3*k || low >= -1 && high <= 10 && n > k):
		return Classification, whole
	case numbered && k <= 30 && 20*top < n:
		return Regression, whole + ", which thin out like counts"
	case numbered && k <= 30 && n >= 2*k:
		return Classification, whole
	case numbered && n >= 3*k && k <= 100 && 4*most <= 5*fewest:
		return Classification, whole + ", about equally often"
	case numbered && n >= 2*k && slices.Contains([]string{"class", "category", "digit", "letter"}, fold(c.name)):
		return Classification, whole + " and is called " + c.name
	}
	return Regression, whole + ", too many or too scattered for classes"
}
