package lstsq

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

const (
	sampleSize  = 96  // rows drawn at a time
	sampleLimit = 600 // on the size of the basis; beyond it passes are cheaper
	// sampledRemainder limits the Frobenius norm of the remainder, as a fraction of τ.
	sampledRemainder = 0.03
)

// SolveSampled is SolveSymmetric for an h of very low rank whose elements are
// dear. It never makes all of them: it builds the basis from some rows of h and
// the core from a submatrix, then checks the whole diagonal and fresh rows.
// If that fails it calls SolveSymmetric.
func (s Solver) SolveSampled(h Outer, y kernel.Mat) (Solution, error) {
	m, _ := h.Dims()
	if m > 4*sampleLimit && !h.stored && s.Budget.Check(4*sampleLimit*float64(m)) == nil {
		if q, core, ok := s.sketch(h); ok {
			return s.solveIn(q, core, y, "sampled low rank"), s.Team.Err()
		}
	}
	return s.SolveSymmetric(h, y)
}

func (s Solver) sketch(h Outer) (q, core kernel.Mat, ok bool) {
	t := s.Team
	m, _ := h.Dims()
	rng, columns := rand.New(rand.NewPCG(1, 2)), h.B.T().Clone()
	rowsOf := func(rows []int) kernel.Mat { return Outer{A: h.A.Pick(rows), B: h.B, F: h.F}.Values(t) }
	square := func(rows []int) kernel.Mat {
		return Outer{A: h.A.Pick(rows), B: columns.Pick(rows).T(), F: h.F}.symmetric(t)
	}

	b, rows, floor := newBasis(t, m), rng.Perm(m)[:sampleSize], 0.0
	for b.Rows < sampleLimit && t.Err() == nil {
		sample := rowsOf(rows)
		if floor == 0 {
			// A row's share of the Frobenius norm allowed is 1/√m, as is its share of σ₁.
			floor = sampledRemainder * s.relativeTau(m) * factor.Norm(t, sample) / math.Sqrt(sampleSize)
		}
		// h is symmetric, so the columns that fit worst name the rows to try next.
		remove(t, sample, b.Mat)
		misfit, before := columnSquares(sample), b.Rows
		b.extend(sample, floor)
		if b.Rows == 0 {
			break
		}
		rows = append(largest(misfit, sampleSize/2), rng.Perm(m)[:sampleSize/2]...)
		if b.Rows-before > sampleSize/4 {
			continue
		}

		if core, ok = fitCore(t, b.Mat, square); !ok {
			break
		}
		image := t.Times(core, b.Mat)
		fresh := rng.Perm(m)[:sampleSize]
		residual := rowsOf(fresh)
		t.Mul(residual, -1, b.PickCols(fresh).T(), image, 1)
		misfit = diagonalMisfit(t, b.Mat, image, square)
		// A lone element counts in full, against the whole allowance of floor·√m.
		if residual.SumSquares() <= 4*sampleSize*floor*floor && slices.Max(misfit) <= 0.1*float64(m)*floor*floor {
			return b.Mat, core, true
		}
		if b.Rows == before {
			break
		}
		copy(rows[sampleSize/2:], largest(misfit, sampleSize/2))
	}
	return q, core, false
}

// fitCore finds the T for which QᵀTQ best matches a submatrix of H. Its rows
// are drawn in proportion to their leverage and weighted to make up for it, so
// that those columns of Q are still nearly orthonormal.
func fitCore(t kernel.Team, q kernel.Mat, square func(rows []int) kernel.Mat) (kernel.Mat, bool) {
	const oversampling = 6
	var rows []int
	var weights []float64
	credit := 0.5
	for i, leverage := range columnSquares(q) {
		chance := min(1, oversampling*leverage)
		if credit += chance; credit >= 1 {
			credit--
			rows, weights = append(rows, i), append(weights, 1/chance)
		}
	}
	picked := q.PickCols(rows).T()
	fit := picked.Clone()
	for i, w := range weights {
		kernel.Scale(w, fit.Row(i))
	}
	normal := t.Times(fit.T(), picked)
	if !factor.Cholesky(t, normal) {
		return kernel.Mat{}, false
	}
	t.Solve(kernel.Lower, normal.T(), fit.T())
	t.Solve(kernel.Upper, normal, fit.T())
	core := t.Times(fit.T(), t.Times(square(rows), fit))
	t.Mirror(core)
	return core, true
}

// diagonalMisfit returns the squared error of each diagonal element of QᵀTQ,
// given image = TQ. A row unlike all the others shows here if nowhere else.
func diagonalMisfit(t kernel.Team, q, image kernel.Mat, square func(rows []int) kernel.Mat) []float64 {
	misfit := make([]float64, q.Cols)
	t.Solo().Chunks(q.Cols, 24, func(lo, hi int) {
		rows := make([]int, hi-lo)
		for i := range rows {
			rows[i] = lo + i
		}
		block := square(rows)
		t.Mul(block, -1, q.ColRange(lo, hi).T(), image.ColRange(lo, hi), 1)
		for i, row := range rows {
			misfit[row] = block.At(i, i) * block.At(i, i)
		}
	})
	return misfit
}

func columnSquares(a kernel.Mat) []float64 {
	squares := make([]float64, a.Cols)
	for i := range a.Rows {
		for j, v := range a.Row(i) {
			squares[j] += v * v
		}
	}
	return squares
}

// largest returns the positions of the n largest values.
func largest(values []float64, n int) []int {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(values[j], values[i]) })
	return order[:n]
}
