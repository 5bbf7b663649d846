package ffnet

import (
	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

// general is the system of any network. It sums JᵀJ over slices of J.
type general struct {
	backprop
	slice kernel.Mat // of Jᵀ: one output at a run of samples
	gram  kernel.Mat // JᵀJ, upper
	work  kernel.Mat // the damped system and its right side
}

func newGeneral(p backprop, weights int) general {
	return general{p, kernel.New(weights, min(run, p.out.Cols)), kernel.New(weights, weights), kernel.New(weights, weights+1)}
}

func generalSize(weights float64) float64 { return weights * (run + 2*weights + 1) }

func (s general) form(w weights) {
	s.gram.Zero()
	top := s.deltas[len(s.deltas)-1]
	for c, target := range s.targets {
		top.Zero()
		for i := range top.Cols {
			top.Set(c, i, target.radius)
		}
		s.backward(w)
		for lo := 0; lo < top.Cols && s.team.Err() == nil; lo += run {
			s.team.Gram(s.gram, 1, s.jacobian(lo, min(top.Cols, lo+run)), 1)
		}
	}
}

// jacobian returns the rows of J that the deltas give for samples lo to hi-1.
func (s general) jacobian(lo, hi int) kernel.Mat {
	slice, weight := s.slice.ColRange(0, hi-lo), 0
	for l, delta := range s.deltas {
		for j := range delta.Rows {
			for k := range s.in[l].Rows {
				kernel.Multiply(slice.Row(weight), delta.Row(j)[lo:], s.in[l].Row(k)[lo:])
				weight++
			}
		}
	}
	return slice.T()
}

func (s general) solve(step, g weights, ridge float64) bool {
	s.work.ColRange(0, s.gram.Cols).Copy(s.gram)
	copy(step.all, g.all)
	return solveDamped(s.team, s.work, ridge, step.all)
}

// solveDamped overwrites x with (A + ridge·I)⁻¹x, if that matrix is positive
// definite. It destroys work, which is A's upper triangle and a spare column.
func solveDamped[F kernel.Float](t kernel.Team, work kernel.Matrix[F], ridge F, x []F) bool {
	n := len(x)
	work.AddDiagonal(ridge)
	for i, v := range x {
		work.Set(i, n, v)
	}
	if !factor.Cholesky(t, work) {
		return false
	}
	for i := n - 1; i >= 0; i-- {
		row := work.Row(i)
		x[i] = (row[n] - kernel.Dot(row[i+1:n], x[i+1:])) / row[i]
	}
	return true
}
