package svm

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/sample"
)

// A group is the training rows of one class.
type group struct {
	firstRow int
	points   kernel.Mat // one in each column
	diagonal []float64
	weights  kernel.Mat // row c holds the points' β against class c
}

// problems keeps each thread's storage from one pair to the next.
var problems = sync.Pool{New: func() any { return new(problem) }}

func fit(ctx context.Context, set sample.Set, s space, o options) (*Model, error) {
	if err := positive("C", o.cost); err != nil {
		return nil, err
	}
	q := len(set.Classes)
	if err := memory.NewBudget(0).Check(o.floats(set.X.Rows, set.X.Cols, q)); err != nil {
		return nil, err
	}
	groups, err := split(set, &s)
	if err != nil {
		return nil, err
	}
	// LIBSVM numbers the classes as it meets them, and that order settles ties.
	slices.SortFunc(groups, func(a, b group) int { return a.firstRow - b.firstRow })
	m := &Model{space: s, bias: kernel.New(q, q), threads: o.threads}
	var stopped atomic.Bool
	kernel.NewTeam(ctx, o.threads).For(q*q, func(pair int) {
		a, b := pair/q, pair%q
		if a >= b {
			return
		}
		p := problems.Get().(*problem)
		defer problems.Put(p)
		p.pose(&s, groups[a], groups[b], o)
		if left := o.steps; !p.solve(ctx, o.tolerance, &left) {
			stopped.Store(true)
		}
		first := copy(groups[a].weights.Row(b), p.weight)
		copy(groups[b].weights.Row(a), p.weight[first:])
		m.bias.Set(a, b, p.bias())
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	m.stopped = stopped.Load()
	for _, g := range groups {
		m.classes, m.support = append(m.classes, set.Classes[set.Codes[g.firstRow]]), append(m.support, g.support())
	}
	return m, nil
}

// split sorts the rows into classes.
func split(set sample.Set, s *space) ([]group, error) {
	groups, point := make([]group, len(set.Classes)), make([]float64, s.dims())
	for c, rows := range set.ByClass() {
		g := group{rows[0], kernel.New(s.dims(), len(rows)), make([]float64, len(rows)), kernel.New(len(groups), len(rows))}
		for i, row := range rows {
			square := s.place(point, set.X.Row(row))
			if err := s.check(row, square, true); err != nil {
				return nil, err
			}
			g.diagonal[i] = s.own(square)
			for k, v := range point {
				g.points.Set(k, i, v)
			}
		}
		groups[c] = g
	}
	return groups, nil
}

// pose sets up the problem with y = 1 for one group and −1 for the other.
func (p *problem) pose(s *space, plus, minus group, o options) {
	p.reset(s, plus.points.Cols+minus.points.Cols, o.cache)
	at, y := 0, 1.0
	for _, g := range []group{plus, minus} {
		p.points.ColRange(at, at+g.points.Cols).Copy(g.points)
		for _, own := range g.diagonal {
			p.diagonal[at], p.bound[at], p.gradient[at] = own, y*o.cost, y
			p.set(at, 0)
			at++
		}
		y = -y
	}
}

// support keeps the points that have weight against any class.
func (g group) support() vectors {
	weights := g.weights.T().Clone()
	var kept []int
	for i := range weights.Rows {
		if slices.ContainsFunc(weights.Row(i), func(w float64) bool { return w != 0 }) {
			kept = append(kept, i)
		}
	}
	return vectors{g.points.T().Clone().Pick(kept), weights.Pick(kept)}
}

// floats counts the groups and the model, and on each thread a problem with
// its parts and their caches, whose pages lack at most a row.
func (o options) floats(rows, inputs, classes int) float64 {
	m, d, q := float64(rows+kernel.Run), float64(inputs+2), float64(classes)
	return 3*m*(d+q) + q*q + min(float64(o.threads), q*q/2)*(2*m*(d+10)+min(2, 1+m/pageSize)*min(float64(o.cache), 2*m*m)+8*pageSize)
}

func (o options) memory(rows, inputs, classes int) uint64 {
	return memory.Bytes(o.floats(rows, inputs, classes))
}
