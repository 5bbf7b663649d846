package tune

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

// An affine map takes a row s of scores to s·matrix + shift.
type affine struct {
	matrix kernel.Mat
	shift  []float64
}

// scoreLosses returns the squared error of class scores once they are made
// probabilities, by the softmax that suits them best. That follows accuracy more
// closely than the scores' own error does, and is far smoother than a count of mistakes.
func scoreLosses(scores, y kernel.Mat) losses {
	return bestBrier(scores.T().Clone(), y.T().Clone(), 2, 4, 8)
}

// unmask mends a fault of least squares: a class that lies between two others
// has too flat a score to win. It returns a map of the scores and the losses
// after it, or nil if that is not clearly better than the plain losses.
func unmask(t kernel.Team, scores, y kernel.Mat, plain losses) (*affine, losses) {
	byClass, truth := scores.T().Clone(), y.T().Clone()
	d := discriminant(t, byClass, truth)
	if d == nil {
		return nil, plain
	}
	mapped := t.Times(d.matrix.T(), byClass)
	for k, shift := range d.shift {
		floats.AddConst(shift, mapped.Row(k))
	}
	// It must win by more than its sharpness, which alone changes no label.
	if l := bestBrier(mapped, truth, 4, 8); l.beats(plain, 2) && l.beats(bestBrier(byClass, truth, 8, 16, 32), 2) {
		return d, l
	}
	return nil, plain
}

// discriminant is Fisher's linear discriminant. Its outputs sum to 1, and are an
// eighth of the log odds. It is nil if the probes are too few to estimate it.
func discriminant(t kernel.Team, scores, truth kernel.Mat) *affine {
	const fewest, mean = 5, 10 // probes in a class
	q, n := truth.Rows, float64(truth.Cols)
	if q < 3 || truth.Cols < mean*q {
		return nil
	}
	means, shift := t.Times(truth, scores.T()), make([]float64, q)
	for k := range q {
		count := floats.Sum(truth.Row(k))
		floats.Scale(1/max(count, 1), means.Row(k))
		shift[k] = math.Log(max(count, 1) / n)
	}
	within, covariance := scores.Clone(), kernel.New(q, q)
	t.Mul(within, -1, means.T(), truth, 1)
	for k := range q {
		// A class with too few probes to have a mean is put where its target is.
		if floats.Sum(truth.Row(k)) < fewest {
			clear(means.Row(k))
			means.Set(k, k, 1)
		}
	}
	t.Gram(covariance, 1/n, within.T(), 0)
	// Leaving a row out lowers its own class's score by 1/n. That must not pass for a signal.
	covariance.AddDiagonal(100 / (n * n))
	if !factor.Cholesky(t, covariance) {
		return nil
	}
	matrix := means.T().Clone()
	t.Solve(kernel.Lower, covariance.T(), matrix)
	for j := range q {
		for k, v := range matrix.Row(j) {
			shift[k] -= v * v / 2
		}
	}
	t.Solve(kernel.Upper, covariance, matrix)
	for j := range q {
		scaleLogOdds(matrix.Row(j), 0)
	}
	scaleLogOdds(shift, 1)
	return &affine{matrix, shift}
}

// scaleLogOdds brings log odds to the scale of least-squares scores: it divides them by 8, and moves them to a given sum.
func scaleLogOdds(values []float64, sum float64) {
	floats.Scale(1./8, values)
	floats.AddConst((sum-floats.Sum(values))/float64(len(values)), values)
}

// bestBrier returns the squared errors of softmax(sharpness·scores) at the best
// of the sharpnesses. A class is a row here, so that every loop is a long one.
func bestBrier(scores, truth kernel.Mat, sharpnesses ...float64) (best losses) {
	top := slices.Clone(scores.Row(0))
	for k := range scores.Rows {
		for i, v := range scores.Row(k) {
			if v > top[i] {
				top[i] = v
			}
		}
	}
	p := kernel.New(scores.Rows, scores.Cols)
	for _, sharpness := range sharpnesses {
		sums, l := make([]float64, p.Cols), make(losses, p.Cols)
		for k := range p.Rows {
			row := floats.SubTo(p.Row(k), scores.Row(k), top)
			kernel.Scale(sharpness, row)
			kernel.Exp(row)
			kernel.Axpy(1, row, sums)
		}
		for k := range p.Rows {
			row := p.Row(k)
			floats.Div(row, sums)
			kernel.Axpy(-1, truth.Row(k), row)
			kernel.Multiply(row, row, row)
			kernel.Axpy(1, row, l)
		}
		if l.mean() < best.mean() {
			best = l
		}
	}
	return best
}
