package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
)

// A shape is all that a tuned hidden layer depends on, but for its width.
type shape struct {
	scaling string
	scaler  network.Scaler // gives the inputs mean 0 and a mean squared norm of 1
	gain    float64
	spread  spread // that the scaler was made from
}

// A spread makes shapes from where the columns lie.
type spread network.Spread

// shapes returns each way to scale the columns that is worth a try.
func (s spread) shapes() []shape {
	common := slices.Repeat([]float64{floats.Max(s.Span)}, len(s.Span))
	shapes := []shape{s.shape("standardised columns", s.gains(s.Deviation))}
	for _, next := range []shape{s.shape("columns scaled by range", s.gains(s.Span)), s.shape("one scale for all columns", s.gains(common))} {
		if !slices.ContainsFunc(shapes, func(old shape) bool { return floats.EqualApprox(s.deviations(old), s.deviations(next), 1e-9) }) {
			shapes = append(shapes, next)
		}
	}
	return shapes
}

// robustShapes returns a scaling by median and median deviation, in the columns of x where
// wild values or a long tail would otherwise squeeze most rows into a point.
func (s spread) robustShapes(x kernel.Mat) []shape {
	s.Mean, s.Deviation = slices.Clone(s.Mean), slices.Clone(s.Deviation)
	column, wild := make([]float64, min(x.Rows, 501)), false
	median := func() float64 { slices.Sort(column); return column[len(column)/2] }
	for j := range x.Cols {
		for i := range column {
			column[i] = x.At(i*x.Rows/len(column), j)
		}
		centre := median()
		for i, v := range column {
			column[i] = math.Abs(v - centre)
		}
		// Past a million deviations, rounding swamps the distances between wild rows.
		if d := 1.48 * median(); d > 0 && 3*d < s.Deviation[j] && 200*d < s.Span[j] {
			s.Mean[j], s.Deviation[j], wild = centre, max(d, s.Span[j]/1e6), true
		}
	}
	if !wild {
		return nil
	}
	return []shape{s.shape("columns scaled by median deviation", s.gains(s.Deviation))}
}

// gains divides each column by its unit, and a constant column by infinity.
func (s spread) gains(units []float64) []float64 {
	gains := network.Reciprocals(units)
	for j, d := range s.Deviation {
		if d == 0 {
			gains[j] = 0
		}
	}
	return gains
}

// deviations returns each column's standard deviation after scaling.
func (s spread) deviations(sh shape) []float64 {
	return floats.MulTo(make([]float64, len(s.Deviation)), sh.scaler.Gain, s.Deviation)
}

// shape keeps gains, scaled so that the mean squared norm is 1.
func (s spread) shape(name string, gains []float64) shape {
	sh := shape{name, network.Scaler{Centre: s.Mean, Gain: gains}, 1, s}
	if norm := floats.Norm(s.deviations(sh), 2); norm > 0 {
		floats.Scale(1/norm, gains)
	}
	return sh
}

// decorrelated takes sh halfway to white: each principal direction of the rows
// of x keeps the square root of its spread. Going all the way would raise noise.
func (sh shape) decorrelated(t kernel.Team, x kernel.Mat) shape {
	z, covariance := sh.scaler.Augment(t, x).ColRange(1, 1+x.Cols), kernel.New(x.Cols, x.Cols)
	t.Gram(covariance, 1/float64(x.Rows), z, 0)
	floor, eigen := 0.1/float64(x.Cols), factor.NewEigen(t, covariance)
	gain, square := func(v float64) float64 { return math.Pow(v+floor, -0.25) }, 0.0
	for _, v := range eigen.Values {
		square += v * gain(v) * gain(v)
	}
	sh.scaler.Mix = eigen.Apply(gain, kernel.Identity(x.Cols, 1/math.Sqrt(max(square, floor))))
	sh.scaling += " decorrelated"
	return sh
}

// hiddenLayer returns a network, with no output yet, with a unit for each of the rows c:
//
//	planar  atan(gain·(x·c − u‖c‖²)), u uniform in (0, 1)
//	radial  atan(1 + gain·‖x − c‖²)
//
// A constant unit comes first, to carry the output's bias.
func (sh shape) hiddenLayer(t kernel.Team, rows kernel.Mat, seed uint64) *network.Net {
	c, rng := sh.scaler.Augment(t, rows), rand.New(rand.NewPCG(seed, 1))
	for i := range c.Rows {
		unit := c.Row(i)
		inputs := unit[1 : 1+rows.Cols]
		square := kernel.Dot(inputs, inputs)
		if sh.scaler.Square {
			kernel.Scale(-2*sh.gain, inputs)
			unit[0], unit[len(unit)-1] = 1+sh.gain*square, sh.gain
		} else {
			kernel.Scale(sh.gain, inputs)
			unit[0] = -sh.gain * rng.Float64() * square
		}
	}
	w := kernel.New(c.Cols, 1+c.Rows)
	w.Set(0, 0, math.Tan(1))
	t.Copy(w.ColRange(1, w.Cols), c.T())
	return &network.Net{Scaler: sh.scaler, Hidden: []network.Layer{{Weights: w}}}
}

// slopes returns the root mean square, over the rows of x, of the slope of a
// tuned network's outputs along each scaled input. Each row looks at one random
// sum of the outputs, which has the same expected square as all of them.
func slopes(t kernel.Team, n *network.Net, x kernel.Mat, weigh []float64, seed uint64) []float64 {
	h, w := n.Scaler.Augment(t, x), n.Hidden[0].Weights
	mix := kernel.Random(x.Rows, n.Output.Cols, seed)
	for i := range mix.Rows {
		floats.Mul(mix.Row(i), weigh)
	}
	sums, back := t.Times(h, w), t.Times(mix, n.Output.T())
	for i, a := range sums.Data {
		back.Data[i] /= 1 + a*a
	}
	gradients, slopes := t.Times(back, w.T()), make([]float64, x.Cols)
	for i := range x.Rows {
		g := gradients.Row(i)[1:]
		if n.Scaler.Square {
			kernel.Axpy(2*g[x.Cols], h.Row(i)[1:1+x.Cols], g[:x.Cols])
		}
		for j := range slopes {
			slopes[j] += g[j] * g[j] / float64(x.Rows)
		}
	}
	for j, v := range slopes {
		slopes[j] = math.Sqrt(v)
	}
	return slopes
}
