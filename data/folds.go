package data

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// StratifiedFolds returns the held-out rows, ascending, of each fold of a
// repeated k-fold cross-validation: fold f of trial t is at t*k + f.
//
// Within a trial every row is held out once, and the folds' sizes differ by at
// most one, both in all and class by class. A trial does not depend on how many
// others are asked for. The result is nil unless 2 ≤ k ≤ len(labels) and
// trials ≥ 1.
func StratifiedFolds(labels []int, k, trials int, seed uint64) [][]int {
	if k < 2 || k > len(labels) || trials < 1 {
		return nil
	}
	rng := newRand(seed, foldStream)
	folds := make([][]int, k*trials)
	foldOf := make([]int, len(labels))
	for trial := range slices.Chunk(folds, k) {
		// Shuffle, group by class, and deal the rows out like cards.
		rank := rng.Perm(len(labels))
		deck := make([]int, len(labels))
		for row, at := range rank {
			deck[at] = row
		}
		slices.SortFunc(deck, func(a, b int) int {
			return cmp.Or(cmp.Compare(labels[a], labels[b]), rank[a]-rank[b])
		})
		for i, row := range deck {
			foldOf[row] = i % k
		}
		for row, f := range foldOf {
			trial[f] = append(trial[f], row)
		}
	}
	return folds
}

// One seed drives a whole run, so each use of it draws from its own stream.
const (
	foldStream uint64 = 0xda7a<<48 + iota
	sincStream
	spiralStream
)

func newRand(seed, stream uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, stream))
}
