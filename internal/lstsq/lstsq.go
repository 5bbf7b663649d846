// Package lstsq computes pinv(H)·Y by the cheapest route that is safe.
//
// pinv is MATLAB's: it drops the singular values up to τ = max(m, n)·ulp(σ₁).
// The matrices of interest have spectra that run down through τ, so the
// cut-off is part of the answer, and neither a ridge nor the plain normal
// equations will do. Each fast route checks its own work from the numbers and
// hands over to a safer one if it cannot vouch for it; docs/solver.md has the
// mathematics.
package lstsq

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/memory"
)

// A Solver holds what a solve may use. Team and Budget must be set.
type Solver struct {
	Team   kernel.Team
	Budget memory.Budget
	// CutOff multiplies τ; 0 means 1.
	CutOff float64
	// Progress, if set, is told roughly what fraction is done.
	Progress func(done float64)

	// In tests, these replace the constants of the same names.
	exactLimit int
	cheapFlops float64
}

// A Solution is pinv(H)·Y and how it was found.
type Solution struct {
	X      kernel.Mat
	CutOff float64 // τ
	Rank   int     // singular values above τ
	// RankEstimated says that the dropped values were counted with random probes.
	RankEstimated bool
	Route         string
	// Blur is 0 if the cut was sharp. Otherwise singular values within about
	// this fraction of τ were kept in part.
	Blur float64
}

const (
	// exactLimit is the largest order for which an SVD is affordable.
	exactLimit = 2500
	// directLimit is the size up to which H goes straight to the SVD.
	directLimit = 256
	// negligible is the norm below which H counts as zero: τ² would underflow.
	negligible = 1e-100
)

// Solve returns pinv(h)·y. Both must be finite and not empty, y row-major.
// It fails only if the context ends or the budget is too small.
func (s Solver) Solve(h Matrix, y kernel.Mat) (Solution, error) {
	m, n := h.Dims()
	if err := s.Budget.Check(Need(m, n, y.Cols)); err != nil {
		return Solution{}, err
	}
	var solution Solution
	switch {
	case max(m, n) <= directLimit:
		a := kernel.New(m, n)
		h.Rows(s.Team, 0, m, 1).Fill(s.Team, a)
		svd := factor.NewSVD(s.Team, a)
		solution = s.invert(svd, svd.Values, y, max(m, n))
		solution.Route = "SVD"
	case m < n:
		solution = s.wide(h, y)
	default:
		solution = s.tall(h, y, m)
	}
	return solution, s.Team.Err()
}

// Need is how many float64s Solve allocates for an m×n matrix and q targets.
func Need(m, n, q int) float64 {
	rows, cols, targets := float64(m), float64(n), float64(q)
	if m < n {
		return (3*rows+4*min(rows, blockSize))*cols + rows*rows + cols*targets + Need(m, m, q)
	}
	cut := min(targets, filterWidth) * float64(maxDegree(n)) * cols
	if n <= exactLimit {
		cut = 7 * cols * cols // the SVD's copy of R and its rotations
	}
	return factor.TriangleSize(n, q) + min(rows, BlockRows)*(cols+targets) + min(rows, directLimit)*targets + cut + 5*cols*targets
}

// wide solves in an orthonormal basis of h's rows, where the minimum-norm
// solution lies and where the problem is tall.
func (s Solver) wide(h Matrix, y kernel.Mat) Solution {
	t := s.Team
	m, n := h.Dims()
	a := h.Rows(t, 0, m, 1).Values(t)
	q := newBasis(t, n)
	for lo := 0; lo < m; lo += blockSize {
		q.extend(a.RowRange(lo, min(m, lo+blockSize)).Clone(), 0)
	}
	if q.Rows == 0 {
		return Solution{X: kernel.New(n, y.Cols), Route: "zero"}
	}
	solution := s.tall(Stored(t.Times(a, q.T())), y, n)
	solution.X, solution.Route = t.Times(q.T(), solution.X), "row basis, "+solution.Route
	return solution
}

// tau is the cut-off for a matrix of that norm and larger dimension.
func (s Solver) tau(norm float64, size int) float64 {
	norm = max(norm, negligible)
	tau := float64(size) * (math.Nextafter(norm, math.Inf(1)) - norm)
	if s.CutOff > 0 {
		tau *= s.CutOff
	}
	return tau
}

// A spectrum can apply a function of its singular values or eigenvalues.
type spectrum interface {
	Apply(g func(value float64) float64, y kernel.Mat) kernel.Mat
}

// invert applies the reciprocals of the values that exceed τ in magnitude.
func (s Solver) invert(f spectrum, values []float64, y kernel.Mat, size int) Solution {
	solution := Solution{CutOff: s.tau(floats.Norm(values, math.Inf(1)), size)}
	solution.X = f.Apply(func(value float64) float64 {
		if math.Abs(value) <= solution.CutOff {
			return 0
		}
		solution.Rank++
		return 1 / value
	}, y)
	return solution
}

func (s Solver) report(done float64) {
	if s.Progress != nil {
		s.Progress(done)
	}
}
