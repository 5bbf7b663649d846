package annet

import (
	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/network"
)

// symmetric says whether this is full ANnet(b), where Hₖ = f(Hₖ₋₁Hₖ₋₁ᵀ/c).
func (cfg Config) symmetric() bool {
	return cfg.Variant == B && len(cfg.Hidden) == 0 && cfg.layers() > 1
}

// learnSymmetric is a faster learn for full ANnet(b). A layer needs only a Z
// with ZZᵀ = Hₖ₋₁Hₖ₋₁ᵀ, and Z is usually far narrower than Hₖ₋₁.
func (cfg Config) learnSymmetric(s lstsq.Solver, net *network.Net, x, y kernel.Mat) (lstsq.Solution, error) {
	t, depth, progress := s.Team, cfg.layers()-1, s.Progress
	h0 := net.Scaler.Augment(t, x)
	z, basis := h0, kernel.Mat{}
	for k := 0; ; k++ {
		c := cfg.divide(k, x.Rows, func(of Divisor) float64 {
			if of == InputNorm {
				return factor.Norm(t, h0)
			}
			return factor.Norm(t, z)
		})
		h := network.Gram(z, c, cfg.Activation)
		err := net.Add(network.Layer{Basis: basis, Weights: h.B, Activation: cfg.Activation})
		if err != nil {
			return lstsq.Solution{}, err
		}
		s.Budget = s.Budget.Reserve(float64(2*len(z.Data) + len(basis.Data)))
		s.Progress = func(done float64) { progress((float64(k) + done) / float64(depth)) }
		switch {
		case k == depth-1 && basis.Rows > 0: // its elements are dear, and its rank lower still
			return s.SolveSampled(h, y)
		case k == depth-1:
			return s.SolveSymmetric(h, y)
		}
		if z, basis, err = s.Root(h); err != nil {
			return lstsq.Solution{}, err
		}
	}
}
