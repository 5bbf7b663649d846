package annet

import (
	"cmp"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/network"
)

// learn is section 3 of the paper. With H₀ = [1 X], a network of n layers has
//
//	Hₖ = f(Hₖ₋₁Wₖ)  for k = 1 … n−1,    Wₙ = pinv(Hₙ₋₁)·Y.
//
// It adds the hidden layers to net, and returns Wₙ.
func (cfg Config) learn(s lstsq.Solver, net *network.Net, x, y kernel.Mat) (lstsq.Solution, error) {
	h0 := net.LastLayer(x)
	h := h0
	for k := range cfg.layers() - 1 {
		w, err := cfg.hiddenWeights(s, h0, h, y, k)
		w.Activation = cfg.Activation
		if err := cmp.Or(err, net.Add(w)); err != nil {
			return lstsq.Solution{}, err
		}
		h = net.LastLayer(x)
		s.Budget = s.Budget.Reserve(float64(len(w.Weights.Data)))
	}
	return s.Solve(h, y)
}

// hiddenWeights writes down the W that follows H, the k-th hidden layer.
func (cfg Config) hiddenWeights(s lstsq.Solver, h0, h lstsq.Matrix, y kernel.Mat, k int) (w network.Layer, err error) {
	t := s.Team
	switch cfg.Variant {
	case Theorem1: // W = pinv(H)
		s.Progress = nil
		inverse, err := s.Solve(h, kernel.Identity(y.Rows, 1))
		return network.Layer{Weights: inverse.X}, err
	case A: // W = HᵀR/c, with R random
		w.Weights = cfg.randomWeights(t, h, k)
	case InferredA: // W = HᵀYB/c, with B random
		w = cfg.inferredLayer(t, h, y, k)
	default: // B: W = Hᵀ/c, with the rows of H summed in groups if it is condensed
		w.Weights = cfg.condensedWeights(t, h, k)
	}
	c := cfg.divide(k, y.Rows, func(of Divisor) float64 {
		switch of {
		case InputNorm:
			return streamedNorm(t, h0)
		case LayerNorm:
			return streamedNorm(t, h)
		}
		return factor.Norm(t, w.Whole(t))
	})
	w.Weights.Scale(1 / c)
	return w, nil
}

// divisor says what c is in the k-th hidden layer, counted from 0.
func (cfg Config) divisor(k int) Divisor {
	switch {
	case cfg.Divisor != PaperDivisor:
		return cfg.Divisor
	case cfg.Variant == A || cfg.Variant == InferredA && k > 0:
		return NoDivisor
	case cfg.Variant == InferredA || cfg.symmetric():
		return InputNorm
	}
	return WeightNorm
}
