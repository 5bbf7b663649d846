package ffnet

import (
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/sample"
)

// A span is the range of one column: middle ± radius.
type span struct {
	column         int
	middle, radius float64
}

func spans(x kernel.Mat) []span {
	all := make([]span, x.Cols)
	for j := range all {
		lo, hi := x.At(0, j), x.At(0, j)
		for i := range x.Rows {
			lo, hi = min(lo, x.At(i, j)), max(hi, x.At(i, j))
		}
		all[j] = span{j, (lo + hi) / 2, (hi - lo) / 2}
	}
	return all
}

func (s span) constant() bool { return s.radius == 0 }

// scaled maps each span of x to [−1, 1]. The result has a column for each row
// of x, and ends in a row of ones.
func scaled(x kernel.Mat, inputs []span) kernel.Mat {
	z := withOnes(len(inputs), x.Rows)
	for j, s := range inputs {
		for i := range x.Rows {
			// New rows may lie so far outside a narrow span as to overflow.
			z.Set(j, i, max(-sample.Largest, min(sample.Largest, (x.At(i, s.column)-s.middle)/s.radius)))
		}
	}
	return z
}

// withOnes returns so many rows of zeros, and then a row of ones for the bias.
func withOnes(rows, cols int) kernel.Mat {
	m := kernel.New(rows+1, cols)
	for i := range cols {
		m.Set(rows, i, 1)
	}
	return m
}
