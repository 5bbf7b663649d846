package ridge

import (
	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
)

// blockRows is how many rows of H exist at a time.
const blockRows = 1536

// A System is the normal equations of H and Y, with some of their rows as probes.
type System struct {
	// Copies, if set, says how many identical rows are left out with each probe, itself included.
	Copies []float64

	team         kernel.Team
	gram, factor factor.Triangle
	mean         []float64  // of Y, taken out to keep the digits of a target far from 0
	probes, z    kernel.Mat // a probe is a column
	targets      kernel.Mat // the probes' rows of Y
	unit         float64    // mean diagonal of HᵀH, were H centred
}

// A Solution is the fit at one ridge.
type Solution struct {
	Weights kernel.Mat
	// LeftOut has a row of predictions for each probe, and LeftOutAtHalf the
	// same from the first half of H's columns.
	LeftOut, LeftOutAtHalf kernel.Mat
}

// Need counts the float64s that a System and its solutions take.
func Need(rows, cols, outputs, probes int) float64 {
	n, q := float64(cols), float64(outputs)
	return 2*factor.TriangleSize(cols, outputs) + float64(min(rows, blockRows))*(n+q) + float64(probes)*(2*n+6*q) + 3*n*q
}

// New makes the pass. probes and targets are the same rows of h and y.
func New(t kernel.Team, h lstsq.Matrix, y kernel.Mat, probes lstsq.Matrix, targets kernel.Mat, progress func(done float64)) *System {
	m, n := h.Dims()
	s := &System{
		team: t, gram: factor.NewTriangle(n, y.Cols), factor: factor.NewTriangle(n, y.Cols),
		mean: make([]float64, y.Cols), probes: kernel.New(n, targets.Rows), z: kernel.New(n, targets.Rows), targets: targets,
	}
	for i := range m {
		floats.AddScaled(s.mean, 1/float64(m), y.Row(i))
	}
	space := kernel.New(min(m, blockRows), n+y.Cols)
	for lo := 0; lo < m && t.Err() == nil; lo += blockRows {
		block := space.RowRange(0, min(m-lo, blockRows))
		h.Rows(t, lo, lo+block.Rows, 1).Fill(t, block.ColRange(0, n))
		for i := range block.Rows {
			floats.SubTo(block.Row(i)[n:], y.Row(lo+i), s.mean)
		}
		s.gram.AddGram(t, block)
		progress(float64(lo+block.Rows) / float64(m))
	}
	probes.Rows(t, 0, targets.Rows, 1).Fill(t, s.probes.T())

	sums := triangleRow(s.gram, 0)
	for j := 1; j < n; j++ {
		s.unit += (triangleRow(s.gram, j)[0] - sums[j]*sums[j]/sums[0]) / float64(n-1)
	}
	s.unit = max(s.unit, 1e-8*sums[0]) // every column may be constant
	return s
}

// row is row i of a triangle, from the diagonal on.
func triangleRow(r factor.Triangle, i int) []float64 { return r.Rows(i, i+1).Row(0) }

// Solve fits with λ = ridge times the mean diagonal of the centred HᵀH. It fails
// if that is too little for the normal equations in float64.
func (s *System) Solve(ridge float64) (Solution, bool) {
	t, n := s.team, s.gram.Order()
	t.Worth(10*float64(n)*float64(n)).Chunks(n, 64, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			copy(triangleRow(s.factor, i), triangleRow(s.gram, i))
			if i > 0 {
				triangleRow(s.factor, i)[0] += ridge * s.unit
			}
		}
	})
	if t.Err() != nil || !s.factor.Cholesky(t) {
		return Solution{}, false
	}
	t.Copy(s.z, s.probes)
	s.factor.SolveT(t, s.z)

	c := s.factor.Side()
	fitted, leverage := kernel.New(s.targets.Rows, c.Cols), make([]float64, s.targets.Rows)
	leaveOut := func(lo, hi int) kernel.Mat {
		if lo < hi {
			t.Mul(fitted, 1, s.z.RowRange(lo, hi).T(), c.RowRange(lo, hi), 1)
		}
		for j := lo; j < hi; j++ {
			z := s.z.Row(j)
			kernel.Multiply(z, z, z)
			kernel.Axpy(1, z, leverage)
		}
		return s.leftOut(fitted, leverage)
	}
	half := (n + 1) / 2
	solution := Solution{Weights: c, LeftOutAtHalf: leaveOut(0, half), LeftOut: leaveOut(half, n)}
	s.factor.Solve(t, c)
	floats.AddScaled(c.Row(0), 1/s.probes.At(0, 0), s.mean)
	return solution, t.Err() == nil
}

func (s *System) leftOut(fitted kernel.Mat, leverage []float64) kernel.Mat {
	// A row that the others say nothing about has leverage 1, or by rounding more.
	const least = 1e-12
	out := s.targets.Clone()
	for i := range out.Rows {
		own := leverage[i]
		if s.Copies != nil {
			own *= s.Copies[i]
		}
		for k, y := range out.Row(i) {
			out.Set(i, k, y-(y-s.mean[k]-fitted.At(i, k))/max(1-own, least))
		}
	}
	return out
}
