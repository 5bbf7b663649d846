package kernel

import "math"

// Cholesky is factor.Cholesky for a triangle that fits in cache. It packs each
// panel of columns once, and finishes it by substitution in those before it.
func Cholesky[F Float](t Team, a Matrix[F]) bool {
	l, n := routinesOf[F](), a.Rows
	t.flops.Add(int64(n*n) * int64(3*a.Cols-2*n) / 3)
	shared := scratches.Get().(*scratch)
	defer scratches.Put(shared)
	size, own := roundUp(n, l.mr), ceilDiv(n, l.nr)
	panels, corners := take[F](&shared.a, own*(own+1)/2*l.nr*l.nr), take[F](&shared.b, size*l.mr)
	panel := func(j int) []F { return panels[j*(j+1)/2*l.nr*l.nr:] }

	finish := func(j int, x []F) bool {
		lo, rows := j*l.nr, min(n, (j+1)*l.nr)
		cols := min(l.nr, a.Cols-lo)
		pack(x, a.View(0, lo, rows, cols), l.nr)
		clear(x[rows*l.nr : roundUp(rows, l.mr)*l.nr])
		for i := 0; i < rows; i += l.mr {
			strip, corner := x[i*l.nr:], corners[i*l.mr:][:l.mr*l.mr]
			if i > 0 {
				l.tile(i, panel(i / l.nr)[i%l.nr:], 1, l.nr, x, strip, l.nr, -1, 1)
			}
			if i >= lo && !factorCorner(corner, strip[i-lo:], l.nr, l.mr, min(l.mr, n-i)) {
				return false
			}
			l.forward(corner, strip)
		}
		for i := range rows {
			from := max(0, i-lo)
			copy(a.Data[i*a.RowStride+lo+from:], x[i*l.nr+from:i*l.nr+cols])
		}
		return true
	}
	for j := range own {
		if !finish(j, panel(j)) {
			return false
		}
	}
	t.Worth(float64(n*n*(a.Cols-n))).For(ceilDiv(a.Cols, l.nr)-own, func(j int) {
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		finish(own+j, take[F](&s.b, size*l.nr))
	})
	return true
}

// factorCorner sets the mr×mr tile tri to the lower Cholesky factor of a's
// upper n×n triangle, with its diagonal inverted, as forward wants it.
func factorCorner[F Float](tri, a []F, lda, mr, n int) bool {
	clear(tri)
	for j := range n {
		done := tri[j*mr:][:j]
		for i := j; i < n; i++ {
			v, row := a[j*lda+i], tri[i*mr:][:j+1]
			for p, w := range done {
				v -= w * row[p]
			}
			switch {
			case i > j:
				row[j] = v * tri[j*mr+j]
			case v > 0:
				row[j] = F(1 / math.Sqrt(float64(v)))
			default:
				return false
			}
		}
	}
	return true
}
