package lstsq

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

// The filter ends when a quarter more degree moves the fitted values, relative
// to their size, by less than exactChange, or from closeDegree on by less than
// closeChange, which is about what a single direction contributes.
const (
	exactChange = 1e-13
	closeChange = 0.005
	closeDegree = 200
)

// lanczos applies g(M), for a symmetric M with its spectrum in [0, 1]:
// g(μ) is kept(μ) below the edge and 0 from there on.
type lanczos struct {
	team   kernel.Team
	apply  func(v kernel.Mat) // overwrites v with M·v
	kept   func(mu float64) float64
	edge   float64
	degree int // at most
	report func(done float64)
}

// A chain is the three-term recurrence that starts from one vector.
type chain struct {
	norm          float64
	vectors       [][]float64
	diagonal, off []float64
	weights       []float64 // g(M)·start/norm, in terms of vectors
	above         float64   // the start's share of squared norm beyond the edge
}

// filter overwrites x with g(M)·x. Random probes ride along, and count the
// eigenvalues beyond the edge. They must converge too, so that an eigenvalue
// which x happens to miss is still found.
//
// angle is 0 if the result is exact. Otherwise it is the width in θ, where
// μ = sin²(θ/2), below which the polynomial cannot tell eigenvalues apart.
func (l lanczos) filter(x kernel.Mat) (dropped, angle float64) {
	n := x.Rows
	current, work := kernel.Random(probeCount, n, 2), kernel.New(n, probeCount)
	current.RowRange(0, x.Cols).Copy(x.T())
	chains := make([]chain, probeCount)
	for i := range chains {
		chains[i].norm = floats.Norm(current.Row(i), 2)
		chains[i].push(current.Row(i), chains[i].norm, nil)
	}
	for k, check := 1, 1; l.team.Err() == nil; k++ {
		l.team.Copy(work, current.T())
		l.apply(work)
		l.team.Copy(current, work.T())
		l.report(float64(k) / float64(k+closeDegree)) // the last degree is not known
		changes := make([]float64, len(chains))
		l.team.Worth(float64(300*n)).For(len(chains), func(i int) {
			chains[i].step(current.Row(i), i < x.Cols)
			if k >= check || k == l.degree {
				changes[i] = chains[i].evaluate(l)
			}
		})
		if k < check && k < l.degree {
			continue
		}
		if k > 1 && k >= check && floats.Max(changes) < exactChange {
			break
		}
		if k == l.degree || k >= closeDegree && floats.Max(changes[:x.Cols]) < closeChange {
			angle = math.Pi / float64(k)
			break
		}
		check = k + 1 + k/4
	}

	result := kernel.New(x.Cols, n)
	l.team.For(x.Cols, func(i int) {
		for k, weight := range chains[i].weights {
			kernel.Axpy(chains[i].norm*weight, chains[i].vectors[k], result.Row(i))
		}
	})
	x.Copy(result.T())
	for _, probe := range chains[x.Cols:] {
		dropped += probe.above * float64(n) / float64(probeCount-x.Cols)
	}
	return dropped, angle
}

// push normalises w in place and makes a copy, in spare if it is given, the next vector.
func (c *chain) push(w []float64, norm float64, spare []float64) {
	if norm > 1e-300 {
		kernel.Scale(1/norm, w)
	}
	c.vectors = append(c.vectors, append(spare[:0], w...))
}

// step takes w = M times the last vector, and leaves the next vector in it.
func (c *chain) step(w []float64, keep bool) {
	var spare []float64
	k := len(c.diagonal)
	if k > 0 {
		kernel.Axpy(-c.off[k-1], c.vectors[k-1], w)
		if !keep {
			spare, c.vectors[k-1] = c.vectors[k-1], nil
		}
	}
	alpha := kernel.Dot(c.vectors[k], w)
	kernel.Axpy(-alpha, c.vectors[k], w)
	beta := floats.Norm(w, 2)
	c.diagonal, c.off = append(c.diagonal, alpha), append(c.off, beta)
	c.push(w, beta, spare)
}

// evaluate applies g to the tridiagonal so far, and returns how far that moved
// the result.
func (c *chain) evaluate(l lanczos) (change float64) {
	k := len(c.diagonal)
	ritz := factor.Tridiagonal(l.team.Solo(), c.diagonal, c.off[:k-1])
	start := kernel.New(k, 1)
	start.Data[0] = 1
	shares := ritz.Vectors.To(start)
	c.above = 0
	for i, mu := range ritz.Values {
		if mu < l.edge {
			shares.Data[i] *= l.kept(mu)
		} else {
			c.above += shares.Data[i] * shares.Data[i]
			shares.Data[i] = 0
		}
	}
	before := make([]float64, k)
	copy(before, c.weights)
	c.weights = ritz.Vectors.From(shares).Data
	return floats.Distance(c.weights, before, 2)
}
