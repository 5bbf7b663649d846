package annet

import (
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/network"
)

// inferredLayer returns HᵀRₖ for hidden layer k, where R₁ = Y·N₁, Rₖ = Rₖ₋₁·Nₖ
// and each Nₖ is random. So Rₖ = Y·Bₖ, and the layer is kept as YᵀH and Bₖ.
func (cfg Config) inferredLayer(t kernel.Team, h lstsq.Matrix, y kernel.Mat, k int) network.Layer {
	m, n := h.Dims()
	sums, b := kernel.New(y.Cols, n), kernel.Identity(y.Cols, 1)
	for lo := 0; lo < m && t.Err() == nil; lo += passRows {
		hi := min(m, lo+passRows)
		t.Mul(sums, 1, y.RowRange(lo, hi).T(), h.Rows(t, lo, hi, 1).Values(t), 1)
	}
	for j := range k + 1 {
		b = cfg.timesRandom(t, b, j, cfg.width(j, m))
		if b.SumSquares() > 1e200 { // hundreds of layers would overflow, and every unit is saturated long before
			b.Scale(1e-10)
		}
	}
	return network.Layer{Basis: sums, Weights: b}
}

// timesRandom returns b·Nₖ, for an Nₖ of the given width that is never whole in memory.
func (cfg Config) timesRandom(t kernel.Team, b kernel.Mat, k, width int) kernel.Mat {
	product, random := kernel.New(b.Rows, width), make([]float64, width)
	for i := 0; i < b.Cols && t.Err() == nil; i++ {
		cfg.randomRow(random, k, i)
		for class := range b.Rows {
			kernel.Axpy(b.At(class, i), random, product.Row(class))
		}
	}
	return product
}
