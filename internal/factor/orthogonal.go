package factor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
)

// Eps is the gap from 1 to the next float64.
const Eps = 0x1p-52

// An Orthogonal matrix Q is kept as the reflections and rotations that make it
// up. Applying those to a few columns costs n² each; forming Q would cost n³.
type Orthogonal struct {
	team    kernel.Team
	mirrors []mirror
	sweeps  []sweep
}

// A mirror is I − tau·v·vᵀ, acting on the last len(v) coordinates.
type mirror struct {
	v   []float64
	tau float64
}

// A sweep rotates coordinates (first, first+1), (first+1, first+2), …
type sweep struct {
	first int
	turns []turn
}

type turn struct{ c, s float64 }

// To returns Qᵀx.
func (q Orthogonal) To(x kernel.Mat) kernel.Mat { return q.byColumns(x, q.to) }

// From returns Q·y.
func (q Orthogonal) From(y kernel.Mat) kernel.Mat { return q.byColumns(y, q.from) }

func (q Orthogonal) byColumns(x kernel.Mat, transform func(kernel.Mat) kernel.Mat) kernel.Mat {
	result := kernel.New(x.Rows, x.Cols)
	q.team.Chunks(x.Cols, 32, func(lo, hi int) { result.ColRange(lo, hi).Copy(transform(x.ColRange(lo, hi))) })
	return result
}

func (q Orthogonal) to(x kernel.Mat) kernel.Mat {
	xt := x.T().Clone()
	for _, m := range q.mirrors {
		m.reflect(xt)
	}
	y := xt.T().Clone()
	for _, s := range q.sweeps {
		for i, r := range s.turns {
			rotate(y, s.first+i, r.c, r.s)
		}
	}
	return y
}

func (q Orthogonal) from(y kernel.Mat) kernel.Mat {
	y = y.Clone()
	for _, s := range slices.Backward(q.sweeps) {
		for i, r := range slices.Backward(s.turns) {
			rotate(y, s.first+i, r.c, -r.s)
		}
	}
	xt := y.T().Clone()
	for _, m := range slices.Backward(q.mirrors) {
		m.reflect(xt)
	}
	return xt.T()
}

func (m mirror) reflect(xt kernel.Mat) {
	for i := range xt.Rows {
		x := xt.Row(i)[xt.Cols-len(m.v):]
		kernel.Axpy(-m.tau*kernel.Dot(m.v, x), m.v, x)
	}
}

func rotate(y kernel.Mat, i int, c, s float64) {
	a := y.Data[i*y.Cols:][:y.Cols]
	b := y.Data[(i+1)*y.Cols:][:len(a)]
	for j := range a {
		a[j], b[j] = c*a[j]+s*b[j], c*b[j]-s*a[j]
	}
}

// addMirror overwrites x with the mirror that takes it to [beta;0].
func (q *Orthogonal) addMirror(x []float64) (beta, tau float64) {
	beta, tau = householder(x[0], x[1:])
	x[0] = 1
	q.mirrors = append(q.mirrors, mirror{x, tau})
	return beta, tau
}

// addSweep makes room for the rotations of coordinates lo to hi.
func (q *Orthogonal) addSweep(lo, hi int) []turn {
	turns := make([]turn, hi-lo)
	q.sweeps = append(q.sweeps, sweep{lo, turns})
	return turns
}

// givens finds the rotation that takes (f, g) to (r, 0).
func givens(f, g float64) (c, s, r float64) {
	r = math.Sqrt(f*f + g*g)
	if r < 1e-140 {
		if r = math.Hypot(f, g); r == 0 {
			return 1, 0, 0
		}
	}
	return f / r, g / r, r
}

// normalise scales a by a power of two that brings its largest entry near 1,
// so that squares neither overflow nor vanish, and returns the way back.
func normalise(a kernel.Mat) float64 {
	largest := 0.0
	a.Lines(func(line []float64) { largest = max(largest, floats.Norm(line, math.Inf(1))) })
	_, exponent := math.Frexp(largest)
	exponent = max(exponent, -1000)
	a.Scale(math.Ldexp(1, -exponent))
	return math.Ldexp(1, exponent)
}

// deflate calls step on the last unreduced block [lo, hi] of a matrix with
// diagonal d and off-diagonal e, until every e is negligible.
func deflate(t kernel.Team, d, e []float64, step func(lo, hi int, tiny float64)) {
	tiny := Eps / 4 * max(floats.Norm(d, math.Inf(1)), floats.Norm(e, math.Inf(1)))
	for hi, tries := len(d)-1, 0; hi > 0 && t.Err() == nil; {
		// A few steps are the rule. If rounding ever stalls them, give way slowly.
		slack := math.Ldexp(1, tries/30)
		lo := hi
		for lo > 0 && math.Abs(e[lo-1]) > slack*max(tiny, Eps*(math.Abs(d[lo-1])+math.Abs(d[lo]))) {
			lo--
		}
		if lo > 0 {
			e[lo-1] = 0
		}
		if lo == hi {
			hi, tries = hi-1, 0
		} else {
			step(lo, hi, tiny)
			tries++
		}
	}
}
