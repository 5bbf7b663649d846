package data

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// Unscaled returns a benchmark's inputs as the whole numbers of its files:
// pixels from 0 to 255, say, and Nursery's levels from 1. Any other set has not
// been scaled, and is returned as it is.
func (s *Set) Unscaled() *Set {
	t, uci := tables[s.Name]
	if !uci && s.Name != "mnist" && s.Name != "cifar10" || s.X.IsEmpty() {
		return s
	}
	raw := *s
	raw.X = mat.DenseCopyOf(s.X)
	for i := range s.Labels {
		row := raw.X.RawRowView(i)
		for j, v := range row {
			largest := math.MaxUint8
			if t.levels != nil {
				largest = len(t.levels[j])
			} else if uci {
				largest = t.largest
			}
			row[j] = math.Round(v * float64(largest))
		}
	}
	return &raw
}
