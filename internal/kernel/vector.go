package kernel

// Dot returns x·y.
func Dot[F Float](x, y []F) F { return routinesOf[F]().dot(x, y[:len(x)]) }

// Axpy adds alpha·x to y.
func Axpy[F Float](alpha F, x, y []F) { routinesOf[F]().axpy(alpha, x, y[:len(x)]) }

// Multiply sets dst[i] = x[i]·y[i]. dst may be x or y.
func Multiply[F Float](dst, x, y []F) { routinesOf[F]().multiply(dst, x[:len(dst)], y[:len(dst)]) }

// Scale multiplies x by alpha.
func Scale[F Float](alpha F, x []F) { routinesOf[F]().scale(alpha, x) }

// Atan replaces each value by its arctangent, to within 3 ulp.
func Atan(x []float64) { apply(active.atan, x) }

// Exp replaces each value by its exponential, to within 2 ulp. Arguments are
// first clamped to [-708, 709], so the result is a normal number.
func Exp(x []float64) { apply(active.exp, x) }

// apply pads the tail to a whole run, so that a value's result does not
// depend on where it stands.
func apply[F Float](f func([]F), x []F) {
	size := vectorRun * 8 / sizeOf[F]()
	whole := len(x) / size * size
	f(x[:whole])
	if whole < len(x) {
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		run := take[F](&s.tile, size)
		clear(run[copy(run, x[whole:]):])
		f(run)
		copy(x[whole:], run)
	}
}
