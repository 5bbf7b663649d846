package tune

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
)

// A logistic regression has the log odds Σ factorᵢ·scoresᵢ + inputs·slopes + bias.
// The factors are positive, and near 1 unless the rows say otherwise.
type logistic struct {
	scores  []kernel.Mat
	inputs  kernel.Mat
	ridge   float64 // on the slopes
	y       kernel.Mat
	weights []float64 // of the rows, 1 on average

	factors, bias []float64
	slopes        kernel.Mat
}

// odds returns the log odds of some rows.
func (l *logistic) odds(t kernel.Team, scores []kernel.Mat, inputs kernel.Mat) kernel.Mat {
	odds := kernel.New(inputs.Rows, len(l.bias))
	if inputs.Cols > 0 {
		t.Mul(odds, 1, inputs, l.slopes, 0)
	}
	for i, s := range scores {
		kernel.Axpy(l.factors[i], s.Data, odds.Data)
	}
	odds.Lines(func(row []float64) { floats.Add(row, l.bias) })
	return odds
}

// fit sets the factors, slopes and bias, and returns each row's log loss.
func (l *logistic) fit(t kernel.Team) losses {
	const biasRidge = 0.1
	n, q, s := float64(l.y.Rows), l.y.Cols, len(l.scores)
	rowLosses, gradient := make(losses, l.y.Rows), make([]float64, s+q+l.inputs.Cols*q)
	at := func(p []float64) (loss float64) {
		l.factors, l.bias, l.slopes = make([]float64, s), p[s:s+q], kernel.Shape(p[s+q:], l.inputs.Cols, q)
		for i := range s {
			l.factors[i] = math.Exp(min(p[i], 30))
		}
		errors := l.odds(t, l.scores, l.inputs)
		network.Probabilities(errors)
		floats.ScaleTo(gradient[s:s+q], biasRidge, l.bias)
		for i, w := range l.weights {
			row := errors.Row(i)
			rowLosses[i] = -w * math.Log(floats.Dot(row, l.y.Row(i)))
			for k, y := range l.y.Row(i) {
				row[k] = w * (row[k] - y)
				gradient[s+k] += row[k]
			}
		}
		for i := range s {
			gradient[i] = l.factors[i]*kernel.Dot(errors.Data, l.scores[i].Data) + p[i]
		}
		if floats.ScaleTo(gradient[s+q:], l.ridge, l.slopes.Data); l.inputs.Cols > 0 {
			t.Mul(kernel.Shape(gradient[s+q:], l.inputs.Cols, q), 1, l.inputs.T(), errors, 1)
		}
		floats.Scale(1/n, gradient)
		penalty := floats.Dot(p[:s], p[:s]) + biasRidge*floats.Dot(l.bias, l.bias) + l.ridge*l.slopes.SumSquares()
		return (floats.Sum(rowLosses) + penalty/2) / n
	}
	at(minimise(t, at, gradient))
	return rowLosses
}

// minimise runs L-BFGS from zero on a function that leaves its gradient in the given slice.
func minimise(t kernel.Team, f func([]float64) float64, gradient []float64) []float64 {
	start := make([]float64, len(gradient))
	// The line search asks for the value and the gradient together, and in that order.
	problem := optimize.Problem{
		Func: f, Grad: func(g, _ []float64) { copy(g, gradient) },
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, t.Err() },
	}
	settings := &optimize.Settings{MajorIterations: 100, GradientThreshold: 1e-4}
	// A line search that stalls is an error, but its best point still serves.
	if result, _ := optimize.Minimize(problem, start, settings, &optimize.LBFGS{Linesearcher: &optimize.MoreThuente{}}); result != nil {
		return result.X
	}
	return start
}
