package network

import (
	"slices"

	"github.com/annet/annet/internal/kernel"
)

// A Warp maps each input along a broken line, which is level beyond its ends.
// Row j of Knots, which never falls, and of Levels are the corners for input j.
type Warp struct{ Knots, Levels kernel.Mat }

// Apply returns the rows of x, warped.
func (w Warp) Apply(x kernel.Mat) kernel.Mat {
	z := kernel.New(x.Rows, x.Cols)
	for lo := 0; lo < x.Rows; lo += blockRows {
		for j := range x.Cols {
			knots, levels := w.Knots.Row(j), w.Levels.Row(j)
			for i := lo; i < min(x.Rows, lo+blockRows); i++ {
				z.Data[i*x.Cols+j] = interpolate(x.At(i, j), knots, levels)
			}
		}
	}
	return z
}

func interpolate(v float64, knots, levels []float64) float64 {
	last := len(knots) - 1
	if v <= knots[0] {
		return levels[0]
	} else if v >= knots[last] {
		return levels[last]
	}
	k, _ := slices.BinarySearch(knots, v)
	return levels[k-1] + (v-knots[k-1])/(knots[k]-knots[k-1])*(levels[k]-levels[k-1])
}

// A Space is where the tuned network measures distances: the warped inputs, times Mix unless that is empty.
type Space struct {
	Warp
	Mix kernel.Mat
}

// Place returns the position of each row of x.
func (s Space) Place(t kernel.Team, x kernel.Mat) kernel.Mat32 {
	places := kernel.Make[float32](x.Rows, x.Cols)
	t.Worth(float64(len(places.Data))*float64(500+2*s.Mix.Rows)).Chunks(x.Rows, blockRows, func(lo, hi int) {
		z := s.Apply(x.RowRange(lo, hi))
		if s.Mix.Rows > 0 {
			z = t.Solo().Times(z, s.Mix)
		}
		for i, v := range z.Data {
			places.Data[lo*x.Cols+i] = float32(v)
		}
	})
	return places
}
