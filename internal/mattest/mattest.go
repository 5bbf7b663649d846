// Package mattest builds the matrices and oracles that the numerical tests share.
package mattest

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/kernel"
)

// EachLevel runs test once on every instruction set that the machine has.
func EachLevel(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	use := func(name string) {
		if err := kernel.Use(name); err != nil {
			t.Fatal(err)
		}
	}
	defer use(kernel.Level())
	for _, name := range kernel.Levels() {
		use(name)
		t.Run(name, test)
	}
}

// Rand returns a seeded generator.
func Rand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// Normal returns a row-major matrix of standard normal values.
func Normal(rng *rand.Rand, rows, cols int) kernel.Mat {
	return kernel.Random(rows, cols, rng.Uint64())
}

// Padded returns normal values in either layout, inside a frame of NaN that
// spoils any result which reads it, and a check that nothing wrote to it.
func Padded(rng *rand.Rand, rows, cols int) (m kernel.Mat, intact func() bool) {
	return PaddedIn[float64](rng, rows, cols)
}

// PaddedIn is Padded in either precision.
func PaddedIn[F kernel.Float](rng *rand.Rand, rows, cols int) (m kernel.Matrix[F], intact func() bool) {
	frame := kernel.Make[F](rows+2, cols+3)
	if rng.IntN(2) == 0 {
		frame = kernel.Make[F](cols+3, rows+2).T()
	}
	frame.Scale(F(math.NaN()))
	m = frame.View(1, 1, rows, cols)
	m.Copy(kernel.Convert[F](Normal(rng, rows, cols)))
	return m, func() bool {
		poisoned := 0
		for _, v := range frame.Data {
			if math.IsNaN(float64(v)) {
				poisoned++
			}
		}
		return poisoned == len(frame.Data)-rows*cols
	}
}

// Times multiplies with gonum.
func Times(factors ...kernel.Mat) kernel.Mat {
	product := factors[0].Dense()
	for _, f := range factors[1:] {
		var next mat.Dense
		next.Mul(product, f.Dense())
		product = &next
	}
	return kernel.FromDense(product)
}

// Distance is ‖got − want‖ / ‖want‖ in the Frobenius norm, and infinite if
// either holds a NaN.
func Distance(got, want kernel.Mat) float64 {
	diff := got.Clone()
	diff.Add(-1, want.Clone())
	d := math.Sqrt(diff.SumSquares() / max(want.SumSquares(), math.SmallestNonzeroFloat64))
	if math.IsNaN(d) {
		return math.Inf(1)
	}
	return d
}

// Orthonormal returns random orthonormal columns.
func Orthonormal(rng *rand.Rand, rows, cols int) kernel.Mat {
	q := Normal(rng, cols, rows)
	for i := range cols {
		for range 2 {
			for j := range i {
				kernel.Axpy(-kernel.Dot(q.Row(i), q.Row(j)), q.Row(j), q.Row(i))
			}
		}
		kernel.Scale(1/math.Sqrt(kernel.Dot(q.Row(i), q.Row(i))), q.Row(i))
	}
	return q.T()
}

// Compose returns U·diag(values)·Vᵀ.
func Compose(u kernel.Mat, values []float64, v kernel.Mat) kernel.Mat {
	scaled := v.T().Clone()
	for i, s := range values {
		kernel.Scale(s, scaled.Row(i))
	}
	return Times(u, scaled)
}

// Pinv returns pinv(h)·y by gonum's SVD with MATLAB's cut-off, and the rank.
func Pinv(h, y kernel.Mat) (x kernel.Mat, rank int) {
	var svd mat.SVD
	if !svd.Factorize(h.Dense(), mat.SVDThin) {
		panic("mattest: the SVD did not converge")
	}
	var u, v mat.Dense
	svd.UTo(&u)
	svd.VTo(&v)
	values := svd.Values(nil)
	tau := float64(max(h.Rows, h.Cols)) * (math.Nextafter(values[0], math.Inf(1)) - values[0])
	c := Times(kernel.FromDense(&u).T(), y)
	for i, s := range values {
		if s > tau {
			kernel.Scale(1/s, c.Row(i))
			rank++
		} else {
			clear(c.Row(i))
		}
	}
	return Times(kernel.FromDense(&v), c), rank
}
