package tune

import (
	"slices"

	"github.com/annet/annet/internal/sample"
)

// mostProbes is how many left-out rows are enough to judge by.
const mostProbes = 3000

type split struct{ train, test []int }

// folds are splits whose test rows, in order, are the probes.
type folds struct {
	splits []split
	probes []int
	// independent says that rows may be left out one by one. The probes are then the first of the rows.
	independent bool
}

// newFolds tests later rows on earlier ones if there are times, and otherwise keeps each group together.
func newFolds(rows, groups []int, times []float64) folds {
	const k = 4
	var f folds
	add := func(trains, tests func(row int) bool, most int) {
		var s split
		for _, i := range rows {
			if tests(i) {
				s.test = append(s.test, i)
			} else if trains(i) {
				s.train = append(s.train, i)
			}
		}
		if s.test = first(s.test, most); len(s.train) > 0 && len(s.test) > 0 {
			f.splits, f.probes = append(f.splits, s), append(f.probes, s.test...)
		}
	}
	if times != nil {
		sorted := slices.Sorted(slices.Values(sample.Pick(times, rows)))
		for part := k; part < 2*k; part++ { // of the later half
			from, to := sorted[part*len(rows)/(2*k)], sorted[min((part+1)*len(rows)/(2*k), len(rows)-1)]
			add(func(i int) bool { return times[i] < from },
				func(i int) bool { return times[i] >= from && (times[i] < to || part == 2*k-1) }, mostProbes/k)
		}
	}
	if groups != nil && f.splits == nil {
		fold := map[int]int{}
		for _, i := range rows {
			if _, dealt := fold[groups[i]]; !dealt {
				fold[groups[i]] = len(fold) % k
			}
		}
		for part := range k {
			add(func(int) bool { return true }, func(i int) bool { return fold[groups[i]] == part }, mostProbes/k)
		}
	}
	switch {
	case f.splits != nil:
		return f
	case len(rows) >= mostProbes:
		n := min(mostProbes, len(rows)/2)
		return folds{[]split{{rows[n:], rows[:n]}}, rows[:n], true}
	}
	return folds{parts(rows, k), rows, true}
}

// parts cuts the rows into k sets of test rows.
func parts(rows []int, k int) (splits []split) {
	n := len(rows)
	k = min(k, n)
	for part := range k {
		lo, hi := part*n/k, (part+1)*n/k
		splits = append(splits, split{slices.Concat(rows[:lo], rows[hi:]), rows[lo:hi]})
	}
	return splits
}
