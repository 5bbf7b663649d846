package lstsq

import (
	"math"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

// BlockRows is how many rows of H exist at a time.
const BlockRows = 3840

// A stream reduces [H Y] to a triangle [R C] with RᵀR = HᵀH + δ²I and
// RᵀC = HᵀY. The shift δ is close to τ. It keeps R invertible, and is taken
// out again when the cut-off is applied.
type stream struct {
	Solver
	h     Matrix
	y     kernel.Mat
	m, n  int
	block kernel.Mat // column-major space for rows of [H Y]
	r     factor.Triangle
	front int // the column of H that has changed places with the first
}

// tall solves for an h with no more columns than rows. size sets the cut-off.
func (s Solver) tall(h Matrix, y kernel.Mat, size int) Solution {
	t := s.Team
	m, n := h.Dims()
	// A stride that is a power of two would put all columns in one cache set.
	height := (m-1)/((m-1)/BlockRows+1) + 1
	block := kernel.New(n+y.Cols, (height+7)&^7|8).T().RowRange(0, height)
	st := &stream{Solver: s, h: h, y: y, m: m, n: n, block: block, r: factor.NewTriangle(n, y.Cols)}

	sample := st.sample()
	estimate := factor.Norm(t, sample)
	shift, route := s.tau(estimate, size), "graded Cholesky"
	if !st.graded(sample, estimate, shift) {
		st.householder(shift)
		route = "QR"
	}
	norm := st.r.Norm(t)
	norm = math.Sqrt(max(0, (norm-shift)*(norm+shift)))
	tau := s.tau(norm, size)
	if norm <= tau {
		return Solution{X: kernel.New(n, y.Cols), CutOff: tau, Route: "zero"}
	}
	if shift > 4*tau || shift < tau/4 { // the sample misjudged σ₁
		shift, route = tau, "QR"
		st.householder(shift)
	}
	solution := s.cut(st.r, shift, tau)
	solution.X.SwapRows(0, st.front)
	solution.Route = route + ", " + solution.Route
	return solution
}

// sample returns evenly spaced rows of H, scaled to stand for them all.
func (st *stream) sample() kernel.Mat {
	rows := min(st.block.Rows, max(512, 4*pivotColumns(st.n)))
	step := (st.m/rows - 1) | 1 // odd, to cut across most periodic orders
	sample := st.block.View(0, 0, rows, st.n)
	st.fill(sample, 0, (rows-1)*step+1, step)
	sample.Scale(math.Sqrt(float64(st.m) / float64(rows)))
	return sample
}

func (st *stream) fill(dst kernel.Mat, lo, hi, step int) {
	st.h.Rows(st.Team, lo, hi, step).Fill(st.Team, dst)
	dst.T().SwapRows(0, st.front)
}

// each makes [H Y] a block at a time. use may overwrite the block.
func (st *stream) each(use func(block kernel.Mat)) {
	t := st.Team
	for lo := 0; lo < st.m && t.Err() == nil; lo += st.block.Rows {
		hi := min(st.m, lo+st.block.Rows)
		block := st.block.RowRange(0, hi-lo)
		st.fill(block.ColRange(0, st.n), lo, hi, 1)
		t.Copy(block.ColRange(st.n, block.Cols), st.y.RowRange(lo, hi))
		use(block)
		st.report(0.9 * float64(hi) / float64(st.m))
	}
}

// householder is the route that is always safe, in 2mn² flops.
func (st *stream) householder(shift float64) {
	st.r.Reset(shift)
	st.each(func(block kernel.Mat) { st.r.Absorb(st.Team, block) })
}
