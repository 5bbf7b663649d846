package network

import (
	"math"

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
			last, level := math.NaN(), 0.0
			for i := lo; i < min(x.Rows, lo+blockRows); i++ {
				if v := x.At(i, j); v != last { // a category's column is mostly zeros
					last, level = v, interpolate(v, knots, levels)
				}
				z.Data[i*x.Cols+j] = level
			}
		}
	}
	return z
}

// interpolate has no branch that depends on v: on real columns, half would be mispredicted.
func interpolate(v float64, knots, levels []float64) float64 {
	k := 0
	for n := len(knots) - 1; n > 1; n -= n / 2 {
		k += (n / 2) & int(int64(math.Float64bits(knots[k+n/2]-v))>>63)
	}
	const tiny = 1e-200 // for knots that coincide
	return levels[k] + min(max((v-knots[k])/(knots[k+1]-knots[k]+tiny), 0), 1)*(levels[k+1]-levels[k])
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
