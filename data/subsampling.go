package data

import "math"

// A Subsampling is a way to shrink each of CIFAR-10's planes from 32×32 to 8×8.
type Subsampling int

// OffsetK takes rows and columns K, K+4, …, K+28.
const (
	Offset0 Subsampling = iota
	Offset1
	Offset2
	Offset3
	// Average takes the mean of each 4×4 block.
	Average
	// Bicubic smooths with Keys's cubic, stretched fourfold and mirrored at the edges.
	Bicubic
)

const smallSide = cifarSide / cifarStep

// A filter gives the pixels that each of a line's eight values is made of.
type filter [smallSide][]tap

type tap struct {
	at     int
	weight float64
}

var filters = map[Subsampling]*filter{
	Average: newFilter(0.5, func(float64) float64 { return 1 }),
	Bicubic: newFilter(2, func(d float64) float64 {
		if d <= 1 {
			return (1.5*d-2.5)*d*d + 1
		}
		return ((2.5-0.5*d)*d-4)*d + 2
	}),
}

// newFilter samples a kernel of the distance from a block's centre, in blocks.
func newFilter(reach float64, kernel func(distance float64) float64) *filter {
	var f filter
	for i := range f {
		centre := cifarStep*(float64(i)+0.5) - 0.5
		for at := -cifarSide; at < 2*cifarSide; at++ {
			if d := math.Abs(float64(at)-centre) / cifarStep; d < reach {
				mirrored := min(max(at, -1-at), 2*cifarSide-1-at)
				f[i] = append(f[i], tap{mirrored, kernel(d) / cifarStep})
			}
		}
	}
	return &f
}

// apply fills x from the three planes, which it treats as one picture of 96 rows.
func (how Subsampling) apply(x []float64, planes []byte) {
	f := filters[how]
	if f == nil {
		planes = planes[int(how)*(cifarSide+1):]
		for i := range x {
			x[i] = intensity[planes[cifarStep*(i/smallSide*cifarSide+i%smallSide)]]
		}
		return
	}
	var narrow [3 * cifarSide][smallSide]float64
	for row := range narrow {
		for column, taps := range f {
			for _, t := range taps {
				narrow[row][column] += t.weight * intensity[planes[row*cifarSide+t.at]]
			}
		}
	}
	for i := range x {
		plane, row, column := i/(smallSide*smallSide), i/smallSide%smallSide, i%smallSide
		x[i] = 0
		for _, t := range f[row] {
			x[i] += t.weight * narrow[plane*cifarSide+t.at][column]
		}
	}
}
