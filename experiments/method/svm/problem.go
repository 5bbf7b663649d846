package svm

import (
	"math"

	"github.com/annet/annet/internal/kernel"
)

// A problem is one pair's dual, or the part of it that is still undecided. It
// is padded to whole runs with variables that cannot move.
type problem struct {
	space  *space
	points kernel.Mat // one in each column

	diagonal []float64 // Kᵢᵢ
	weight   []float64 // β
	bound    []float64 // yC: β lies between it and 0
	gradient []float64 // y − Kβ
	up, down []float64 // 0 where β may rise (fall), else −∞ (+∞)

	rows   cache
	budget int // kernel values that this problem and its parts may keep

	storage []float64
	kept    []int    // the variables of part
	part    *problem // its storage is reused
}

// reset makes room for n variables, all fixed at zero.
func (p *problem) reset(s *space, n, budget int) {
	n = (n + kernel.Run - 1) / kernel.Run * kernel.Run
	vectors := []*[]float64{&p.diagonal, &p.weight, &p.bound, &p.gradient, &p.up, &p.down}
	p.storage = resize(p.storage, (len(vectors)+s.dims())*n)
	clear(p.storage)
	for k, v := range vectors {
		*v = p.storage[k*n:][:n]
	}
	for i := range n {
		p.up[i], p.down[i] = math.Inf(-1), math.Inf(1)
	}
	p.space, p.points, p.budget = s, kernel.Shape(p.storage[len(vectors)*n:], s.dims(), n), budget
	p.rows.reset(n, budget/2)
}

// limits returns the interval of variable i.
func (p *problem) limits(i int) (lo, hi float64) {
	if p.bound[i] < 0 {
		return p.bound[i], 0
	}
	return 0, p.bound[i]
}

// set assigns a weight and its masks, and leaves the gradient to the caller.
func (p *problem) set(i int, weight float64) {
	lo, hi := p.limits(i)
	p.weight[i], p.up[i], p.down[i] = weight, 0, 0
	if weight >= hi {
		p.weight[i], p.up[i] = hi, math.Inf(-1)
	}
	if weight <= lo {
		p.weight[i], p.down[i] = lo, math.Inf(1)
	}
}

// row returns row i of K.
func (p *problem) row(i int) []float64 {
	row, found := p.rows.row(i)
	if found {
		return row
	}
	clear(row)
	n, points := len(row), p.points.Data
	for k := range p.points.Rows {
		if v := points[p.space.partner(k)*n+i]; v != 0 {
			kernel.Axpy(v, points[k*n:][:n], row)
		}
	}
	p.space.finish(row)
	return row
}

// bias returns the constant of the decision function. At the optimum it equals
// the gradient of every free variable, and lies between those of the others.
func (p *problem) bias() float64 {
	sum, free := 0.0, 0.0
	for i, g := range p.gradient {
		if p.up[i] == 0 && p.down[i] == 0 {
			sum, free = sum+g, free+1
		}
	}
	if free > 0 {
		return sum / free
	}
	_, high, low := p.extremes()
	return (high + low) / 2
}

// extremes returns the highest gradient among the variables that may rise,
// with its position, and the lowest among those that may fall. The weights
// are optimal once high ≤ low.
func (p *problem) extremes() (i int, high, low float64) {
	i, low = kernel.Extremes(p.gradient, p.up, p.down)
	return i, p.gradient[i] + p.up[i], low
}
