package svm

import (
	"context"

	"github.com/annet/annet/internal/kernel"
)

const (
	flattest  = 1e-12 // stands in for the curvature between two equal points
	stride    = 200   // steps between attempts to shrink
	overshoot = 1.3   // as in over-relaxation: any factor under 2 still gains, and this one saves up to a quarter of the steps
)

// solve takes steps until no pair of variables violates the optimality
// conditions by tolerance, and reports whether it got there before the context
// ended or the steps left ran out.
//
// Shrinking is recursion: the undecided variables make a smaller problem, with
// short rows of its own, and its answer is then checked against all the rest.
func (p *problem) solve(ctx context.Context, tolerance float64, left *int) bool {
	for taken := 1; ; taken++ {
		i, high, low := p.extremes()
		if high-low < tolerance {
			return true
		}
		if *left <= 0 {
			return false
		}
		if taken%stride == 0 {
			if ctx.Err() != nil {
				return false
			}
			if p.shrink(high, low) {
				p.part.solve(ctx, tolerance, left)
				p.merge()
				continue
			}
		}
		p.step(i)
		*left--
	}
}

// step moves weight to variable i from the one that gains most by it.
func (p *problem) step(i int) {
	rowI := p.row(i)
	j := kernel.BestGain(p.gradient, p.down, p.diagonal, rowI, p.gradient[i], p.diagonal[i], flattest)
	rowJ := p.row(j)

	_, hi := p.limits(i)
	lo, _ := p.limits(j)
	roomI, roomJ := hi-p.weight[i], p.weight[j]-lo
	curvature := max(p.diagonal[i]+p.diagonal[j]-2*rowI[j], flattest)
	move := min(overshoot*(p.gradient[i]-p.gradient[j])/curvature, roomI, roomJ)
	// A variable that uses all its room lands exactly on its limit.
	if move < roomI {
		hi = p.weight[i] + move
	}
	if move < roomJ {
		lo = p.weight[j] - move
	}
	p.set(i, hi)
	p.set(j, lo)
	kernel.Axpy(-move, rowI, p.gradient)
	kernel.Axpy(move, rowJ, p.gradient)
}

// shrink copies the variables that belong to some violating pair into p.part,
// provided that this halves the problem. The rest are at a limit, and likely
// to stay there.
func (p *problem) shrink(high, low float64) bool {
	p.kept = p.kept[:0]
	for i, g := range p.gradient {
		if g+p.up[i] >= low || g+p.down[i] <= high {
			p.kept = append(p.kept, i)
		}
	}
	if 2*max(len(p.kept), kernel.Run) > len(p.gradient) {
		return false
	}
	if p.part == nil {
		p.part = new(problem)
	}
	part := p.part
	part.reset(p.space, len(p.kept), p.budget/2)
	for k := range p.points.Rows {
		gather(part.points.Row(k), p.points.Row(k), p.kept)
	}
	for k, i := range p.kept {
		part.diagonal[k], part.bound[k], part.gradient[k] = p.diagonal[i], p.bound[i], p.gradient[i]
		part.set(k, p.weight[i])
	}
	return true
}

// merge takes the part's weights back, and brings every gradient up to date.
func (p *problem) merge() {
	for k, i := range p.kept {
		if change := p.part.weight[k] - p.weight[i]; change != 0 {
			p.set(i, p.part.weight[k])
			kernel.Axpy(-change, p.row(i), p.gradient)
		}
	}
}

func gather(dst, src []float64, from []int) {
	for k, i := range from {
		dst[k] = src[i]
	}
}
