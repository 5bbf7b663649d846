package tune

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
)

// classes offers the units each class's indicator, less its share of the rows.
type classes struct {
	*tuner
	y, centred kernel.Mat
	shares     []float64
}

// sharpness takes least-squares scores to about the scale of log odds.
const sharpness = 6

func newClasses(tu *tuner, y kernel.Mat) classes {
	c := classes{tu, y, y.Clone(), make([]float64, y.Cols)}
	for _, i := range tu.rows {
		floats.AddScaled(c.shares, 1/float64(len(tu.rows)), y.Row(i))
	}
	c.centred.Lines(func(row []float64) { floats.Sub(row, c.shares) })
	return c
}

func (c classes) targets() kernel.Mat        { return c.centred }
func (c classes) choose([]losses, []int) int { return 0 }

// losses returns the squared error of the scores once they are made probabilities, by the softmax that suits
// them best. That follows accuracy more closely than their own error does, and is far smoother than a count of mistakes.
func (c classes) losses(_ int, predicted kernel.Mat, rows []int) (least losses) {
	scores, truth := predicted.T().Clone(), c.y.Pick(rows).T().Clone() // a class is a row, so that every loop is a long one
	for k, share := range c.shares {
		floats.AddConst(share, scores.Row(k))
	}
	p := kernel.New(scores.Rows, scores.Cols)
	for _, sharpness := range []float64{2.5, 5, 10} {
		sums, l := make([]float64, p.Cols), make(losses, p.Cols)
		kernel.Exp(floats.ScaleTo(p.Data, sharpness, scores.Data))
		p.Lines(func(row []float64) { kernel.Axpy(1, row, sums) })
		for k := range p.Rows {
			row := p.Row(k)
			floats.Div(row, sums)
			kernel.Axpy(-1, truth.Row(k), row)
			kernel.Multiply(row, row, row)
			kernel.Axpy(1, row, l)
		}
		if l.mean() < least.mean() {
			least = l
		}
	}
	return least
}

// logistic returns a regression on some rows, not yet fitted.
func (c classes) logistic(rows []int, inputs kernel.Mat, ridge float64, scores ...kernel.Mat) *logistic {
	l := &logistic{scores: scores, inputs: inputs, ridge: ridge, y: c.y.Pick(rows), weights: slices.Repeat([]float64{1}, len(rows))}
	if c.Balance {
		for i := range rows {
			l.weights[i] = 1 / floats.Dot(l.y.Row(i), c.shares)
		}
		floats.Scale(float64(len(rows))/floats.Sum(l.weights), l.weights)
	}
	return l
}

// finish makes probabilities of the scores. It also mends two faults of least squares, where that helps. A class
// that lies between two others has too flat a score to win, unless the scores are mixed; and a plane is learnt slowly.
func (c classes) finish(net *network.Tuned, _ int, predicted kernel.Mat, rows []int) (output string) {
	t, q, none := c.team.Solo(), c.y.Cols, kernel.New(len(rows), 0)
	scores := predicted.Clone()
	scores.Scale(sharpness)
	link := c.logistic(rows, none, 0, scores)
	least := link.fit(t)

	if n := float64(len(c.rows)); n < fewestRows { // too few to calibrate on, or to be sure of
		link.factors[0] = n / (n + fewestRows)
		floats.ScaleTo(link.bias, sharpness*link.factors[0], c.shares)
	} else if odds, ridge := c.plane(least.mean()); odds.Rows > 0 {
		both := c.logistic(rows, none, 0, scores, odds.RowRange(0, len(rows)))
		if l := both.fit(t); l.mean() < 0.998*least.mean() {
			plane := c.fitPlane(c.team, first(c.rows, 10_000), ridge)
			plane.slopes.Scale(both.factors[1])
			floats.AddScaled(both.bias, both.factors[1], plane.bias)
			link, least, output = both, l, "a logistic regression"
			net.Trend, net.Slopes = c.columns.standard, plane.slopes
		}
	}
	mix := kernel.Identity(q, sharpness*link.factors[0])
	if q > 2 && len(rows) >= 2*q*q && output == "" {
		mixed := c.logistic(rows, scores, 3, scores)
		// Akaike's price of its q² more numbers.
		if saved := (least.mean() - mixed.fit(t).mean()) * float64(len(rows)); saved > float64((q-1)*(q-1)) {
			link, mix, output = mixed, mixed.slopes.Clone(), "mixed scores"
			mix.AddDiagonal(link.factors[0])
			mix.Scale(sharpness)
		}
	}
	net.Units.Weights = kernel.Convert[float32](t.Times(mix.T(), kernel.Convert[float64](net.Units.Weights)))
	net.Link, net.Scale, net.Bias = network.Softmax, slices.Repeat([]float64{1}, q), link.bias
	return output
}

// plane returns the log odds that a logistic regression on the inputs gives each probe, when fitted without
// it, and the best ridge. It returns none if that is far worse than the given log loss.
func (c classes) plane(rival float64) (best kernel.Mat, ridge float64) {
	splits, probes := c.folds.splits, c.folds.probes
	try := func(ridge float64) (kernel.Mat, float64) {
		parts, odds := make([]kernel.Mat, len(splits)), kernel.New(0, c.y.Cols)
		c.team.For(len(splits), func(i int) {
			t := c.team.Solo()
			parts[i] = c.fitPlane(t, first(splits[i].train, 2000), ridge).odds(t, nil, c.columns.standard.Apply(c.x.Pick(splits[i].test)))
		})
		for _, part := range parts {
			odds = kernel.Shape(append(odds.Data, part.Data...), odds.Rows+part.Rows, odds.Cols)
		}
		if odds.Rows < len(probes) { // cancelled
			return kernel.Mat{}, rival
		}
		return odds, c.logistic(probes, kernel.New(len(probes), 0), 0, odds).fit(c.team.Solo()).mean()
	}
	ridge = 1
	best, least := try(ridge)
	if least > 2*rival {
		return kernel.Mat{}, 0
	}
	for _, next := range []float64{20, 0.05} {
		if odds, loss := try(next); loss < least {
			return odds, next
		}
	}
	return best, ridge
}

func (c classes) fitPlane(t kernel.Team, rows []int, ridge float64) *logistic {
	l := c.logistic(rows, c.columns.standard.Apply(c.x.Pick(rows)), ridge)
	l.fit(t)
	return l
}
