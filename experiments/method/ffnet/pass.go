package ffnet

import "github.com/annet/annet/internal/kernel"

// weights is one vector, also seen as a matrix for each layer. A unit is a
// row, and its bias is the last column.
type weights struct {
	all    []float64
	layers []kernel.Mat
}

func newWeights(widths []int) weights {
	count := 0
	for l, units := range widths[1:] {
		count += units * (widths[l] + 1)
	}
	w := weights{all: make([]float64, count)}
	rest := w.all
	for l, units := range widths[1:] {
		w.layers = append(w.layers, kernel.Shape(rest, units, widths[l]+1))
		rest = rest[units*(widths[l]+1):]
	}
	return w
}

// A shape is all of a network but its weights.
type shape struct {
	widths  []int // of the inputs, then of each layer
	units   Units
	inputs  []span // those that vary
	targets []span
}

// A pass holds the signals of a set of samples. A sample is a column, so that
// elementwise work runs along long rows.
type pass struct {
	shape
	team kernel.Team
	in   []kernel.Mat // what each layer takes in, ending in a row of ones
	out  kernel.Mat   // in the targets' own units
}

func newPass(t kernel.Team, s shape, x kernel.Mat) pass {
	last := len(s.widths) - 1
	p := pass{s, t, []kernel.Mat{scaled(x, s.inputs)}, kernel.New(s.widths[last], x.Rows)}
	for _, units := range s.widths[1:last] {
		p.in = append(p.in, withOnes(units, x.Rows))
	}
	return p
}

func (p pass) forward(w weights) {
	last := len(w.layers) - 1
	for l, layer := range w.layers[:last] {
		p.team.Do(kernel.Product{C: p.in[l+1].RowRange(0, layer.Rows), A: layer, B: p.in[l], Alpha: 1, Then: p.units.apply})
	}
	p.team.Mul(p.out, 1, w.layers[last], p.in[last], 0)
	for c, s := range p.targets {
		row := p.out.Row(c)
		for i, v := range row {
			row[i] = s.middle + s.radius*v
		}
	}
}

// A batch is a pass with its targets.
type batch struct {
	pass
	want, errors kernel.Mat
}

func newBatch(t kernel.Team, s shape, x, y kernel.Mat) batch {
	return batch{newPass(t, s, x), y.T().Clone(), kernel.New(y.Cols, y.Rows)}
}

// count is the number of errors.
func (b batch) count() float64 { return float64(len(b.errors.Data)) }

// mse runs the pass, and returns the mean squared error.
func (b batch) mse(w weights) float64 {
	b.forward(w)
	b.errors.Copy(b.want)
	b.errors.Add(-1, b.out)
	return b.errors.SumSquares() / b.count()
}

// A backprop is a batch with its derivatives.
type backprop struct {
	batch
	slopes []kernel.Mat // of each hidden layer's units
	deltas []kernel.Mat // with respect to each layer's net inputs
}

func newBackprop(b batch) backprop {
	p := backprop{batch: b}
	for l, units := range b.widths[1:] {
		p.deltas = append(p.deltas, kernel.New(units, b.out.Cols))
		if l+1 < len(b.in) {
			p.slopes = append(p.slopes, kernel.New(units, b.out.Cols))
		}
	}
	return p
}

// descent sets the slopes, and g to Jᵀe. The last pass must have been at w.
func (p backprop) descent(g, w weights) {
	for l, slopes := range p.slopes {
		p.units.slopes(slopes.Data, p.in[l+1].Data[:len(slopes.Data)])
	}
	top := p.deltas[len(p.deltas)-1]
	top.Copy(p.errors)
	for c, s := range p.targets {
		kernel.Scale(s.radius, top.Row(c))
	}
	p.backward(w)
	for l, layer := range g.layers {
		p.team.Mul(layer, 1, p.deltas[l], p.in[l].T(), 0)
	}
}

// backward carries the last layer's deltas down to the first.
func (p backprop) backward(w weights) {
	for l := len(p.slopes) - 1; l >= 0; l-- {
		delta := p.deltas[l]
		p.team.Mul(delta, 1, w.layers[l+1].ColRange(0, delta.Rows).T(), p.deltas[l+1], 0)
		kernel.Multiply(delta.Data, delta.Data, p.slopes[l].Data)
	}
}
