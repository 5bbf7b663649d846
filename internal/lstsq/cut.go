package lstsq

import (
	"cmp"
	"math"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

const (
	probeCount  = 24 // random vectors in a check: as cheap as one, on a tile this wide
	filterWidth = 16 // targets filtered together, which leaves 8 probes or more
	trialDegree = 24 // beyond it, an affordable SVD is the better buy
)

// maxDegree limits the filter's polynomial, and with it the filter's time and
// memory, for a triangle of order n.
func maxDegree(n int) int { return max(200, min(1000, 6_000_000/n)) }

// cut turns a stream's triangle into pinv(H)·Y.
func (s Solver) cut(r factor.Triangle, shift, tau float64) Solution {
	n, c, limit := r.Order(), r.Side(), cmp.Or(s.exactLimit, exactLimit)
	if n > limit {
		return s.filter(r, c, shift, tau, maxDegree(n))
	}
	if n > 100 && c.Cols <= 2*filterWidth {
		trial := s.filter(r, c, shift, tau, trialDegree)
		if trial.Blur == 0 && trial.Rank == n {
			return trial
		}
		if trial.Blur > 0 && n > limit/2 {
			if solution, ok := s.crowded(r, c, shift, tau); ok {
				return solution
			}
		}
	}
	solution := Solution{CutOff: tau, Route: "SVD"}
	solution.X = factor.NewSVD(s.Team, r.Square()).Apply(func(shifted float64) float64 {
		square := (shifted - shift) * (shifted + shift) // H's own singular value, squared
		if square <= tau*tau {
			return 0
		}
		solution.Rank++
		return shifted / square
	}, c)
	return solution
}

// filter applies the cut-off with triangular solves alone. M = δ²(RRᵀ)⁻¹ has the
// eigenvalues μ = δ²/(σ²+δ²), so pinv(H)·Y = R⁻¹·g(M)·C, where g(μ) is 1/(1−μ)
// for σ > τ and 0 otherwise. If nothing is near τ, a low degree gives g exactly.
func (s Solver) filter(r factor.Triangle, c kernel.Mat, shift, tau float64, degree int) Solution {
	t, n := s.Team, r.Order()
	edge := muOf(tau, shift)
	run := func(x kernel.Mat, first, second func(kernel.Team, kernel.Mat), kept func(mu float64) float64) (dropped, blur float64) {
		l := lanczos{team: t, report: s.report, degree: degree, edge: edge, kept: kept, apply: func(v kernel.Mat) {
			first(t, v)
			second(t, v)
			v.Scale(shift * shift)
		}}
		for lo := 0; lo < x.Cols && t.Err() == nil; lo += filterWidth {
			count, angle := l.filter(x.ColRange(lo, min(x.Cols, lo+filterWidth)))
			dropped, blur = max(dropped, count), max(blur, angle/(2*math.Sqrt(edge*(1-edge))))
		}
		return dropped, blur
	}

	x := c.Clone()
	dropped, blur := run(x, r.Solve, r.SolveT, func(mu float64) float64 { return 1 / (1 - mu) })
	r.Solve(t, x)
	if blur == 0 && dropped > 0 && degree > trialDegree {
		// R⁻¹ has magnified the rounding left in the dropped directions.
		_, blur = run(x, r.SolveT, r.Solve, func(float64) float64 { return 1 })
	}
	return Solution{
		X: x, CutOff: tau, Blur: blur, Route: "Lanczos filter",
		Rank: n - min(n-1, int(math.Ceil(dropped))), RankEstimated: blur > 0 || dropped > 0,
	}
}

// crowded applies the filter's g exactly, from the eigenvalues of M, in under half
// the time of an SVD. R⁻¹ magnifies rounding by 1/τ, so that serves only if pinv
// does the same: if it keeps a singular value near τ.
func (s Solver) crowded(r factor.Triangle, c kernel.Mat, shift, tau float64) (solution Solution, ok bool) {
	t, n := s.Team, r.Order()
	inverse, m := kernel.Identity(n, shift), kernel.New(n, n)
	r.SolveT(t, inverse)
	t.Gram(m, 1, inverse.T(), 0)
	solution = Solution{CutOff: tau, Route: "eigenvalues"}
	solution.X = factor.NewEigen(t, m).Apply(func(mu float64) float64 {
		if mu >= muOf(tau, shift) {
			return 0
		}
		solution.Rank++
		ok = ok || mu > muOf(2*tau, shift)
		return 1 / (1 - mu)
	}, c)
	r.Solve(t, solution.X)
	return solution, ok
}

// muOf is the eigenvalue μ of M that belongs to the singular value σ.
func muOf(sigma, shift float64) float64 { return shift * shift / (shift*shift + sigma*sigma) }
