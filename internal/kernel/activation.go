package kernel

import (
	"math"
	"slices"
)

// Tanh replaces each value by its hyperbolic tangent, to within 6 ulp.
func Tanh(x []float64) {
	const piece = 16 * vectorRun
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	for x := range slices.Chunk(x, piece) {
		e := take[float64](&s.tile, len(x))
		for i, v := range x {
			e[i] = 2 * v
		}
		Exp(e)
		for i, v := range x {
			if z := v * v; z < 0.16 {
				// e−1 would cancel. This convergent of Lambert's fraction is off by under 1e-17 here.
				x[i] = v * (135135 + z*(17325+z*(378+z))) / (135135 + z*(62370+z*(3150+28*z)))
			} else {
				x[i] = (e[i] - 1) / (e[i] + 1)
			}
		}
	}
}

// Rectify replaces each negative value by 0.
func Rectify(x []float64) {
	for i, v := range x {
		x[i] = (v + math.Abs(v)) / 2 // exact, and with no branch to mispredict
	}
}
