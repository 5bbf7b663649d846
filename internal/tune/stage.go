package tune

import (
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
	"github.com/annet/annet/internal/ridge"
)

// A stage fits tuned networks of one width to the same rows.
type stage struct {
	team      kernel.Team
	seed      uint64
	criterion criterion
	x, y      kernel.Mat
	units     kernel.Mat // the rows of x that become units
	px, py    kernel.Mat // the probes
	copies    []float64  // of each probe among the rows; nil if no row is a copy
	unmask    bool
	progress  func(done float64)
}

// A trial is a fitted network, and how it does on probes that it has not seen.
type trial struct {
	shape
	ridge  float64
	net    *network.Net
	losses losses
	half   kernel.Mat // the predictions behind them, had it half the units
}

// try fits a shape at its best ridge, searching from the one given.
func (s stage) try(sh shape, from float64) trial {
	ridges := lineSearch{least: 1e-12, most: 1e4, step: 10, leastSaving: 0.002}
	hidden := sh.hiddenLayer(s.team, s.units, s.seed)
	system := ridge.New(s.team, hidden.LastLayer(s.x), s.y, hidden.LastLayer(s.px), s.py, s.progress)
	system.Copies = s.copies
	at := func(r float64, _ trial) trial {
		solution, ok := system.Solve(r)
		if !ok {
			return trial{shape: sh, ridge: r}
		}
		net := *hidden
		net.Output = solution.Weights
		l := s.criterion.losses(solution.LeftOut, s.py)
		if s.unmask {
			var then *affine
			if then, l = unmask(s.team, solution.LeftOut, s.py, l); then != nil {
				net.Output = s.team.Times(net.Output, then.matrix)
				kernel.Axpy(1, then.shift, net.Output.Row(0))
			}
		}
		return trial{sh, r, &net, l, solution.LeftOutAtHalf}
	}
	first := at(min(max(from, ridges.least), ridges.most), trial{})
	for first.net == nil && first.ridge < ridges.most {
		first = at(first.ridge*ridges.step, first)
	}
	return ridges.minimise(first, first.ridge, at)
}

// wantsWidth says whether the second half of a trial's units did it clear good.
func (s stage) wantsWidth(t trial) bool {
	return t.net != nil && t.losses.beats(s.criterion.losses(t.half, s.py), 1)
}

// leastGain leaves planar units all but linear.
const leastGain = 1. / 256

// bestGain searches for the best gain, from a trial's own.
func (s stage) bestGain(from trial, step float64) trial {
	gains := lineSearch{least: leastGain, most: 1 << 14, step: step, leastSaving: 0.02}
	return gains.minimise(from, from.gain, func(gain float64, last trial) trial {
		last.gain = gain
		return s.try(last.shape, last.ridge)
	})
}

// A lineSearch looks for the best value of a setting, from least to most, in steps of a constant ratio.
type lineSearch struct {
	least, most, step float64
	// leastSaving is the share of the loss that a step down must save: the loss levels off that way.
	leastSaving float64
}

// minimise multiplies a setting by the step for as long as the loss falls, and
// if it rises at once, divides it.
func (l lineSearch) minimise(best trial, value float64, try func(value float64, last trial) trial) trial {
	for _, way := range []struct{ factor, bar float64 }{{l.step, 1}, {1 / l.step, 1 - l.leastSaving}} {
		settled := false
		for v := value * way.factor; l.least <= v && v <= l.most; v *= way.factor {
			next := try(v, best)
			change := next.losses.mean() / best.losses.mean()
			if !(change < way.bar) {
				// Near its least the loss is convex: a step down saves less than a step up costs.
				settled = settled || change < 1+l.leastSaving
				break
			}
			best, settled = next, true
		}
		if settled {
			break
		}
	}
	return best
}

// better returns the trial with the lower loss, a on a tie.
func better(a, b trial) trial {
	if b.losses.mean() < a.losses.mean() || a.net == nil {
		return b
	}
	return a
}
