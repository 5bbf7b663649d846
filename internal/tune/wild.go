package tune

import (
	"math"
	"slices"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
)

// wildTargets lists the rows whose targets are not tame, unless the inputs account for them.
func (tu *tuner) wildTargets(y kernel.Mat) (wild []int) {
	for k := range y.Cols {
		values := y.ColRange(k, k+1).Clone().Data
		tamed := tame(slices.Sorted(slices.Values(values)))
		var far []int
		for i, v := range values {
			if v < tamed[0] || v > tamed[len(tamed)-1] {
				far = append(far, i)
			}
		}
		if len(far) > 0 && !tu.together(far) {
			wild = append(wild, far...)
		}
	}
	slices.Sort(wild)
	if wild = slices.Compact(wild); 2*len(wild) > y.Rows {
		return nil
	}
	return wild
}

// together says whether many of some rows, which rise, have another of them as their nearest neighbour.
func (tu *tuner) together(rows []int) bool {
	probes, paired := first(rows, 64), 0
	for _, found := range nearest(tu.team, network.Space{Warp: tu.columns.standard}, tu.x, probes, 1) {
		if _, ok := slices.BinarySearch(rows, found[0].row); ok {
			paired++
		}
	}
	return 2*paired >= len(probes)
}

type neighbour struct {
	row      int
	distance float32
}

// nearest returns the k rows of x that are nearest to each of its probe rows, in order.
func nearest(t kernel.Team, space network.Space, x kernel.Mat, probes []int, k int) [][]neighbour {
	const block = 4096
	found, from := make([][]neighbour, len(probes)), space.Place(t, x.Pick(probes))
	for p := range found {
		found[p] = slices.Repeat([]neighbour{{distance: math.MaxFloat32}}, k)
	}
	distances := kernel.Make[float32](len(probes), min(block, x.Rows))
	for lo := 0; lo < x.Rows && t.Err() == nil; lo += block {
		hi := min(x.Rows, lo+block)
		kernel.NewCentres(space.Place(t, x.RowRange(lo, hi)), kernel.L2).Distances(t, distances.ColRange(0, hi-lo), from)
		for p, best := range found {
			for i, d := range distances.Row(p)[:hi-lo] {
				if d >= best[k-1].distance || lo+i == probes[p] {
					continue
				}
				at := slices.IndexFunc(best, func(n neighbour) bool { return n.distance > d })
				copy(best[at+1:], best[at:])
				best[at] = neighbour{lo + i, d}
			}
		}
	}
	return found
}
