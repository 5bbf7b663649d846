package ffnet

import (
	"slices"

	"github.com/annet/annet/internal/kernel"
)

// A term is the product of inputs a and b, and its row in a plan's sums.
type term struct{ a, b, row int }

// A grouping divides the samples so that its terms are constant in each group.
type grouping struct {
	terms  []term
	groups [][]int
}

const (
	leastGroup = 32  // samples, on average: fewer do not pay for a matrix product
	mostGroup  = run // larger groups are cut up, to stay in cache
)

// A category gives each sample a level.
type category struct {
	of     []int
	levels int
}

func newCategory[F kernel.Float](values []F) category {
	distinct := slices.Compact(slices.Sorted(slices.Values(values)))
	c := category{make([]int, len(values)), len(distinct)}
	for i, v := range values {
		c.of[i], _ = slices.BinarySearch(distinct, v)
	}
	return c
}

// cover shares the terms among groupings, or reports false if it cannot do so
// with as few as limit.
func cover(terms []term, inputs []category, limit int) (groupings []grouping, ok bool) {
	for terms = slices.Clone(terms); len(terms) > 0; {
		chosen := choose(terms, inputs)
		if chosen == nil || len(groupings) == limit {
			return nil, false
		}
		g := grouping{groups: groups(chosen, inputs)}
		terms = slices.DeleteFunc(terms, func(t term) bool {
			served := chosen[t.a] && chosen[t.b]
			if served {
				g.terms = append(g.terms, t)
			}
			return served
		})
		groupings = append(groupings, g)
	}
	return groupings, true
}

// choose takes the first term's inputs, and then greedily those that serve the
// most other terms, while the groups stay large. It is nil if they start small.
func choose(terms []term, inputs []category) []bool {
	chosen, room := make([]bool, len(inputs)), len(inputs[0].of)/leastGroup
	take := func(a int) {
		if !chosen[a] {
			chosen[a], room = true, room/inputs[a].levels
		}
	}
	take(terms[0].a)
	take(terms[0].b)
	if room == 0 {
		return nil
	}
	for {
		gains := make([]int, len(inputs))
		for _, t := range terms {
			lacking, other := t.a, t.b
			if chosen[t.a] {
				lacking, other = t.b, t.a
			}
			if !chosen[lacking] && (chosen[other] || other == lacking) && inputs[lacking].levels <= room {
				gains[lacking]++
			}
		}
		most := slices.Max(gains)
		if most == 0 {
			return chosen
		}
		take(slices.Index(gains, most))
	}
}

// groups divides the samples by their levels in the chosen inputs.
func groups(chosen []bool, inputs []category) (all [][]int) {
	samples := len(inputs[0].of)
	cells := make([][]int, samples/leastGroup)
	for i := range samples {
		cell := 0
		for a, input := range inputs {
			if chosen[a] {
				cell = cell*input.levels + input.of[i]
			}
		}
		cells[cell] = append(cells[cell], i)
	}
	for _, cell := range cells {
		all = slices.AppendSeq(all, slices.Chunk(cell, mostGroup))
	}
	return all
}
