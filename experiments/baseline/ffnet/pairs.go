package ffnet

import "github.com/annet/annet/internal/kernel"

const (
	run   = 384 // samples that are worked on together
	block = 160 // pair products of a run that stay in L2
)

// A pair is two rows of signals, standing for their elementwise product.
type pair struct{ u, v []float64 }

// allPairs pairs each row of u with each row of v.
func allPairs(u, v kernel.Mat) (pairs []pair) {
	for j := range u.Rows {
		for k := range v.Rows {
			pairs = append(pairs, pair{u.Row(j), v.Row(k)})
		}
	}
	return pairs
}

// upperPairs pairs each row of u with itself and those after it.
func upperPairs(u kernel.Mat) (pairs []pair) {
	for j := range u.Rows {
		pairs = append(pairs, allPairs(u.RowRange(j, j+1), u.RowRange(j, u.Rows))...)
	}
	return pairs
}

// upperIndex is the place of (j, k), in either order, among upperPairs of n rows.
func upperIndex(j, k, n int) int {
	j, k = min(j, k), max(j, k)
	return j*(2*n-j-1)/2 + k
}

// products writes out the pairs, one to a row of dst, from sample lo on.
func products(dst kernel.Mat, pairs []pair, lo int) {
	for r, p := range pairs {
		multiply(dst.Row(r), p.u[lo:], p.v[lo:])
	}
}

// mulPairs sets dst to P·b, where the pairs are P's rows. It forms P a block
// at a time, in scratch, which has a row for each thread.
func mulPairs(t kernel.Team, dst kernel.Mat, pairs []pair, b, scratch kernel.Mat) {
	dst.Zero()
	t.For(scratch.Rows, func(part int) {
		for lo := 0; lo < b.Rows && t.Err() == nil; lo += run {
			samples := b.RowRange(lo, min(b.Rows, lo+run))
			for first := part * block; first < len(pairs); first += scratch.Rows * block {
				end := min(len(pairs), first+block)
				p := kernel.Shape(scratch.Row(part), end-first, samples.Rows)
				products(p, pairs[first:end], lo)
				t.Solo().Mul(dst.RowRange(first, end), 1, p, samples, 1)
			}
		}
	})
}

// multiply fills dst with the elementwise product of u and v.
func multiply(dst, u, v []float64) {
	u, v = u[:len(dst)], v[:len(dst)]
	for i := range dst {
		dst[i] = u[i] * v[i]
	}
}
