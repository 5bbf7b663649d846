package lstsq

import (
	"math"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

// A reduction of [H Y] is a triangle [R C] with RᵀR = HᵀH + δ²I and RᵀC = HᵀY.
// The shift δ is close to τ. It keeps R invertible, and is taken out again when
// the cut-off is applied.
type reduction struct {
	r     factor.Triangle
	route string
	// widen is set if R is that of H·Vᵀ, where the orthonormal rows of V span H's. It multiplies by Vᵀ.
	widen func(x kernel.Mat) kernel.Mat
}

// tall solves for an h with no more columns than rows. size sets the cut-off.
func (s Solver) tall(h Matrix, y kernel.Mat, size int) Solution {
	st := s.newStream(h, y)
	sample := st.sample()
	estimate := factor.Norm(s.Team, sample)
	shift := s.tau(estimate, size)
	reduced, ok := st.shortcut(sample, estimate, shift)
	if !ok {
		reduced = st.householder(shift)
	}
	norm := reduced.r.Norm(s.Team)
	norm = math.Sqrt(max(0, (norm-shift)*(norm+shift)))
	tau := s.tau(norm, size)
	if norm <= tau {
		return Solution{X: kernel.New(st.n, y.Cols), CutOff: tau, Route: "zero"}
	}
	if shift > 4*tau || shift < tau/4 { // the sample misjudged σ₁
		shift = tau
		reduced = st.householder(shift)
	}
	s.Progress = st.step(1)
	solution := s.cut(reduced.r, shift, tau)
	if reduced.widen != nil {
		solution.X = reduced.widen(solution.X)
	}
	solution.X.SwapRows(0, st.front)
	solution.Route = reduced.route + ", " + solution.Route
	return solution
}

// householder is the route that is always safe, in 2mn² flops.
func (st *stream) householder(shift float64) reduction {
	r := factor.NewTriangle(st.n, st.y.Cols)
	r.Reset(shift)
	st.each(0.9, func(block kernel.Mat) { r.Absorb(st.Team, block) })
	return reduction{r: r, route: "QR"}
}
