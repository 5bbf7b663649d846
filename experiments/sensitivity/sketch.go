package sensitivity

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/network"
	"github.com/annet/annet/internal/sample"
)

// A sketch is a network whose hidden weights come from any rule, so that a
// reading of ANnet(a) can be tried without a place in package annet.
type sketch struct {
	annet.Config // for the widths, the seed and the limits
	rule         func(*sketch)

	solver lstsq.Solver
	train  sample.Set
	y      kernel.Mat
	net    network.Net
	err    error // of the rule's solves
}

// Learn lets the rule add the hidden layers, and solves for the output weights.
func (s sketch) Learn(ctx context.Context, x mat.Matrix, labels []int) (_ annet.Labeller, err error) {
	if s.train, err = sample.Labelled(x, labels); err != nil {
		return nil, err
	}
	s.solver = lstsq.Solver{Team: kernel.NewTeam(ctx, s.Threads), Budget: memory.NewBudget(s.MaxMemory)}
	s.y = s.train.Indicators()
	s.rule(&s)
	s.net.Output = s.solve(s.net.LastLayer(s.train.X), s.y)
	return &s, s.err
}

func (s *sketch) Classify(ctx context.Context, x mat.Matrix) ([]int, error) {
	rows, err := sample.Inputs(x, s.train.X.Cols)
	if err != nil {
		return nil, err
	}
	return sample.Argmax(s.net.Apply(kernel.NewTeam(ctx, s.Threads), rows), s.train.Classes), ctx.Err()
}

// top returns the last layer so far, on the training rows. At first that is X.
func (s *sketch) top() kernel.Mat {
	t := s.solver.Team
	return s.net.LastLayer(s.train.X).Rows(t, 0, s.train.X.Rows, 1).Values(t)
}

// add appends the layer W = HᵀYB/divisor.
func (s *sketch) add(h, b kernel.Mat, divisor float64) {
	sums := s.times(s.y.T(), h)
	sums.Scale(1 / divisor)
	s.net.Hidden = append(s.net.Hidden, network.Layer{Basis: sums, Weights: b})
}

// normal returns a fresh matrix of standard normal values.
func (s *sketch) normal(rows, cols int) kernel.Mat {
	s.Seed += 1 << 16 // folds' seeds are further apart
	return kernel.Random(rows, cols, s.Seed)
}

// perClass returns a fresh B for hidden layer k, counted from 0.
func (s *sketch) perClass(k int) kernel.Mat { return s.normal(s.y.Cols, s.Hidden[k]) }

// solve returns pinv(h)·y, or zeros if it fails.
func (s *sketch) solve(h lstsq.Matrix, y kernel.Mat) kernel.Mat {
	solution, err := s.solver.Solve(h, y)
	if s.err = errors.Join(s.err, err); err != nil {
		_, cols := h.Dims()
		return kernel.New(cols, y.Cols)
	}
	return solution.X
}

// timesPinv returns b·pinv(n), for a tall n of full rank.
func (s *sketch) timesPinv(b, n kernel.Mat) kernel.Mat {
	return s.times(s.solve(lstsq.Stored(s.times(n.T(), n)), b.T().Clone()).T(), n.T())
}

func (s *sketch) times(a, b kernel.Mat) kernel.Mat { return s.solver.Team.Times(a, b) }
func (s *sketch) norm(a kernel.Mat) float64        { return factor.Norm(s.solver.Team, a) }
