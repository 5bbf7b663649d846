package tune

import (
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
)

// The limits of the search. A lower ridge would be lost in a float32.
const (
	leastRidge, mostRidge = 1e-4, 100
	leastGain, mostGain   = 0.1, 300
)

// With fewer rows than this, leaving one out says nothing.
const fewestRows = 10

// search chooses a setting on a pilot, which is small enough to try everything on, and refines it on more rows.
func (tu *tuner) search(outputs int, progress func(float64)) trial {
	const pilotRows = 1000
	m, most := len(tu.rows), tu.mostUnits(len(tu.rows), tu.x.Cols, outputs)
	pilot := tu.stageOf(min(pilotRows, most), outputs)
	ranks := setting{scaling{"ranked columns", network.Space{Warp: tu.columns.ranks}}, kernel.L2, 1, 0.01}
	if m < fewestRows {
		return pilot.try(ranks)[0]
	}
	found := pilot.orGaussian(pilot.refine(pilot.orDecorrelated(pilot.chooseScaling(ranks), 2)))
	progress(0.05)
	if n := min(max(2*pilotRows, m/10), 4*pilotRows, most); m > cheapRows && n > pilotRows {
		second := tu.stageOf(n, outputs)
		if found = second.try(found.setting)[0]; m > mostRows { // the last fit then dwarfs a full search
			found = second.orGaussian(second.refine(second.orDecorrelated(found, 1)))
		} else {
			found = second.refine(found)
		}
	}
	progress(0.15)
	return found
}

func (s stage) chooseScaling(start setting) trial {
	smooth, fine := start, start
	smooth.ridge, fine.gain, fine.ridge = 1, 16, 0.1
	middle := start
	middle.ridge = 0.1
	ranks := best(s.try(start, middle, smooth, fine)...)

	ranges := ranks.setting
	ranges.scaling = scaling{"columns scaled by range", network.Space{Warp: s.columns.ranges}}
	return best(ranks, s.try(ranges)[0])
}

// orDecorrelated mixes the columns, if that wins by so many standard errors.
func (s stage) orDecorrelated(found trial, errors float64) trial {
	const most = 512 // the eigenproblem is cubic in the columns
	if d := s.x.Cols; found.Mix.Rows == 0 && 1 < d && d <= min(most, len(s.rows)/4) {
		mixed := found.setting
		if mixed.scaling = found.decorrelated(s.team, s.x.Pick(first(s.rows, 4000))); mixed.norm == kernel.L1 {
			mixed.norm = kernel.L2
		}
		smoother := mixed
		smoother.ridge *= 3
		if next := best(s.try(mixed, smoother)...); next.losses.beats(found.losses, errors) {
			return next
		}
	}
	return found
}

// refine tries stretching the columns and the other Laplace unit, and then looks for the best gain and ridge.
func (s stage) refine(from trial) trial {
	var settings []setting
	if weighted, ok := s.weighByRelevance(from.setting); ok {
		from.scaling, from.losses = weighted, nil
		settings = append(settings, from.setting)
	}
	if from.norm != kernel.SquaredL2 {
		settings = append(settings, setting{from.scaling, kernel.L1 + kernel.L2 - from.norm, from.gain, from.ridge})
	}
	return s.descend(best(append(s.try(settings...), from)...))
}

// orGaussian returns Gaussian units if they are clearly better, as they are for a smooth function with little noise.
func (s stage) orGaussian(laplace trial) trial {
	if laplace.norm == kernel.SquaredL2 {
		return laplace
	}
	wide := setting{laplace.scaling, kernel.SquaredL2, 0.7, min(max(laplace.ridge, 1e-3), 1)}
	narrow := wide
	narrow.gain *= 4
	gaussian := best(s.try(wide, narrow)...)
	if laplace.losses.beats(gaussian.losses, 2) && (s.Classes || laplace.ridge > 0.01) {
		return laplace
	}
	if gaussian = s.descend(gaussian); gaussian.losses.beats(laplace.losses, 1) {
		return gaussian
	}
	return laplace
}

// descend steps along the ridge, then the gain, then the ridge again, for as long as the loss falls.
// At a low gain only the ratio of the two matters, so the ridge moves with the gain.
func (s stage) descend(from trial) trial {
	type step struct{ gain, ridge float64 }
	const leastSaving = 0.002
	walk := func(by step) (moved bool) {
		for steps := []step{by, {1 / by.gain, 1 / by.ridge}}; ; moved = true {
			var settings []setting
			for _, by := range steps {
				next := from.setting
				next.gain, next.ridge = next.gain*by.gain, min(max(next.ridge*by.ridge, leastRidge), mostRidge)
				if leastGain <= next.gain && next.gain <= mostGain && (next.gain != from.gain || next.ridge != from.ridge) {
					settings = append(settings, next)
				}
			}
			next := best(append(s.try(settings...), from)...)
			if !(next.losses.mean() < (1-leastSaving)*from.losses.mean()) {
				return moved
			}
			steps, from = []step{{next.gain / from.gain, next.ridge / from.ridge}}, next
		}
	}
	if walk(step{1, 3}); walk(step{2, 2}) {
		walk(step{1, 3})
	}
	return from
}
