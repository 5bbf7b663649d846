package lstsq

import (
	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

// ShareSolves returns a Range for SolveWithout on principal submatrices, with
// at least so many rows, of any blend of hs. It is nil if they are not of low rank.
func (s Solver) ShareSolves(hs []Outer, rows int) (*Range, error) {
	m, _ := hs[0].Dims()
	shrinkage := float64(rows) / float64(m) // of σ₁
	return s.compress(hs, goal{tolerance: remainder * s.relativeTau(rows) * shrinkage, share: largestShare})
}

// ShareRoots is the same for RootWithout.
func (s Solver) ShareRoots(hs []Outer) (*Range, error) {
	return s.compress(hs, goal{tolerance: rootTolerance, images: true, share: 0.08})
}

// without returns the columns of q that are left out, and the R that makes the
// rest orthonormal again: RᵀR = I − out·outᵀ. It fails if some direction of
// the basis lives almost wholly in the columns left out.
func without(t kernel.Team, q kernel.Mat, omit []int) (out, r kernel.Mat, ok bool) {
	out, r = q.PickCols(omit), kernel.Identity(q.Rows, 1)
	t.Gram(r, -1, out.T(), 1)
	ok = factor.Cholesky(t, r)
	for i := range r.Rows {
		ok = ok && r.At(i, i) > 1e-6
	}
	return out, r, ok
}

// SolveWithout solves for H = QᵀTQ less some rows and the same columns, in work
// that hardly depends on the size of H. y and the solution keep all their rows,
// with zeros in the omitted ones. It destroys T, and reports false if the
// submatrix needs a solve of its own.
func (s Solver) SolveWithout(q, core kernel.Mat, omit []int, y kernel.Mat) (Solution, bool) {
	t, k := s.Team, q.Rows
	_, r, ok := without(t, q, omit)
	if !ok {
		return Solution{}, false
	}
	// The upper triangle of R·T·Rᵀ, a band at a time to skip R's zeros.
	half := kernel.New(k, k)
	for lo := 0; lo < k; lo += blockSize {
		n := min(blockSize, k-lo)
		t.Mul(half.View(lo, lo, n, k-lo), 1, r.View(lo, lo, n, k-lo), core.View(lo, lo, k-lo, k-lo), 0)
	}
	for lo := 0; lo < k; lo += blockSize {
		n := min(blockSize, k-lo)
		t.Mul(core.View(0, lo, lo+n, n), 1, half.View(0, lo, lo+n, k-lo), r.View(lo, lo, n, k-lo).T(), 0)
	}

	c := t.Times(q, y)
	t.Solve(kernel.Lower, r.T(), c)
	solution := s.solveEigen(core, c, q.Cols-len(omit), "shared low rank")
	t.Solve(kernel.Upper, r, solution.X)
	solution.X = t.Times(q.T(), solution.X)
	for _, i := range omit {
		clear(solution.X.Row(i))
	}
	return solution, true
}

// RootWithout is Root for a symmetric h less some columns; Z keeps every row.
// It destroys image = Q·h, and reports false as SolveWithout does.
func (s Solver) RootWithout(h Outer, q, image kernel.Mat, omit []int) (z kernel.Mat, ok bool) {
	t := s.Team
	out, r, ok := without(t, q, omit)
	if !ok {
		return z, false
	}
	z = Times(t, Outer{A: h.A, B: h.B.T().Clone().Pick(omit).T(), F: h.F}, out.T())
	z.Scale(-1)
	z.Add(1, image.T().Clone())
	t.Solve(kernel.Lower, r.T(), z.T())
	return z, true
}
