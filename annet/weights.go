package annet

import (
	"math"
	"math/rand/v2"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
)

// passRows is how many rows of a layer, or of a random matrix, exist at a time.
const passRows = 768

// randomWeights returns HᵀR for hidden layer k.
func (cfg Config) randomWeights(t kernel.Team, h lstsq.Matrix, k int) kernel.Mat {
	m, n := h.Dims()
	width := cfg.width(k, m)
	w, space := kernel.New(n, width), kernel.New(min(m, passRows), width)
	for lo := 0; lo < m && t.Err() == nil; lo += passRows {
		hi := min(m, lo+passRows)
		r := space.RowRange(0, hi-lo)
		t.Worth(400*float64(len(r.Data))).Chunks(r.Rows, 16, func(first, last int) {
			for i := first; i < last; i++ {
				cfg.randomRow(r.Row(i), k, lo+i)
			}
		})
		t.Mul(w, 1, h.Rows(t, lo, hi, 1).Values(t).T(), r, 1)
	}
	return w
}

// randomRow fills row i of layer k's R. Each row has a generator of its own, so
// rows can be made in any order, on any thread.
func (cfg Config) randomRow(row []float64, k, i int) {
	mixer := rand.NewPCG(cfg.Seed, uint64(k)<<48|uint64(i))
	rng := rand.New(rand.NewPCG(mixer.Uint64(), mixer.Uint64()))
	if cfg.Random == Uniform {
		for j := range row {
			row[j] = rng.Float64()
		}
		return
	}
	for j := range row {
		row[j] = rng.NormFloat64()
	}
}

// condensedWeights returns Cᵀ for hidden layer k, where each row of C is the
// sum of a group of H's rows.
func (cfg Config) condensedWeights(t kernel.Team, h lstsq.Matrix, k int) kernel.Mat {
	m, n := h.Dims()
	width := cfg.width(k, m)
	size := m / width
	groupStep, memberStep := size, 1
	if cfg.Condensing == ByStride {
		groupStep, memberStep = 1, width
	}
	w := kernel.New(n, width)
	t.Chunks(width, 48, func(lo, hi int) {
		t, sums := t.Solo(), kernel.New(hi-lo, n)
		for member := range size {
			first := lo*groupStep + member*memberStep
			sums.Add(1, h.Rows(t, first, first+(hi-lo-1)*groupStep+1, groupStep).Values(t))
		}
		w.ColRange(lo, hi).Copy(sums.T())
	})
	return w
}

// streamedNorm returns ‖H‖₂ from HᵀH.
func streamedNorm(t kernel.Team, h lstsq.Matrix) float64 {
	m, n := h.Dims()
	if m <= n {
		return factor.Norm(t, h.Rows(t, 0, m, 1).Values(t))
	}
	gram := kernel.New(n, n)
	for lo := 0; lo < m && t.Err() == nil; lo += passRows {
		t.Gram(gram, 1, h.Rows(t, lo, min(m, lo+passRows), 1).Values(t), 1)
	}
	t.Mirror(gram)
	return math.Sqrt(factor.Norm(t, gram))
}
