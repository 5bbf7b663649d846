package kernel

import "gonum.org/v1/gonum/floats"

// Dot returns x·y.
func Dot(x, y []float64) float64 { return active.dot(x, y[:len(x)]) }

// Axpy adds alpha·x to y.
func Axpy(alpha float64, x, y []float64) { active.axpy(alpha, x, y[:len(x)]) }

// Multiply sets dst[i] = x[i]·y[i]. dst may be x or y.
func Multiply(dst, x, y []float64) { active.multiply(dst, x[:len(dst)], y[:len(dst)]) }

// Scale multiplies x by alpha.
func Scale(alpha float64, x []float64) { floats.Scale(alpha, x) }

// Atan replaces each value by its arctangent, to within 3 ulp.
func Atan(x []float64) { apply(active.atan, x) }

// Exp replaces each value by its exponential, to within 2 ulp. Arguments are
// first clamped to [-708, 709], so the result is a normal number.
func Exp(x []float64) { apply(active.exp, x) }

// apply pads the tail to a whole run, so that a value's result does not
// depend on where it stands.
func apply(f func([]float64), x []float64) {
	whole := len(x) / vectorRun * vectorRun
	f(x[:whole])
	if whole < len(x) {
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		run := s.tile.get(vectorRun)
		clear(run[copy(run, x[whole:]):])
		f(run)
		copy(x[whole:], run)
	}
}
