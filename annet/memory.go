package annet

import (
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/memory"
)

// Memory returns the bytes that a fit needs on so many rows, inputs and outputs
// (or classes), the data included; 0 if cfg is not valid for them.
//
// For Tuned it is the most: the fit may stop at a narrower network.
// For full ANnet(b) on more than 6000 rows it is the need at the
// start. The rest depends on the numerical rank, and the fit checks the limit
// again before each large allocation.
func (cfg Config) Memory(rows, inputs, outputs int) uint64 {
	if min(rows, inputs, outputs) < 1 || cfg.check(rows) != nil {
		return 0
	}
	return memory.Bytes(cfg.need(rows, inputs, outputs))
}

// need is Memory in float64s.
func (cfg Config) need(rows, inputs, outputs int) float64 {
	if cfg.Variant == Tuned {
		return cfg.tuning().Need(rows, inputs, outputs)
	}
	m, n := float64(rows), inputs+1
	total := m * float64(inputs+outputs)
	if cfg.symmetric() {
		return total + 2*m*float64(n) + 2*float64(cfg.layers()-2)*lstsq.RootSize(rows) + lstsq.SymmetricNeed(rows, outputs)
	}
	building, passing := 0.0, 0.0 // the most that making weights, and a block of rows, take
	for k := range cfg.layers() - 1 {
		width := cfg.width(k, rows)
		total += float64(n) * float64(width)
		passing += min(m, lstsq.BlockRows) * float64(n)
		switch cfg.Variant {
		case Theorem1:
			building = max(building, m*m+lstsq.Need(rows, n, rows))
		case A:
			building = max(building, min(m, passRows)*float64(width))
		}
		if d := cfg.divisor(k); d == InputNorm || d == LayerNorm {
			building = max(building, float64(n)*min(m, float64(n)))
		}
		n = width
	}
	return total + passing + max(building, lstsq.Need(rows, n, outputs))
}
