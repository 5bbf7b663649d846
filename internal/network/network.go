// Package network is the forward pass: it holds a network's weights, and makes
// its layers piece by piece. How the weights are chosen is up to its importers.
package network

import (
	"fmt"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
)

// A Net maps inputs to H₀ by its Scaler, then through its Hidden layers, and
// multiplies the last of them by Output.
type Net struct {
	Scaler Scaler
	Hidden []Layer
	Output kernel.Mat
}

// A Layer maps H to Activation(H·W). If Basis is not empty, W is of low rank
// and kept as Basisᵀ·Weights.
type Layer struct {
	Basis, Weights kernel.Mat
	Activation     Activation
}

// Whole returns W.
func (l Layer) Whole(t kernel.Team) kernel.Mat {
	if l.Basis.Rows == 0 {
		return l.Weights
	}
	return t.Times(l.Basis.T(), l.Weights)
}

// Add appends a hidden layer, unless its values could overflow. A rectifier has
// no bound, and weights made from a layer square its size in the next.
func (n *Net) Add(l Layer) error {
	n.Hidden = append(n.Hidden, l)
	if l.Activation != ReLU {
		return nil
	}
	growth := 1.0 // of a row's squared norm, at most
	for _, l := range n.Hidden {
		growth *= l.Weights.SumSquares() * max(1, l.Basis.SumSquares())
	}
	if !(growth < 1e160) {
		return fmt.Errorf("the rectifier's values grow too large in hidden layer %d: use fewer layers, smaller inputs or a lower gain", len(n.Hidden))
	}
	return nil
}

// Apply returns the outputs for the rows of x.
func (n *Net) Apply(t kernel.Team, x kernel.Mat) kernel.Mat {
	return lstsq.Times(t, n.LastLayer(x), n.Output)
}

// LastLayer is the last hidden layer that n has now, on the rows of x: H₀ if it
// has none. It is never stored, but made piece by piece as it is asked for.
func (n *Net) LastLayer(x kernel.Mat) lstsq.Matrix { return lastLayer{*n, x} }

type lastLayer struct {
	Net
	x kernel.Mat
}

func (n lastLayer) Dims() (rows, cols int) {
	if last := len(n.Hidden) - 1; last >= 0 {
		return n.x.Rows, n.Hidden[last].Weights.Cols
	}
	return n.x.Rows, n.Scaler.Columns(n.x.Cols)
}

func (n lastLayer) Rows(t kernel.Team, lo, hi, step int) lstsq.Outer {
	h := lstsq.Stored(n.Scaler.Augment(t, n.x.RowRange(lo, hi).Every(step)))
	for _, l := range n.Hidden {
		if l.Basis.Rows > 0 {
			h = lstsq.Stored(lstsq.Times(t, h, l.Basis.T()))
		}
		h = lstsq.Outer{A: h.Values(t), B: l.Weights, F: l.Activation.Apply}
	}
	return h
}

// Gram is f(ZZᵀ/c): a layer with a unit for each row of Z, on those rows.
func Gram(z kernel.Mat, c float64, f Activation) lstsq.Outer {
	weights := z.T().Clone()
	weights.Scale(1 / c)
	return lstsq.Outer{A: z, B: weights, F: f.Apply}
}
