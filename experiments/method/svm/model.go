package svm

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/sample"
)

// A Model is a trained machine. It is safe for concurrent use.
type Model struct {
	space   space
	classes []int
	support []vectors  // of each class
	bias    kernel.Mat // of each pair a < b
	stopped bool
	threads int
}

// vectors are one class's support vectors, shared by all its pairs.
type vectors struct {
	points  kernel.Mat // one in each row
	weights kernel.Mat // column c holds their β against class c
}

// A block of kernel values this size stays in L2.
const blockRows, blockVectors = 192, 256

// SupportVectors counts the training rows that have weight in any pair.
func (m *Model) SupportVectors() (n int) {
	for _, v := range m.support {
		n += v.points.Rows
	}
	return n
}

// Warning is empty if every pair converged.
func (m *Model) Warning() string {
	if m.stopped {
		return "stopped at the iteration limit"
	}
	return ""
}

// Classify gives each row the class that wins most pairs. As in LIBSVM, equal
// votes go to the class that the training rows show first, and a drawn pair to
// the later one. (scikit-learn goes by the order of the labels instead.)
func (m *Model) Classify(ctx context.Context, x mat.Matrix) ([]int, error) {
	rows, err := sample.Inputs(x, len(m.space.origin))
	if err != nil {
		return nil, err
	}
	q := len(m.classes)
	size := max(1, min(blockRows, 1<<22/(q*q)))
	team, labels, errs := kernel.NewTeam(ctx, m.threads), make([]int, rows.Rows), make([]error, rows.Rows/size+1)
	team.Chunks(rows.Rows, size, func(lo, hi int) {
		var points kernel.Mat
		if points, errs[lo/size] = m.partners(rows, lo, hi); errs[lo/size] == nil {
			copy(labels[lo:], sample.Argmax(m.votes(m.sums(team.Solo(), points)), m.classes))
		}
	})
	if err := cmp.Or(ctx.Err(), cmp.Or(errs...)); err != nil {
		return nil, err
	}
	return labels, nil
}

// partners returns the points of rows lo to hi-1 as columns, in the order of
// coordinates that multiplies a support vector.
func (m *Model) partners(x kernel.Mat, lo, hi int) (kernel.Mat, error) {
	s := &m.space
	points, point := kernel.New(s.dims(), hi-lo), make([]float64, s.dims())
	for i := lo; i < hi; i++ {
		if err := s.check(i, s.place(point, x.Row(i)), false); err != nil {
			return kernel.Mat{}, err
		}
		for k, v := range point {
			points.Set(s.partner(k), i-lo, v)
		}
	}
	return points, nil
}

// sums returns, in row a·q+b, what class a's support vectors add to the
// decision between a and b at each point.
func (m *Model) sums(t kernel.Team, points kernel.Mat) kernel.Mat {
	q := len(m.classes)
	sums, scratch := kernel.New(q*q, points.Cols), make([]float64, blockVectors*points.Cols)
	for a, v := range m.support {
		t.Chunks(v.points.Rows, blockVectors, func(lo, hi int) {
			k := kernel.Shape(scratch, hi-lo, points.Cols)
			t.Mul(k, 1, v.points.RowRange(lo, hi), points, 0)
			m.space.finish(k.Data)
			t.Mul(sums.RowRange(a*q, a*q+q), 1, v.weights.RowRange(lo, hi).T(), k, 1)
		})
	}
	return sums
}

// votes counts the pairs that each class wins, in a row for each point.
func (m *Model) votes(sums kernel.Mat) kernel.Mat {
	const draw = 1e-12 // the share of a decision's terms that may be rounding
	q := len(m.classes)
	votes := kernel.New(sums.Cols, q)
	for b := range q {
		for a := range b {
			bias, other := m.bias.At(a, b), sums.Row(b*q+a)
			for i, own := range sums.Row(a*q + b) {
				winner := b
				if own+other[i]+bias > draw*math.Abs(own) {
					winner = a
				}
				votes.Data[i*q+winner]++
			}
		}
	}
	return votes
}
