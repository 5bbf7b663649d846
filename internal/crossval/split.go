package crossval

import (
	"fmt"
	"slices"

	"github.com/annet/annet/internal/sample"
)

// A Split says which rows a fold is tested on, and which it trains on.
type Split struct {
	Number int // its place among all the folds, from 0
	Test   []int
	// Train lists the training rows, ascending. Keeping every fold's list would take rows × folds of memory.
	Train func() []int
	Size  int // of that list
}

// Splits checks lists of held-out rows, out of so many, and makes a Split of each.
func Splits(rows int, tests [][]int) ([]Split, error) {
	if len(tests) == 0 {
		return nil, sample.Misshapen("tests", "has no folds")
	}
	splits, heldBy := make([]Split, len(tests)), make([]int, rows)
	for i, test := range tests {
		name := fmt.Sprintf("tests[%d]", i)
		for _, row := range test {
			if row < 0 || row >= rows {
				return nil, sample.Misshapen(name, "lists row %d, but x has %d rows", row, rows)
			}
			if heldBy[row] == i+1 {
				return nil, sample.Misshapen(name, "lists row %d twice", row)
			}
			heldBy[row] = i + 1
		}
		if len(test) == 0 || len(test) == rows {
			return nil, sample.Misshapen(name, "holds out %d of %d rows", len(test), rows)
		}
		splits[i] = Split{i, test, func() []int { return sample.Others(rows, test) }, rows - len(test)}
	}
	return splits, nil
}

// Fewest returns the size of the smallest training set.
func Fewest(splits []Split) int {
	return slices.MinFunc(splits, func(a, b Split) int { return a.Size - b.Size }).Size
}
