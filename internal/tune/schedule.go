package tune

import (
	"math"

	"github.com/annet/annet/internal/ridge"
)

// A size is that of one stage of tuning. Its probes are the rows scored by leave-one-out.
type size struct{ rows, width, probes int }

// A schedule has the pilot, which is small enough to try everything on; the
// narrow stage, which settles the gain; and the wide one, on all the rows.
type schedule struct{ pilot, narrow, wide size }

// schedule sizes the stages from the table's shape and the memory allowed.
func (o Options) schedule(rows, inputs, outputs int) schedule {
	if o.Width > 0 {
		return newSchedule(rows, o.Width)
	}
	// The Gram matrix takes rows·width² flops. Past a budget of those the
	// width falls again, to a floor, so that time grows no faster than the rows.
	const budget, floor = 3e12, 2000
	m := float64(rows)
	s := newSchedule(rows, int(min(m, 32*math.Sqrt(m), max(floor, math.Sqrt(budget/m)))))
	for s.wide.width > 100 && o.Budget.Check(s.need(inputs, outputs)) != nil {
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
