package annet

import (
	"github.com/annet/annet/internal/kernel"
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
	progress  func(done float64)
}

// A trial is a fitted network, and how it does on probes that it has not seen.
type trial struct {
	shape
	ridge        float64
	net          *Network
	losses, half losses // with all its units, and with half of them
}

// try fits a shape at its best ridge, searching from the one given.
func (s stage) try(sh shape, from float64) trial {
	const least, most, step = 1e-13, 1e4, 10
	hidden := sh.network(s.team, s.units, s.seed)
	system := ridge.New(s.team, activations{hidden, s.x}, s.y, activations{hidden, s.px}, s.py, s.progress)
	at := func(r float64, _ trial) trial {
		solution, ok := system.Solve(r)
		if !ok {
			return trial{shape: sh, ridge: r}
		}
		net := *hidden
		net.output = solution.Weights
		return trial{sh, r, &net, s.criterion.losses(solution.LeftOut, s.py), s.criterion.losses(solution.LeftOutAtHalf, s.py)}
	}
	first := at(min(max(from, least), most), trial{})
	for first.net == nil && first.ridge < most {
		first = at(first.ridge*step, first)
	}
	return descend(first, first.ridge, least, most, step, at)
}

// regain searches for the best gain, from a trial's own.
func (s stage) regain(from trial, step float64) trial {
	const least, most = 1. / 256, 1 << 14
	return descend(from, from.gain, least, most, step, func(gain float64, last trial) trial {
		last.gain = gain
		return s.try(last.shape, last.ridge)
	})
}

// descend multiplies a setting by step for as long as the loss falls, and if
// it does not fall at all, divides it.
func descend(best trial, value, least, most, step float64, try func(value float64, last trial) trial) trial {
	// Going down, both gain and ridge level off, so a step must gain a little.
	for _, way := range []struct{ factor, bar float64 }{{step, 1}, {1 / step, 0.998}} {
		moved := false
		for v := value * way.factor; least <= v && v <= most; v *= way.factor {
			next := try(v, best)
			if !(next.losses.mean() < way.bar*best.losses.mean()) {
				break
			}
			best, moved = next, true
		}
		if moved {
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
