package ffnet

import (
	"slices"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

// twoLayer is the system of a network with one hidden layer, whose targets all
// have the same range.
//
// With a sample to a row, let X be the inputs, A the hidden outputs (each with
// its ones), D the slopes, and V the output weights less their biases. Let Z
// have a column (j,a) = Dⱼ∘Xₐ for each hidden weight. Apart from the targets'
// scale, JᵀJ then has the blocks
//
//	hidden (j,a), hidden (k,b):   (VᵀV)[j,k] · (ZᵀZ)[(j,a),(k,b)]
//	hidden (j,a), output (c,k):   V[c,j] · (ZᵀA)[(j,a),k]
//	output, output:               I ⊗ AᵀA
//
// ZᵀZ is symmetric in j,k and in a,b separately, so only a quarter of it is
// computed. Eliminating the output weights keeps the form of the first block,
// with ZᵀZ − ZᵀA(AᵀA + ridge·I)⁻¹AᵀZ in the place of ZᵀZ. No large product
// grows with the number of outputs.
type twoLayer[F kernel.Float] struct {
	backprop
	summer summer[F]
	place  [][]int // upperIndex of a, b

	d, a, v        kernel.Matrix[F]
	zz, za, aa, vv kernel.Matrix[F] // kept undamped, so that a rejected step sums nothing again

	outer   kernel.Matrix[F] // [AᵀA AᵀZ g], the output weights' equations
	inner   kernel.Matrix[F] // the hidden weights' equations
	hidden  kernel.Matrix[F] // their right side, and then their step
	through kernel.Matrix[F] // a vector of A's width for each hidden unit
}

// A summer does the sums over the samples, which take most of the time.
type summer[F kernel.Float] interface {
	// Sum sets za to ZᵀA, and zz to ZᵀZ with a row for each j ≤ k and a column
	// for each a ≤ b. d is Dᵀ.
	Sum(t kernel.Team, zz, za, d, a kernel.Matrix[F])
}

// upperIndex is the place of (j, k) or (k, j) in an n×n upper triangle, read by rows.
func upperIndex(j, k, n int) int {
	j, k = min(j, k), max(j, k)
	return j*(2*n-j-1)/2 + k
}

func (s shape) twoLayers() bool {
	differs := func(t span) bool { return t.radius != s.targets[0].radius }
	return len(s.widths) == 3 && !slices.ContainsFunc(s.targets, differs)
}

func newTwoLayer[F kernel.Float](p backprop) twoLayer[F] {
	x, h, q := kernel.Convert[F](p.in[0]), p.widths[1], p.widths[2]
	n := h * x.Rows
	s := twoLayer[F]{
		backprop: p, d: kernel.Make[F](h+1, x.Cols), a: kernel.Make[F](x.Cols, h+1), v: kernel.Make[F](q, h),
		zz: kernel.Make[F](h*(h+1)/2, x.Rows*(x.Rows+1)/2), za: kernel.Make[F](n, h+1),
		aa: kernel.Make[F](h+1, h+1), vv: kernel.Make[F](h, h),
		outer: kernel.Make[F](h+1, h+1+n+q), inner: kernel.Make[F](n, n+1),
		hidden: kernel.Make[F](h, x.Rows), through: kernel.Make[F](h+1, h),
	}
	for a := range x.Rows {
		s.place = append(s.place, make([]int, x.Rows))
		for b := range x.Rows {
			s.place[a][b] = upperIndex(a, b, x.Rows)
		}
	}
	if levels, ok := newByLevels(x, h, p.team.Threads()); ok {
		s.summer = levels
	} else {
		s.summer = newByPairs(x, h, p.team.Threads())
	}
	return s
}

func twoLayerSize(rows, inputs, hidden, outputs float64) float64 {
	n, dd, xx := hidden*(inputs+1), hidden*(hidden+1)/2, (inputs+1)*(inputs+2)/2
	pairs, levels := rows*xx+2*(dd+n), rows*(hidden+xx/2)+dd*xx+n*(hidden+1)
	return n*(n+1) + dd*xx + (hidden+1)*(2*rows+2*n+4*hidden+2*outputs) + max(pairs, levels)
}

func (s twoLayer[F]) form(w weights) {
	kernel.Assign(s.d, s.in[1]) // on its way: to convert and transpose at once is slow
	s.a.Copy(s.d.T())
	d := s.d.RowRange(0, s.v.Cols)
	kernel.Assign(d, s.slopes[0])
	kernel.Assign(s.v, w.layers[1])
	s.summer.Sum(s.team, s.zz, s.za, d, s.a)
	kernel.Gram(s.team, s.aa, 1, s.a, 0)
	kernel.Gram(s.team, s.vv, 1, s.v, 0)
}

func (s twoLayer[F]) solve(step, g weights, ridge float64) bool {
	t, h, p, n := s.team, s.v.Cols, len(s.place), s.inner.Rows
	scale := 1 / (s.targets[0].radius * s.targets[0].radius)
	ridge *= scale

	// With RᵀR = AᵀA + ridge·I, u becomes R⁻ᵀAᵀZ and y the like for g.
	r, u, y := s.outer.ColRange(0, h+1), s.outer.ColRange(h+1, h+1+n), s.outer.ColRange(h+1+n, s.outer.Cols)
	r.Copy(s.aa)
	r.AddDiagonal(F(ridge))
	u.Copy(s.za.T())
	kernel.Assign(y, g.layers[1].T())
	if !factor.Cholesky(t, s.outer) {
		return false
	}

	hidden := s.hidden
	kernel.Assign(hidden, g.layers[0])
	kernel.Mul(t, s.through, 1, y, s.v, 0)
	for k := range h + 1 {
		for j := range h {
			kernel.Axpy(-s.through.At(k, j), u.Row(k)[j*p:][:p], hidden.Row(j))
		}
	}
	s.complement(u)
	if !solveDamped(t, s.inner, F(ridge), hidden.Data) {
		return false
	}

	for k := range h + 1 {
		for j := range h {
			s.through.Set(k, j, kernel.Dot(hidden.Row(j), u.Row(k)[j*p:]))
		}
	}
	kernel.Mul(t, y, -1, s.through, s.v.T(), 1)
	kernel.Solve(t, kernel.Upper, r, y)
	kernel.Assign(step.layers[0], hidden)
	kernel.Assign(step.layers[1], y.T())
	kernel.Scale(scale, step.all)
	return true
}

// complement sets inner to ZᵀZ − uᵀu, with block j,k multiplied by (VᵀV)[j,k].
func (s twoLayer[F]) complement(u kernel.Matrix[F]) {
	h, p := s.v.Cols, len(s.place)
	kernel.Gram(s.team, s.inner.ColRange(0, u.Cols), 1, u, 0)
	s.team.Worth(8*float64(u.Cols*u.Cols)).For(h, func(j int) {
		for k := j; k < h; k++ {
			zz, vv := s.zz.Row(upperIndex(j, k, h)), s.vv.At(j, k)
			for a, place := range s.place {
				row, first := s.inner.Row(j*p + a)[k*p:][:p], 0
				if k == j {
					first = a
				}
				for b := first; b < p; b++ {
					row[b] = vv * (zz[place[b]] - row[b])
				}
			}
		}
	})
}
