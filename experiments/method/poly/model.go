package poly

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/sample"
)

// A basis is a fixed set of terms.
type basis interface {
	size() int
	// check refuses rows whose terms would overflow.
	check(x kernel.Mat) error
	// expand writes the terms of each row of x as a column of dst.
	expand(t kernel.Team, dst, x kernel.Mat)
}

// blockRows is how many rows are expanded at a time.
const blockRows = 1200

// A stream expands rows a block at a time, so that P is never stored.
type stream struct {
	basis
	extra   int // rows left free under each block
	scratch []float64
}

func newStream(b basis, rows, extra int) stream {
	return stream{b, extra, make([]float64, (b.size()+extra)*min(rows, blockRows))}
}

// each visits the terms of rows lo to hi-1 of x, in order, one row a column.
func (s stream) each(t kernel.Team, x kernel.Mat, visit func(block kernel.Mat, lo, hi int)) {
	t.Solo().Chunks(x.Rows, blockRows, func(lo, hi int) {
		block := kernel.Shape(s.scratch, s.size()+s.extra, hi-lo)
		s.expand(t, block.RowRange(0, s.size()), x.RowRange(lo, hi))
		visit(block, lo, hi)
	})
}

type model struct {
	terms           basis
	weights         kernel.Mat // a column for each class
	classes         []int
	inputs, threads int
}

// unless returns the model, or the error that spoilt it.
func (m model) unless(err error) (annet.Labeller, error) {
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Classify gives each row the class with the highest score.
func (m model) Classify(ctx context.Context, x mat.Matrix) ([]int, error) {
	rows, err := sample.Inputs(x, m.inputs)
	if err != nil {
		return nil, err
	}
	if err := m.terms.check(rows); err != nil {
		return nil, err
	}
	scores := m.scores(kernel.NewTeam(ctx, m.threads), rows)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return sample.Argmax(scores, m.classes), nil
}

func (m model) scores(t kernel.Team, x kernel.Mat) kernel.Mat {
	scores := kernel.New(x.Rows, len(m.classes))
	newStream(m.terms, x.Rows, 0).each(t, x, func(block kernel.Mat, lo, hi int) {
		t.Mul(scores.RowRange(lo, hi), 1, block.T(), m.weights, 0)
	})
	return scores
}
