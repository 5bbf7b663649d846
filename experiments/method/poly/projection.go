package poly

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
)

// projection is TERRP's basis: 1, then atan(w·u + b) for each row (w, b) of
// weights, where u = (x − mean)/spread.
type projection struct {
	mean    []float64
	spread  float64
	weights kernel.Mat
}

func newProjection(x kernel.Mat, width int, seed uint64) projection {
	p := projection{make([]float64, x.Cols), 1, kernel.Random(width, x.Cols+1, seed)}
	for i := range x.Rows {
		kernel.Axpy(1/float64(x.Rows), x.Row(i), p.mean)
	}
	sum, u := 0.0, make([]float64, x.Cols)
	for i := range x.Rows {
		sum += kernel.Dot(floats.SubTo(u, x.Row(i), p.mean), u)
	}
	if spread := math.Sqrt(sum / float64(x.Rows)); spread > 0 {
		p.spread = spread
	}
	return p
}

func (p projection) size() int { return 1 + p.weights.Rows }

func (projection) check(kernel.Mat) error { return nil }

func (p projection) expand(t kernel.Team, dst, x kernel.Mat) {
	u := kernel.New(x.Rows, x.Cols+1)
	for i := range x.Rows {
		kernel.Scale(1/p.spread, floats.SubTo(u.Row(i)[:x.Cols], x.Row(i), p.mean))
		u.Set(i, x.Cols, 1)
	}
	fill(dst.Row(0), 1)
	t.Do(kernel.Product{C: dst.RowRange(1, dst.Rows), A: p.weights, B: u.T(), Alpha: 1, Then: kernel.Atan})
}
