package poly

import (
	"cmp"
	"errors"
	"slices"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/sample"
)

var errSingular = errors.New("poly: the terms are too large for the ridge to separate them: scale the inputs down, or lower the order")

// errorRate returns the total-error-rate weights, a column for each class, by
// normal equations. Each row enters only its own class's Gram matrix, and the
// other classes get it through the sum of them all.
func errorRate(t kernel.Team, terms basis, set sample.Set, penalty kernel.Mat) (kernel.Mat, error) {
	n, members := terms.size(), set.ByClass()
	grams, total := make([]kernel.Mat, len(members)), kernel.New(n, n)
	blocks := newStream(terms, set.X.Rows, 1)
	for c, rows := range members {
		grams[c] = kernel.New(n, n+1) // [P₊ᵀP₊ P₊ᵀ1]
		blocks.each(t, set.X.Pick(rows), func(block kernel.Mat, _, _ int) {
			fill(block.Row(n), 1)
			t.Gram(grams[c], 1, block.T(), 1)
		})
		total.Add(1, grams[c].ColRange(0, n))
	}

	weights, solved := kernel.New(len(members), n).T(), make([]bool, len(members))
	t.For(len(members), func(c int) {
		plus, minus := float64(len(members[c])), float64(max(1, set.X.Rows-len(members[c])))
		system, square, side := grams[c], grams[c].ColRange(0, n), grams[c].ColRange(n, n+1)
		for i := range n {
			row := square.Row(i)[i:]
			kernel.Scale(1/plus-1/minus, row)
			kernel.Axpy(1/minus, total.Row(i)[i:], row)
			kernel.Axpy(1, penalty.Row(i)[i:], row)
			side.Set(i, 0, side.At(i, 0)/plus)
		}
		if solved[c] = factor.Cholesky(t.Solo(), system); solved[c] {
			t.Solo().Solve(kernel.Upper, square, side)
			weights.ColRange(c, c+1).Copy(side)
		}
	})
	if slices.Contains(solved, false) {
		return kernel.Mat{}, cmp.Or(t.Err(), errSingular)
	}
	return weights.Clone(), t.Err()
}

// whitenedErrorRate is errorRate for terms too ill-conditioned for normal
// equations. One QR factorisation of all the rows gives terms PR⁻¹ that are
// orthonormal under the penalty. In those, a class's system has a condition
// number of at most m/min(m₊, m₋), so one R serves every class.
func whitenedErrorRate(t kernel.Team, terms polynomial, set sample.Set) (kernel.Mat, error) {
	m, n := set.X.Rows, terms.size()
	r := triangulate(t, terms, set.X, kernel.New(m, 0), float64(m)*ridge)

	root, penalty := terms.penalty(ridge, 0).Square(), kernel.New(n, n)
	r.SolveT(t, root.T())
	t.Gram(penalty, 1, root, 0)

	weights, err := errorRate(t, whitened{terms, r}, set, penalty)
	if err != nil {
		return kernel.Mat{}, err
	}
	r.Solve(t, weights)
	return weights, t.Err()
}

// whitened is the basis PR⁻¹.
type whitened struct {
	basis
	r factor.Triangle
}

func (w whitened) expand(t kernel.Team, dst, x kernel.Mat) {
	w.basis.expand(t, dst, x)
	w.r.SolveT(t, dst)
}
