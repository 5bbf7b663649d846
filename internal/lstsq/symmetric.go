package lstsq

import (
	"cmp"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

const (
	// DenseLimit is the order up to which a symmetric matrix is simply decomposed.
	DenseLimit = 800
	// storeLimit is the order up to which it is stored, not made afresh on each pass.
	storeLimit = 6000
	// remainder is how much of H a low-rank route may leave out, as a fraction of τ.
	remainder = 0.03
	// rootTolerance is the same for Root, against σ₁. Its square is below rounding.
	rootTolerance = 3e-9
)

// SolveSymmetric is Solve for a symmetric h, which may be indefinite.
func (s Solver) SolveSymmetric(h Outer, y kernel.Mat) (Solution, error) {
	t := s.Team
	m, _ := h.Dims()
	if err := s.Budget.Check(SymmetricNeed(m, y.Cols)); err != nil {
		return Solution{}, err
	}
	if m > DenseLimit {
		s, h = s.store(h)
		r, err := s.compress([]Outer{h}, goal{tolerance: remainder * s.relativeTau(m), share: largestShare})
		if err != nil {
			return Solution{}, err
		}
		if r != nil {
			return s.solveIn(r.Basis, r.Cores[0], y, "low rank"), t.Err()
		}
	}
	return s.SolveDense(h, y)
}

// SolveDense is SolveSymmetric for an h that is known not to be of low rank.
func (s Solver) SolveDense(h Outer, y kernel.Mat) (Solution, error) {
	t := s.Team
	m, _ := h.Dims()
	if err := s.Budget.Check(float64(m) * float64(m)); err != nil {
		return Solution{}, err
	}
	if m > DenseLimit {
		if solution, ok := s.fullRank(h, y); ok || t.Err() != nil {
			return solution, t.Err()
		}
		if m > cmp.Or(s.exactLimit, exactLimit) {
			return s.Solve(h, y)
		}
	}
	return s.solveEigen(h.symmetric(t), y, m, "eigenvalues"), t.Err()
}

// SymmetricNeed is how many float64s SolveSymmetric or Root needs at first.
// The rank is not known in advance: as it grows they check the budget again.
func SymmetricNeed(m, q int) float64 {
	rows := float64(m)
	switch {
	case m <= exactLimit:
		return 5*rows*rows + 4*rows*float64(q)
	case m <= storeLimit:
		return 2*rows*rows + rows*float64(6*blockSize+4*q)
	}
	return rows * float64(12*blockSize+4*q)
}

// RootSize is how many float64s to allow, in advance, for what Root returns.
func RootSize(m int) float64 {
	if m > storeLimit {
		return 2 * blockSize * float64(m)
	}
	return float64(m) * float64(m)
}

// relativeTau is τ/σ₁ for an m×m matrix, at its smallest.
func (s Solver) relativeTau(m int) float64 { return s.tau(1, m) / 2 }

// store keeps a symmetric h in memory if it is small, and charges the budget.
func (s Solver) store(h Outer) (Solver, Outer) {
	m, _ := h.Dims()
	if m > storeLimit || h.stored {
		return s, h
	}
	s.Budget = s.Budget.Reserve(float64(m) * float64(m))
	return s, Stored(h.symmetric(s.Team))
}

// solveIn solves for H = QᵀTQ, and destroys T.
func (s Solver) solveIn(q, core, y kernel.Mat, route string) Solution {
	t := s.Team
	solution := s.solveEigen(core, t.Times(q, y), q.Cols, route)
	solution.X = t.Times(q.T(), solution.X)
	return solution
}

// solveEigen solves by the eigenvalues of a, which it destroys. size sets the cut-off.
func (s Solver) solveEigen(a, y kernel.Mat, size int, route string) Solution {
	eigen := factor.NewEigen(s.Team, a)
	solution := s.invert(eigen, eigen.Values, y, size)
	solution.Route = route
	return solution
}

// fullRank solves by LU, if inverse iteration finds nothing as small as τ.
func (s Solver) fullRank(h Outer, y kernel.Mat) (Solution, bool) {
	t := s.Team
	m, _ := h.Dims()
	a := h.symmetric(t)
	tau := s.tau(factor.Norm(t, a), m)
	lu, ok := factor.NewLU(t, a)
	if !ok {
		return Solution{}, false
	}
	// Along an eigenvector below τ, τ·H⁻¹ shrinks nothing, and each normal
	// vector would keep a mean square of 1 or more.
	v := kernel.Random(m, probeCount, 3)
	for range 40 {
		lu.Solve(t, v)
		v.Scale(tau)
		switch size := v.SumSquares(); {
		case size < 0.01*probeCount:
			x := y.Clone()
			lu.Solve(t, x)
			return Solution{X: x, CutOff: tau, Rank: m, Route: "LU"}, true
		case !(size < float64(m)*probeCount):
			return Solution{}, false
		}
	}
	return Solution{}, false
}

// Root returns a Z with Z·Zᵀ = h·hᵀ to within rounding, for a symmetric h. If h
// is of low rank, Z = h·basisᵀ is narrow. If not, Z is h and basis is empty.
func (s Solver) Root(h Outer) (z, basis kernel.Mat, err error) {
	m, _ := h.Dims()
	if err := s.Budget.Check(SymmetricNeed(m, 0)); err != nil {
		return z, basis, err
	}
	if m > DenseLimit {
		s, h = s.store(h)
		r, err := s.compress([]Outer{h}, goal{tolerance: rootTolerance, images: true, share: 0.15})
		if err != nil {
			return z, basis, err
		}
		if r != nil {
			return r.Images[0].T().Clone(), r.Basis.Clone(), nil
		}
	}
	if h.stored {
		return h.A, basis, s.Team.Err()
	}
	if err := s.Budget.Check(float64(m) * float64(m)); err != nil {
		return z, basis, err
	}
	return h.symmetric(s.Team), basis, s.Team.Err()
}
