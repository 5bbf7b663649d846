package tune

import (
	"math"
	"slices"

	"github.com/annet/annet/internal/kernel"
)

// originals maps each row to the first that it is a copy of, or is nil if copies are few.
// A probe whose copy stays behind is not left out, and rewards learning by heart. Rows
// that agree by chance, as in a table of a few categories, are not copies: new rows will too.
func originals(x, y kernel.Mat) []int {
	first, seen := make([]int, x.Rows), map[uint64]int{}
	var distinct []int
	for i := range first {
		var key uint64
		for _, v := range x.Row(i) {
			key = (key ^ key>>29 ^ math.Float64bits(v)) * 0x9e3779b97f4a7c15
		}
		first[i] = i
		if j, ok := seen[key]; !ok {
			seen[key], distinct = i, append(distinct, i)
		} else if slices.Equal(x.Row(i), x.Row(j)) && slices.Equal(y.Row(i), y.Row(j)) {
			first[i] = j
		}
	}
	const fewest = 40 // so few distinct rows, or ones that recur so often, are the levels of a design
	if len(distinct) < fewest || x.Rows > 5*len(distinct) || 10*len(distinct) > 9*x.Rows {
		return nil
	}
	// How many rows would match each, were the columns independent.
	n, matches := float64(len(distinct)), slices.Repeat([]float64{float64(x.Rows)}, x.Rows)
	for j := range x.Cols {
		counts := map[float64]float64{}
		for _, i := range distinct {
			counts[x.At(i, j)]++
		}
		for _, i := range distinct {
			matches[i] *= counts[x.At(i, j)] / n
		}
	}
	copies := 0
	for i, j := range first {
		if matches[j] > 0.05 {
			first[i] = i
		} else if j != i {
			copies++
		}
	}
	// Inputs that recur with other targets are fresh observations, and then so are the rest.
	if 10*copies < 9*(x.Rows-len(distinct)) {
		return nil
	}
	return first
}

// countCopies returns how often each probe, the last of rows, occurs in rows.
func countCopies(first, rows []int, probes int) []float64 {
	if first == nil {
		return nil
	}
	counts, copies := make([]float64, len(first)), make([]float64, probes)
	for _, i := range rows {
		counts[first[i]]++
	}
	for k, i := range rows[len(rows)-probes:] {
		copies[k] = counts[first[i]]
	}
	return copies
}
