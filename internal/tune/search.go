package tune

import (
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
)

// A tuner holds the training rows, and one shuffle of them from which every stage draws.
type tuner struct {
	stage  // on all the rows, and with no units or probes yet
	order  []int
	spread spread
	first  []int // see originals
}

// Fit runs the search, and returns the best network.
func (o Options) Fit(t kernel.Team, x, y kernel.Mat, progress func(float64)) (*network.Net, Tuning, error) {
	sizes := o.schedule(x.Rows, x.Cols, y.Cols)
	tu := tuner{
		stage{team: t, seed: o.Seed, criterion: newCriterion(y), x: x, y: y, progress: func(float64) {}},
		rand.New(rand.NewPCG(o.Seed, 0)).Perm(x.Rows), spread(network.NewSpread(x)), originals(x, y),
	}
	// Unmasking flatters a network of too low a gain if it has far fewer units
	// than the last will, so on a large table it waits for the last stage.
	masked := tu.criterion.classes && y.Cols > 2
	tu.unmask = masked && sizes.pilot.rows == x.Rows
	pilot := tu.stageOf(sizes.pilot)
	plain := tu.chooseUnits(pilot)
	best := tu.weighByRelevance(sizes.pilot, pilot, decorrelate(pilot, plain), plain)
	nearlyLinear := tu.nearlyLinear(pilot, best)
	progress(0.1)

	narrow := tu.stageOf(sizes.narrow)
	if sizes.narrow != sizes.pilot {
		best = narrow.bestGain(narrow.try(best.shape, ridgeAtSize(best.ridge, sizes.pilot, sizes.narrow)), 1.5)
		progress(0.3)
	}
	last, size := narrow, sizes.narrow
	if o.Width > 0 || narrow.wantsWidth(best) {
		size = sizes.wide
	}
	size.rows = x.Rows
	if size != sizes.narrow {
		last = tu.stageOf(size)
		last.units = tu.drawByError(best.net, size)
		// More units can each afford to see less.
		best.gain *= math.Cbrt(float64(size.width) / float64(sizes.narrow.width))
	}
	if last.unmask = masked; masked != tu.unmask || size != sizes.narrow {
		last.progress = func(done float64) { progress(0.3 + 0.55*done) }
		best = last.try(best.shape, ridgeAtSize(best.ridge, sizes.narrow, size))
	}
	if nearlyLinear.net != nil && size != sizes.pilot {
		nearlyLinear = last.try(nearlyLinear.shape, nearlyLinear.ridge)
	}
	if nearlyLinear.net != nil && !best.losses.beats(nearlyLinear.losses, 2) {
		best = nearlyLinear
	}
	if t.Err() != nil {
		return nil, Tuning{}, t.Err()
	} else if best.net == nil {
		return nil, Tuning{}, errors.New("no ridge gave a solution")
	}
	progress(1)
	return best.net, Tuning{best.scaling, best.scaler.Square, best.gain, best.net.Output.Rows - 1, best.ridge}, nil
}

// stageOf returns a stage on the first rows of the shuffle. Units come from the
// start of those and probes from the end, so that few rows are both.
func (tu tuner) stageOf(n size) stage {
	s, rows := tu.stage, tu.order[:n.rows]
	if n.rows < tu.x.Rows {
		s.x, s.y = tu.x.Pick(rows), tu.y.Pick(rows)
	}
	s.units = tu.x.Pick(takeCyclically(rows, n.width))
	s.px, s.py = tu.x.Pick(rows[n.rows-n.probes:]), tu.y.Pick(rows[n.rows-n.probes:])
	s.copies = countCopies(tu.first, rows, n.probes)
	return s
}

// ridgeAtSize returns the ridge that smooths as much at another size.
func ridgeAtSize(ridge float64, from, to size) float64 {
	return ridge * float64(to.width) / float64(from.width) * float64(from.rows) / float64(to.rows)
}

// chooseUnits chooses the scaling, then the kind of unit and its gain.
func (tu tuner) chooseUnits(pilot stage) trial {
	radial := trial{ridge: 1e-3}
	for _, sh := range append(tu.spread.shapes(), tu.spread.robustShapes(pilot.x)...) {
		sh.scaler.Square = true
		radial = better(radial, pilot.try(sh, radial.ridge))
	}
	sh := radial.shape
	sh.scaler.Square = false
	planar := pilot.bestGain(pilot.try(sh, radial.ridge), 2)

	// A fine pattern, such as a spiral, looks like noise at every low gain, and gives no slope to follow.
	sh = radial.shape
	for _, sh.gain = range []float64{16, 256} {
		radial = better(radial, pilot.try(sh, 1e-3))
	}
	return better(planar, pilot.bestGain(radial, 2))
}

// nearlyLinear returns a regression that is all but linear, if it is about as good as
// best, and otherwise no network. Only it carries a trend on past the training rows.
func (tu tuner) nearlyLinear(pilot stage, best trial) trial {
	if tu.criterion.classes {
		return trial{}
	}
	sh := tu.spread.shapes()[0]
	sh.gain = leastGain
	if t := pilot.try(sh, 1e-3); !best.losses.beats(t.losses, 2) && t.losses.mean() < 1.1*best.losses.mean() {
		return t
	}
	return trial{}
}

// decorrelate evens out the principal directions of the inputs, if that helps.
func decorrelate(pilot stage, plain trial) trial {
	const most = 1024 // the eigenproblem is cubic in the columns
	if d := pilot.x.Cols; d < 2 || d > most || d > pilot.x.Rows {
		return plain
	}
	next := pilot.try(plain.decorrelated(pilot.team, pilot.x), plain.ridge)
	if plain.losses.beats(next.losses, 5) { // no gain would make that up
		return plain
	}
	if next = pilot.bestGain(next, 2); next.losses.beats(plain.losses, 1) {
		return next
	}
	return plain
}

// weighByRelevance stretches each input by how much the outputs depend on it, if that
// helps. That uses the targets, so it is learnt on one half of the pilot's rows,
// and judged on the other.
func (tu tuner) weighByRelevance(n size, pilot stage, best, plain trial) trial {
	const fewest, rounds = 40, 4
	if n.rows < fewest || tu.x.Cols == 1 || plain.net == nil {
		return best
	}
	half := tu.stageOf(size{n.rows / 2, min(n.width, n.rows/2), n.rows / 2})
	unseen := func(t trial) losses { return t.losses[max(0, len(t.losses)-n.rows/2):] }

	learnt := half.try(plain.shape, plain.ridge)
	if learnt.net == nil {
		return best
	}
	start := learnt.net
	for range rounds {
		gains := slopes(tu.team, learnt.net, half.x, tu.criterion.weigh, tu.seed)
		floats.Mul(gains, learnt.scaler.Gain)
		sh := plain.spread.shape(plain.scaling+" weighted by relevance", gains)
		sh.scaler.Square, sh.gain = plain.scaler.Square, learnt.gain
		next := half.try(sh, learnt.ridge)
		if !next.losses.beats(learnt.losses, 1) {
			break
		}
		learnt = next
	}
	if learnt.net == start {
		return best
	}
	if weighted := pilot.bestGain(pilot.try(learnt.shape, learnt.ridge), 2); unseen(weighted).beats(unseen(best), 2) {
		return weighted
	}
	return best
}
