package crossval

import (
	"cmp"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/annet/annet/internal/sample"
)

// Grouped returns the held-out rows, ascending, of each fold of a repeated k-fold
// cross-validation that never parts two rows with the same group number. Fold f of
// trial t is at t*k + f. Classes are spread as evenly as whole groups allow.
func Grouped(labels, groups []int, k, trials int, seed uint64) ([][]int, error) {
	if len(groups) != len(labels) {
		return nil, fmt.Errorf("%d rows have %d group numbers", len(labels), len(groups))
	}
	groups, names := sample.Code(groups)
	if k > len(names) {
		return nil, fmt.Errorf("cannot split %d groups into %d folds", len(names), k)
	}
	labels, classes := sample.Code(labels)
	members, sizes := make([][]int, len(names)), make([]float64, len(classes))
	for row, g := range groups {
		members[g] = append(members[g], row)
		sizes[labels[row]]++
	}
	const stream = 0x67726f7570 // apart from the seed's other uses
	rng, folds := rand.New(rand.NewPCG(seed, stream)), make([][]int, k*trials)
	for trial := range slices.Chunk(folds, k) {
		// Large groups go first, so that small ones can even things out. A strict order would make all trials alike.
		rng.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		slices.SortStableFunc(members, func(a, b []int) int { return bits.Len(uint(len(b))) - bits.Len(uint(len(a))) })
		held := make([]float64, k*len(classes)) // each fold's rows of each class
		for _, rows := range members {
			// The group joins the fold with the least share of its classes, or else with the fewest rows.
			best, least := 0, 0.0
			for f := range trial {
				share := 0.0
				for _, row := range rows {
					share += held[labels[row]*k+f] / sizes[labels[row]]
				}
				if f == 0 || cmp.Or(cmp.Compare(share, least), len(trial[f])-len(trial[best])) < 0 {
					best, least = f, share
				}
			}
			trial[best] = append(trial[best], rows...)
			for _, row := range rows {
				held[labels[row]*k+best]++
			}
		}
		for _, test := range trial {
			slices.Sort(test)
		}
	}
	return folds, nil
}

// Forward cuts the rows into k+1 periods of nearly equal size, never parting rows of one
// time. Each period but the first is a fold, which trains on the periods before it.
// If there are groups, it leaves out the earlier rows of those that it tests.
func Forward(times []float64, groups []int, k int) ([]Split, error) {
	order := sample.Others(len(times), nil)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(times[a], times[b]) })
	var changes []int // places in order
	for i := 1; i < len(order); i++ {
		if times[order[i]] > times[order[i-1]] {
			changes = append(changes, i)
		}
	}
	if k > len(changes) {
		return nil, fmt.Errorf("%d folds in order of time need %d different times, and the rows have %d", k, k+1, len(changes)+1)
	}
	splits, end := make([]Split, k), len(order)
	for f := k - 1; f >= 0; f-- {
		at, _ := slices.BinarySearch(changes, end-end/(f+2))
		at = max(f, min(at, len(changes)-1)) // each earlier fold needs a change too
		start := changes[at]
		test := slices.Sorted(slices.Values(order[start:end]))
		train := func() []int { return strangers(slices.Sorted(slices.Values(order[:start])), test, groups) }
		if splits[f] = (Split{f, test, train, len(train())}); splits[f].Size == 0 {
			return nil, fmt.Errorf("fold %d has nothing to train on, since it tests every group that came before it: split by group or by time, not both", f+1)
		}
		changes, end = changes[:at], start
	}
	return splits, nil
}

// strangers drops the rows that share a group with one of test.
func strangers(rows, test, groups []int) []int {
	if groups == nil {
		return rows
	}
	tested := map[int]bool{}
	for _, row := range test {
		tested[groups[row]] = true
	}
	return slices.DeleteFunc(rows, func(row int) bool { return tested[groups[row]] })
}
