package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
)

// drawByError draws rows to be units, each with a chance that grows with net's error on it.
func (tu tuner) drawByError(net *network.Net, n size) kernel.Mat {
	if net == nil || n.probes == n.rows {
		return tu.x.Pick(takeCyclically(tu.order, n.width))
	}
	const block = 1 << 15
	errs := make([]float64, 0, n.rows)
	for lo := 0; lo < n.rows; lo += block {
		hi := min(lo+block, n.rows)
		for _, l := range tu.criterion.losses(net.Apply(tu.team, tu.x.RowRange(lo, hi)), tu.y.RowRange(lo, hi)) {
			errs = append(errs, math.Sqrt(l))
		}
	}
	mean := stat.Mean(errs, nil)
	for _, i := range tu.order[n.rows-n.probes:] {
		errs[i] = mean // a probe's target must not shape the network that it scores
	}
	// The earliest of exponential clocks are a weighted sample without replacement.
	rng, clocks, rows := rand.New(rand.NewPCG(tu.seed, 2)), errs, make([]int, n.rows)
	for i, e := range errs {
		clocks[i] = rng.ExpFloat64() / (e + mean/20)
	}
	floats.Argsort(clocks, rows)
	return tu.x.Pick(takeCyclically(rows, n.width))
}

// takeCyclically returns the first n rows, going round again if they run out.
func takeCyclically(rows []int, n int) []int { return slices.Repeat(rows, (n-1)/len(rows)+1)[:n] }
