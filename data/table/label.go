package table

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// settleLabel decides on the task, takes the labels, and drops rows without one.
func (l *loader) settleLabel(t *Table) error {
	c, j := l.columns[l.label], l.label
	words, err := c.holdsCategories(l.rows, j)
	if err != nil {
		return err
	}
	if !words {
		if err := c.settleUnit(); err != nil {
			return err
		}
		c.words = nil // They all stand for missing numbers.
	}
	all := len(l.rows)
	l.rows = slices.DeleteFunc(l.rows, func(row []float64) bool { return math.IsNaN(row[j]) && (!words || wordIndex(row[j]) < 0) })
	if t.Unlabelled = all - len(l.rows); t.Unlabelled == all {
		return c.errorf(0, "the label is missing in every row; choose another column with --label")
	} else if t.Unlabelled > 0 {
		l.notes.addf("left out %s without a label", count(t.Unlabelled, "row", "rows"))
	}
	switch t.Task = l.options.Task; {
	case t.Task == Regression && c.forced:
		return c.errorf(0, "--task regression needs numbers, but --categorical names the label; drop one of them")
	case t.Task == Regression && words:
		text, _ := c.realWords()
		return c.errorf(text[0].line, "%s is not a number, which --task regression needs; choose another column with --label", quote(text[0].text))
	case t.Task != "":
		t.Reason = "that was asked for"
	case c.forced:
		t.Task, t.Reason = Classification, "the label is categorical, as asked"
	case words:
		t.Task, t.Reason = Classification, "the label is text"
	default:
		t.Task, t.Reason = c.inferTask(distinct(l.rows, j, MaxClasses), len(l.rows))
	}
	if t.Task == Regression {
		t.Targets = make([]float64, len(l.rows))
		for i, row := range l.rows {
			t.Targets[i] = row[j]
		}
		return nil
	}
	if t.Classes, err = c.categorise(l.rows, j); err != nil {
		return err
	}
	if c.looksLikeID() {
		return c.errorf(0, "nearly every row has a label of its own, such as %s; choose another column with --label", quote(t.Classes[0]))
	}
	if len(t.Classes) < 2 {
		return c.errorf(0, "the label is %s in every row, which leaves nothing to learn; choose another column with --label", quote(t.Classes[0]))
	}
	l.noteCategories(c)
	t.Labels = make([]int, len(l.rows))
	for i, row := range l.rows {
		t.Labels[i] = int(row[j])
	}
	return nil
}

// inferTask tells numbered classes from quantities, given how many of the n
// rows have each value.
func (c *column) inferTask(counts map[float64]int, n int) (Task, string) {
	k, values := len(counts), slices.Sorted(maps.Keys(counts))
	low, high := values[0], values[k-1]
	whole := fmt.Sprintf("the label has %s from %s to %s", count(k, "whole number", "whole numbers"), numberKey(low), numberKey(high))
	numbered := (low == 0 || low == 1) && high-low < 1.25*float64(k) && n > k
	fewest, most, top, padded := n, 0, 0, false
	for v, rows := range counts {
		fewest, most = min(fewest, rows), max(most, rows)
		if v > low+(high-low)*2/3 {
			top += rows
		}
		padded = padded || len(c.typed[v]) > 1 && c.typed[v][0] == '0' && leadingDigits([]byte(c.typed[v])) > 1
	}
	switch {
	case c.unit != "":
		return Regression, "the label is " + describeUnit(c.unit)
	case k > MaxClasses:
		return Regression, "the label has more than " + count(MaxClasses, "", "different numbers")
	case k == 2 && (n > 3 || allWhole(counts)):
		return Classification, "the label has two values"
	case !allWhole(counts):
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
