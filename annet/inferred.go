package annet

import (
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
)

// inferredLayer returns HᵀYB for hidden layer k, as its two thin factors.
func (cfg Config) inferredLayer(t kernel.Team, h lstsq.Matrix, y kernel.Mat, k int) layer {
	m, n := h.Dims()
	l := layer{basis: kernel.New(y.Cols, n), weights: kernel.New(y.Cols, cfg.width(k, m))}
	for lo := 0; lo < m && t.Err() == nil; lo += passRows {
		hi := min(m, lo+passRows)
		t.Mul(l.basis, 1, y.RowRange(lo, hi).T(), h.Rows(t, lo, hi, 1).Values(t), 1)
	}
	for class := range y.Cols {
		cfg.randomRow(l.weights.Row(class), k, class)
	}
	return l
}
