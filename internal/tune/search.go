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
	found := pilot.refine(pilot.chooseScaling(ranks))
	progress(0.05)
	if n := min(max(2*pilotRows, m/6), 5*pilotRows, most); m > 3*pilotRows/2 && n > pilotRows {
		second := tu.stageOf(n, outputs)
		found = second.refine(second.try(found.setting)[0])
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
	found := best(ranks, s.try(ranges)[0])
	const most = 512 // the eigenproblem is cubic in the columns
	if d := s.x.Cols; 1 < d && d <= min(most, len(s.rows)/4) {
		mixed := found.setting
		mixed.scaling = found.decorrelated(s.team, s.x.Pick(first(s.rows, 4000)))
		if next := s.try(mixed)[0]; next.losses.beats(found.losses, 2) {
			return next
		}
	}
	return found
}

// refine tries stretching the columns and each kind of unit, and then looks for the best gain and ridge.
func (s stage) refine(from trial) trial {
	var settings []setting
	scalings := []scaling{from.scaling}
	if weighted, ok := s.weighByRelevance(from.setting); ok {
		scalings, from.losses = []scaling{weighted}, nil
	}
	for _, norm := range []kernel.Norm{kernel.L2, kernel.L1, kernel.SquaredL2} {
		if norm != from.norm || from.losses == nil {
			settings = append(settings, setting{scalings[0], norm, from.gain, from.ridge})
		}
	}
	return s.descend(best(append(s.try(settings...), from)...))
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
