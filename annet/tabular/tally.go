package tabular

import (
	"cmp"
	"slices"
)

// A tally keeps the order of any number of values in bounded memory. It is exact up
// to its room. Then neighbours share a bin at their mean, never over 1/512 of all.
type tally struct {
	bins []bin
	rows float64
}

type bin struct{ value, rows float64 }

// sharedRoom is the bins for all of a score's classes, and leastRoom for each.
const sharedRoom, leastRoom = 1 << 18, 1 << 12

func (t *tally) add(b bin, room int) {
	if len(t.bins) >= room {
		t.merge(8 * t.rows / float64(room)) // which leaves a quarter of the room at most
	}
	t.bins, t.rows = append(t.bins, b), t.rows+b.rows
}

// merge sorts the bins, and joins those that are equal or together hold at most so many rows.
func (t *tally) merge(most float64) {
	slices.SortFunc(t.bins, func(a, b bin) int { return cmp.Compare(a.value, b.value) })
	merged := t.bins[:min(1, len(t.bins))]
	for _, b := range t.bins[len(merged):] {
		if last := &merged[len(merged)-1]; b.value == last.value || last.rows+b.rows <= most {
			last.rows += b.rows
			last.value += (b.value - last.value) * b.rows / last.rows
		} else {
			merged = append(merged, b)
		}
	}
	t.bins = merged
}

// above counts the pairs of a value of t and a lower one of other. A tie counts half.
func (t *tally) above(other *tally) (pairs float64) {
	t.merge(0)
	other.merge(0)
	rest, lower := other.bins, 0.0
	for _, b := range t.bins {
		for ; len(rest) > 0 && rest[0].value < b.value; rest = rest[1:] {
			lower += rest[0].rows
		}
		if pairs += b.rows * lower; len(rest) > 0 && rest[0].value == b.value {
			pairs += b.rows * rest[0].rows / 2
		}
	}
	return pairs
}
