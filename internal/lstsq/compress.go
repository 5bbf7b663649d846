package lstsq

import (
	"math"
	"slices"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

// A Range is an orthonormal basis Q, in rows, on which each of several
// symmetric matrices is H ≈ QᵀTQ.
type Range struct {
	Basis  kernel.Mat
	Cores  []kernel.Mat // each T = Q·H·Qᵀ
	Images []kernel.Mat // each Q·H, if asked for
}

// A goal says how closely to compress, and when to give up.
type goal struct {
	tolerance float64 // on the remainder, as a fraction of σ₁
	images    bool
	// share is the size of basis, as a fraction of the order, at which the
	// caller's dense alternative is as fast. It holds for matrices that are
	// small enough to store; for larger ones memory counts too.
	share float64
}

// largestShare is the size of basis at which compression saves no memory.
const largestShare = 0.4

// A compression is block Lanczos under way.
type compression struct {
	Solver
	goal
	q           *basis
	norm, floor float64   // σ₁ and the tolerance, once the first block has shown them
	blocks      [][]block // for each matrix, the blocks of q that it has multiplied
}

// A block is rows lo to hi-1 of the basis, multiplied by one matrix.
type block struct {
	lo, hi      int
	core, image kernel.Mat
	distance    float64 // of the product from the basis as it then was
}

// compress finds a Range by block Lanczos, with a pass over the matrix for each
// block. The first matrix builds the basis, and the others, which must be much
// like it, add what they lack. It returns nil if they are not of low rank.
func (s Solver) compress(hs []Outer, g goal) (*Range, error) {
	t := s.Team
	m, _ := hs[0].Dims()
	c := compression{Solver: s, goal: g, q: newBasis(t, m), blocks: make([][]block, len(hs))}
	c.q.extend(hs[0].Rows(t, 0, m, (m-1)/blockSize+1).Values(t).Clone(), 0)
	for t.Err() == nil {
		behind := slices.IndexFunc(c.blocks, func(bs []block) bool { return end(bs) < c.q.Rows })
		if behind < 0 {
			if probe(c.q, hs[0], 4*c.floor) {
				continue
			}
			return c.assemble(), t.Err()
		}
		// On a large matrix a wrong forecast could refuse a fit that is possible,
		// so it is made late and with a wide margin.
		size := float64(c.q.Rows)
		if c.q.Rows > 8*blockSize {
			size = max(size, c.forecast(1000))
		}
		if size > largestShare*float64(m) || m <= storeLimit && c.forecast(3) > g.share*float64(m) {
			return nil, nil
		}
		copies := 3
		if g.images {
			copies += 2 * len(hs)
		}
		if err := s.Budget.Check(float64(copies*m) * (size + blockSize)); err != nil {
			return nil, err
		}
		c.blocks[behind] = append(c.blocks[behind], c.multiply(hs[behind], end(c.blocks[behind])))
	}
	return nil, t.Err()
}

func end(blocks []block) int {
	if len(blocks) == 0 {
		return 0
	}
	return blocks[len(blocks)-1].hi
}

// multiply takes the block of the basis that starts at row lo through h.
func (c *compression) multiply(h Outer, lo int) block {
	b := block{lo: lo, hi: min(c.q.Rows, lo+2*blockSize)}
	y := timesRows(c.Team, h, c.q.RowRange(b.lo, b.hi))
	if c.images {
		b.image = y.Clone()
	}
	if c.norm == 0 {
		c.norm = factor.Norm(c.Team, y)
		c.floor = max(c.tolerance, 8*factor.Eps) * c.norm
	}
	b.core, b.distance = c.q.extend(y, c.floor)
	c.report(0.9 * min(1, math.Log(c.norm/b.distance)/math.Log(c.norm/c.floor)))
	return b
}

// forecast extrapolates the decay so far, as a power of the size, to the size
// of basis that comes within margin times the tolerance. It is 0 at first.
func (c *compression) forecast(margin float64) float64 {
	blocks := c.blocks[0]
	if len(blocks) < 3 || blocks[len(blocks)-1].distance <= margin*c.floor {
		return 0
	}
	before, last := blocks[len(blocks)-2], blocks[len(blocks)-1]
	power := math.Log(before.distance/last.distance) / math.Log(float64(last.hi)/float64(before.hi))
	return float64(last.hi) * math.Pow(last.distance/(margin*c.floor), 1/max(power, 1))
}

// assemble joins the blocks. It returns nil for a matrix of zeros.
func (c *compression) assemble() *Range {
	k := c.q.Rows
	if k == 0 {
		return nil
	}
	r := &Range{Basis: c.q.Mat}
	for _, blocks := range c.blocks {
		core, image := kernel.New(k, k), kernel.Mat{}
		if c.images {
			image = kernel.New(k, c.q.Cols)
		}
		for _, b := range blocks {
			core.View(0, b.lo, b.hi, b.hi-b.lo).Copy(b.core.RowRange(0, b.hi))
			if c.images {
				image.RowRange(b.lo, b.hi).Copy(b.image)
			}
		}
		c.Team.Mirror(core)
		r.Cores, r.Images = append(r.Cores, core), append(r.Images, image)
	}
	return r
}

// probe looks for anything above floor that Lanczos has not reached, by a power
// step from fresh random vectors, and reports whether it added any to q.
func probe(q *basis, h Outer, floor float64) bool {
	t, before := q.team, q.Rows
	v := kernel.Random(probeCount, q.Cols, uint64(before))
	remove(t, v, q.Mat)
	v = timesRows(t, h, v)
	remove(t, v, q.Mat)
	// The remainder's Frobenius norm is now in sight, and often settles it.
	if size := largestRow(v); size > floor {
		_, v = factor.Orthonormal(t, v, 1e-5*size)
		remove(t, v, q.Mat)
		q.extend(timesRows(t, h, v), floor)
	}
	return q.Rows > before
}

// timesRows returns rows·h for a symmetric h.
func timesRows(t kernel.Team, h Outer, rows kernel.Mat) kernel.Mat {
	product := kernel.New(rows.Rows, rows.Cols)
	t.Copy(product, Times(t, h, rows.T()).T())
	return product
}
