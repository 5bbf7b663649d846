package ffnet

import "github.com/annet/annet/internal/kernel"

const (
	run   = 384 // samples that are worked on together
	block = 160 // pair products of a run that stay in L2
)

// byPairs sums over any inputs: ZᵀZ is one matrix product, of the slopes' pair
// products with the inputs'.
type byPairs[F kernel.Float] struct {
	x       kernel.Matrix[F]
	xx      kernel.Matrix[F] // Xₐ∘Xᵦ for a ≤ b, in columns
	dd, dx  []pair
	scratch kernel.Matrix[F] // a block for each thread
}

// A pair is a row of each of two matrices, standing for their elementwise product.
type pair struct{ j, k int }

func newByPairs[F kernel.Float](x kernel.Matrix[F], hidden, threads int) byPairs[F] {
	s := byPairs[F]{x: x, xx: kernel.Make[F](x.Cols, x.Rows*(x.Rows+1)/2)}
	for i := range x.Cols {
		row := s.xx.Row(i)
		for a := range x.Rows {
			for b := a; b < x.Rows; b++ {
				row[upperIndex(a, b, x.Rows)] = x.At(a, i) * x.At(b, i)
			}
		}
	}
	for j := range hidden {
		for k := j; k < hidden; k++ {
			s.dd = append(s.dd, pair{j, k})
		}
		for a := range x.Rows {
			s.dx = append(s.dx, pair{j, a})
		}
	}
	s.scratch = kernel.Make[F](min(threads, 1+len(s.dd)/block), block*min(run, x.Cols))
	return s
}

func (s byPairs[F]) Sum(t kernel.Team, zz, za, d, a kernel.Matrix[F]) {
	s.mul(t, zz, s.dd, d, d, s.xx)
	s.mul(t, za, s.dx, d, s.x, a)
}

// mul sets dst to P·b, where P's rows are pairs from u and v. P is formed a
// block at a time.
func (s byPairs[F]) mul(t kernel.Team, dst kernel.Matrix[F], pairs []pair, u, v, b kernel.Matrix[F]) {
	dst.Zero()
	t.For(s.scratch.Rows, func(part int) {
		for lo := 0; lo < b.Rows && t.Err() == nil; lo += run {
			samples := b.RowRange(lo, min(b.Rows, lo+run))
			for first := part * block; first < len(pairs); first += s.scratch.Rows * block {
				end := min(len(pairs), first+block)
				products := kernel.Shape(s.scratch.Row(part), end-first, samples.Rows)
				for r, p := range pairs[first:end] {
					row := products.Row(r)
					x, y := u.Row(p.j)[lo:][:len(row)], v.Row(p.k)[lo:][:len(row)]
					for i := range row {
						row[i] = x[i] * y[i]
					}
				}
				kernel.Mul(t.Solo(), dst.RowRange(first, end), 1, products, samples, 1)
			}
		}
	})
}
