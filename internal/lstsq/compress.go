package lstsq

import (
	"math"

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

// A goal says how closely to compress, and what for.
type goal struct {
	tolerance float64 // on the remainder, as a fraction of σ₁
	images    bool
	// hasty gives up as soon as the decay looks too slow. It suits a caller
	// whose dense alternative is cheap.
	hasty bool
}

// rankLimit is the size of basis at which a dense route costs no more.
func rankLimit(m int) int { return m * 2 / 5 }

// compress finds a Range by block Lanczos, with a pass over each matrix for
// each block. The matrices must be much alike. It returns nil if they are not
// of low rank.
func (s Solver) compress(hs []Outer, g goal) (*Range, error) {
	t := s.Team
	m, _ := hs[0].Dims()
	q := newBasis(t, m)
	q.extend(hs[0].Rows(t, 0, m, (m-1)/blockSize+1).Values(t).Clone(), 0)

	type piece struct{ core, image kernel.Mat }
	pieces := make([][]piece, len(hs))
	var norm, floor, distance float64
	for done, round := 0, 0; ; round++ {
		if done == q.Rows {
			if probe(q, hs[0], 4*floor, round); done == q.Rows {
				break
			}
		}
		copies := 3.0
		if g.images {
			copies += 2 * float64(len(hs))
		}
		if err := s.Budget.Check(copies * float64(q.Rows+blockSize) * float64(m)); err != nil {
			return nil, err
		}
		if t.Err() != nil || q.Rows > rankLimit(m) {
			return nil, t.Err()
		}

		block, before := q.RowRange(done, q.Rows), distance
		for i, h := range hs {
			var p piece
			y := timesRows(t, h, block)
			if g.images {
				p.image = y.Clone()
			}
			if norm == 0 {
				norm = factor.Norm(t, y)
				floor = max(g.tolerance, 8*factor.Eps) * norm
			}
			var d float64
			if p.core, d = q.extend(y, floor); i == 0 {
				distance = d
			}
			pieces[i] = append(pieces[i], p)
		}
		// Extrapolate the decay as a power of the size.
		growth := float64(done+block.Rows) / float64(done)
		done += block.Rows
		final := distance * math.Pow(distance/before, math.Log(float64(rankLimit(m))/float64(done))/math.Log(growth))
		if g.hasty && round >= 2 && final > 30*floor {
			return nil, nil
		}
		s.report(0.9 * min(1, max(0, math.Log(norm/distance)/math.Log(norm/floor))))
	}
	if q.Rows == 0 {
		return nil, t.Err()
	}

	r := &Range{Basis: q.Mat}
	for _, ps := range pieces {
		core, image, lo := kernel.New(q.Rows, q.Rows), kernel.Mat{}, 0
		if g.images {
			image = kernel.New(q.Rows, m)
		}
		for _, p := range ps {
			hi := lo + p.core.Cols
			core.View(0, lo, hi, hi-lo).Copy(p.core.RowRange(0, hi))
			if g.images {
				image.RowRange(lo, hi).Copy(p.image)
			}
			lo = hi
		}
		t.Mirror(core)
		r.Cores, r.Images = append(r.Cores, core), append(r.Images, image)
	}
	return r, t.Err()
}

// probe looks for anything above floor that Lanczos has not reached, by a power
// step from fresh random vectors, and adds what it finds to q.
func probe(q *basis, h Outer, floor float64, round int) {
	t := q.team
	v := kernel.Random(probeCount, q.Cols, uint64(round))
	remove(t, v, q.Mat)
	v = timesRows(t, h, v)
	remove(t, v, q.Mat)
	// The remainder's Frobenius norm is now in sight, and often settles it.
	if size := largestRow(v); size > floor {
		_, v = orthonormal(t, v, 1e-5*size)
		remove(t, v, q.Mat)
		q.extend(timesRows(t, h, v), floor)
	}
}

// timesRows returns rows·h for a symmetric h.
func timesRows(t kernel.Team, h Outer, rows kernel.Mat) kernel.Mat {
	product := kernel.New(rows.Rows, rows.Cols)
	t.Copy(product, Times(t, h, rows.T()).T())
	return product
}
