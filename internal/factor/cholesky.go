// Package factor holds the dense factorisations, blocked on package kernel:
// Cholesky, streamed QR, LU, the symmetric eigenproblem and the SVD.
//
// As in kernel, results are undefined once the team's context has ended.
package factor

import (
	"math"

	"github.com/annet/annet/internal/kernel"
)

// Cholesky overwrites the upper triangle of a row-major [A B] with [R R⁻ᵀB],
// where RᵀR = A. It reports whether A was positive definite.
func Cholesky[F kernel.Float](t kernel.Team, a kernel.Matrix[F]) bool {
	n, panel := a.Rows, kernel.Panel[F]()
	// Float64 keeps to small leaves, whose digits the stored results have.
	if _, single := any(a).(kernel.Mat32); single && n <= 1300 {
		return kernel.Cholesky(t, a)
	}
	top := n
	if n > 48 {
		top = max(1, n/2/panel) * panel
		if t.Err() != nil || !Cholesky(t, a.View(0, 0, top, top)) {
			return false
		}
	} else if !choleskyLeaf(a.ColRange(0, n)) {
		return false
	}
	side := a.View(0, top, top, a.Cols-top)
	kernel.Solve(t, kernel.Lower, a.View(0, 0, top, top).T(), side)
	if top == n {
		return true
	}
	rest := a.View(top, top, n-top, a.Cols-top)
	kernel.Gram(t, rest, -1, side, 1)
	return Cholesky(t, rest)
}

func choleskyLeaf[F kernel.Float](a kernel.Matrix[F]) bool {
	for i := range a.Rows {
		row := a.Row(i)
		if row[i] <= 0 || math.IsNaN(float64(row[i])) {
			return false
		}
		kernel.Scale(F(1/math.Sqrt(float64(row[i]))), row[i:])
		for j := i + 1; j < a.Rows; j++ {
			kernel.Axpy(-row[j], row[j:], a.Data[j*a.RowStride+j:])
		}
	}
	return true
}

// Orthonormal takes rows of y, largest remainder first, until no remainder
// exceeds floor. It returns which, and a basis of their span.
func Orthonormal(t kernel.Team, y kernel.Mat, floor float64) (taken []int, rows kernel.Mat) {
	gram := kernel.New(y.Rows, y.Rows)
	t.Gram(gram, 1, y.T(), 0)
	t.Mirror(gram)
	taken, r := Pivots(gram, floor*floor)
	rows = y.Pick(taken)
	t.Solve(kernel.Lower, r.T(), rows)
	return taken, rows
}

// Pivots runs Cholesky with diagonal pivoting on a full symmetric a, for as
// long as the pivots exceed floor. It returns the rows taken, in order, and
// their triangle.
func Pivots(a kernel.Mat, floor float64) (taken []int, r kernel.Mat) {
	n := a.Rows
	rows, left := kernel.New(n, n), make([]float64, n)
	for i := range left {
		left[i] = a.At(i, i)
	}
	for k := range n {
		best := 0
		for i, v := range left {
			if v > left[best] {
				best = i
			}
		}
		if !(left[best] > floor) {
			break
		}
		row := rows.Row(k)
		copy(row, a.Row(best))
		for i := range k {
			kernel.Axpy(-rows.At(i, best), rows.Row(i), row)
		}
		kernel.Scale(1/math.Sqrt(left[best]), row)
		for i, v := range row {
			left[i] -= v * v
		}
		left[best] = math.Inf(-1)
		taken = append(taken, best)
	}
	r = kernel.New(len(taken), len(taken))
	for i := range taken {
		for j := i; j < len(taken); j++ {
			r.Set(i, j, rows.At(i, taken[j]))
		}
	}
	return taken, r
}
