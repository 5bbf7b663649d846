package annet

import (
	"cmp"
	"context"
	"errors"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/sample"
)

// Fit fits a network to the targets y, which have a row for each row of x.
//
// Bad arguments give an [*InputError] or a [*ConfigError], a fit that is too
// large a [*MemoryError], and a context that ends its own error.
func Fit(ctx context.Context, x, y mat.Matrix, cfg Config) (*Network, error) {
	inputs, targets, err := sample.Regression(x, y)
	if err != nil {
		return nil, err
	}
	if err := cfg.admit(inputs, targets.Cols); err != nil {
		return nil, err
	}
	return cfg.fit(cfg.solver(ctx, memory.NewBudget(cfg.MaxMemory)), inputs, targets)
}

// admit refuses a fit that is ill-described or too large, before any work.
func (cfg Config) admit(x kernel.Mat, outputs int) error {
	if err := cfg.check(x.Rows); err != nil {
		return err
	}
	return memory.NewBudget(cfg.MaxMemory).Check(cfg.need(x.Rows, x.Cols, outputs))
}

func (cfg Config) solver(ctx context.Context, budget memory.Budget) lstsq.Solver {
	return lstsq.Solver{
		Team: kernel.NewTeam(ctx, cfg.Threads), Budget: budget,
		CutOff: cfg.CutOff, Progress: rising(cfg.Progress),
	}
}

// rising hides the setbacks of a solver that changes route.
func rising(progress func(float64)) func(float64) {
	best := 0.0
	return func(done float64) {
		if progress != nil && done > best {
			best = done
			progress(done)
		}
	}
}

func (cfg Config) fit(s lstsq.Solver, x, y kernel.Mat) (*Network, error) {
	defer s.Budget.Guard(cfg.need(x.Rows, x.Cols, y.Cols))()
	if cfg.Variant == Tuned {
		return cfg.tune(s.Team, x, y, s.Progress)
	}
	net := &Network{inputs: x.Cols, scaler: cfg.Scaling.learn(x), threads: cfg.Threads}
	s.Budget = s.Budget.Reserve(float64(x.Rows) * float64(x.Cols+y.Cols))
	train := cfg.trainStreamed
	if cfg.symmetric() {
		train = cfg.trainSymmetric
	}
	solution, err := train(s, activations{net, x}, y)
	if err != nil {
		return nil, err
	}
	if solution.Rank == 0 {
		return nil, errors.New("the last hidden layer is zero to working precision: use fewer layers, a smaller divisor or a lower cut-off")
	}
	net.output, net.report = solution.X, newReport(solution, s.Team)
	s.Progress(1)
	return net, nil
}

// trainStreamed adds layers to h's network one by one, making each layer's
// activations afresh when they are needed, and solves for the output weights.
func (cfg Config) trainStreamed(s lstsq.Solver, h activations, y kernel.Mat) (lstsq.Solution, error) {
	t, m := s.Team, h.x.Rows
	for k := range cfg.layers() - 1 {
		var l layer
		switch cfg.Variant {
		case A:
			l.weights = cfg.drawnWeights(t, h, k)
		case InferredA:
			l = cfg.inferredLayer(t, h, y, k)
		case B:
			l.weights = cfg.condensedWeights(t, h, k)
		default:
			quiet := s
			quiet.Progress = nil
			inverse, err := quiet.Solve(h, kernel.Identity(m, 1))
			if err != nil {
				return inverse, err
			}
			l.weights = inverse.X
		}
		if cfg.Variant != Theorem1 {
			l.weights.Scale(1 / cfg.divide(k, m, func(of Divisor) float64 {
				switch of {
				case InputNorm:
					return streamedNorm(t, activations{&Network{scaler: h.net.scaler}, h.x})
				case LayerNorm:
					return streamedNorm(t, h)
				}
				return factor.Norm(t, l.whole(t))
			}))
		}
		l.activation = cfg.Activation
		h.net.hidden = append(h.net.hidden, l)
		s.Budget = s.Budget.Reserve(float64(len(l.weights.Data)))
	}
	return s.Solve(h, y)
}

// trainSymmetric is the same for full ANnet(b), where Hₖ = atan(Hₖ₋₁Hₖ₋₁ᵀ/c).
// That needs only a Z with ZZᵀ = Hₖ₋₁Hₖ₋₁ᵀ, and Z is usually far narrower than Hₖ₋₁.
func (cfg Config) trainSymmetric(s lstsq.Solver, h activations, y kernel.Mat) (lstsq.Solution, error) {
	t, m, depth, progress := s.Team, h.x.Rows, cfg.layers()-1, s.Progress
	inputs := h.net.scaler.augment(t, h.x)
	z, basis := inputs, kernel.Mat{}
	for k := 0; ; k++ {
		gram := atanGram(z, cfg.divide(k, m, func(of Divisor) float64 {
			if of == InputNorm {
				return factor.Norm(t, inputs)
			}
			return factor.Norm(t, z)
		}))
		gram.F = cfg.Activation.Apply
		h.net.hidden = append(h.net.hidden, layer{basis, gram.B, cfg.Activation})
		s.Budget = s.Budget.Reserve(float64(2*len(z.Data) + len(basis.Data)))
		s.Progress = func(done float64) { progress((float64(k) + done) / float64(depth)) }
		switch {
		case k == depth-1 && basis.Rows > 0: // its elements are dear, and its rank lower still
			return s.SolveSampled(gram, y)
		case k == depth-1:
			return s.SolveSymmetric(gram, y)
		}
		var err error
		if z, basis, err = cfg.root(s, h.x, k, gram); err != nil {
			return lstsq.Solution{}, err
		}
	}
}

// atanGram is atan(ZZᵀ/c).
func atanGram(z kernel.Mat, c float64) lstsq.Outer {
	weights := z.T().Clone()
	weights.Scale(1 / c)
	return lstsq.Outer{A: z, B: weights, F: kernel.Atan}
}

// divide returns the divisor of layer k, over the gain, in a fit on m rows.
func (cfg Config) divide(k, m int, norm func(of Divisor) float64) float64 {
	gain := cmp.Or(cfg.Gain, 1)
	switch d := cfg.divisor(k); d {
	case NoDivisor:
		return 1 / gain
	case RowCount:
		return float64(m) / gain
	default:
		return max(norm(d), 1e-100) / gain // a layer of zeros stays zero, and is reported at the end
	}
}
