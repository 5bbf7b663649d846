package annet

import (
	"fmt"
	"math"

	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/ridge"
)

// Tuning is what a [Tuned] network chose, on its training rows alone.
// docs/tuned.md defines each choice.
type Tuning struct {
	// Scaling names the change of units for the inputs, for people to read.
	Scaling string
	// Radial says that a unit responds to the distance from its training row,
	// and not to the inner product with it.
	Radial bool
	Gain   float64
	// Width counts the hidden units, but for a constant one that carries the output's bias.
	Width int
	// Ridge is relative to the mean diagonal of HᵀH, with H centred.
	Ridge float64
}

// String says in one line what was chosen.
func (t Tuning) String() string {
	kind := "planar"
	if t.Radial {
		kind = "radial"
	}
	return fmt.Sprintf("%s, %d %s units, gain %.3g, ridge %.2g", t.Scaling, t.Width, kind, t.Gain, t.Ridge)
}

// A size is that of one stage of tuning. Its probes are the rows scored by leave-one-out.
type size struct{ rows, width, probes int }

// A schedule has the pilot, which is small enough to try everything on; the
// narrow stage, which settles the gain; and the wide one, on all the rows.
type schedule struct{ pilot, narrow, wide size }

// schedule sizes the stages from the table's shape and the memory allowed.
func (cfg Config) schedule(rows, inputs, outputs int) schedule {
	if len(cfg.Hidden) > 0 {
		return newSchedule(rows, cfg.Hidden[0])
	}
	// The Gram matrix takes rows·width² flops. Past a budget of those the
	// width falls again, to a floor, so that time grows no faster than the rows.
	const budget, floor = 3e12, 2000
	m := float64(rows)
	s := newSchedule(rows, int(min(m, 32*math.Sqrt(m), max(floor, math.Sqrt(budget/m)))))
	for limit := memory.NewBudget(cfg.MaxMemory); s.wide.width > 100 && limit.Check(s.need(inputs, outputs)) != nil; {
		s = newSchedule(rows, s.wide.width*3/4)
	}
	return s
}

func newSchedule(rows, width int) schedule {
	probes := min(rows, max(2000, min(rows/10, 4000)))
	pilot := size{rows: min(rows, max(2000, min(rows/10, 6000))), probes: probes}
	pilot.width = min(width, max(336, pilot.rows/6))
	narrow := size{width: max(pilot.width, min(800, width/2), width/4), probes: probes}
	narrow.rows = min(rows, max(20_000, 12*narrow.width))
	return schedule{pilot, narrow, size{rows, width, probes}}
}

// need is in float64s, the data included.
func (s schedule) need(inputs, outputs int) float64 {
	d, q, w := float64(inputs+2), float64(outputs), s.wide
	copied := 3 * (s.pilot.rows + w.probes)
	if s.narrow.rows < w.rows {
		copied += s.narrow.rows
	}
	data := float64(w.rows)*(d+q+1) + float64(copied)*(d+q)
	weights := 3 * d * float64(w.width)
	return data + weights + ridge.Need(w.rows, min(w.width, math.MaxInt32)+1, outputs, w.probes)
}
