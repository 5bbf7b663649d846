package ffnet

import (
	"math"

	"github.com/annet/annet/internal/kernel"
)

// Units names an activation function.
type Units int

// The paper uses Tanh on the UCI sets and Atan on XOR.
const (
	Tanh Units = iota
	Atan
)

// apply replaces net inputs by outputs.
func (u Units) apply(x []float64) {
	if u == Atan {
		kernel.Atan(x)
		return
	}
	kernel.Scale(2, x)
	kernel.Exp(x)
	for i, e := range x {
		x[i] = 1 - 2/(e+1)
	}
}

// slopes sets dst to the derivatives of units that have these outputs.
func (u Units) slopes(dst, outputs []float64) {
	dst = dst[:len(outputs)]
	if u == Atan {
		for i, a := range outputs {
			cos := math.Cos(a)
			dst[i] = cos * cos
		}
		return
	}
	for i, a := range outputs {
		dst[i] = 1 - a*a
	}
}
