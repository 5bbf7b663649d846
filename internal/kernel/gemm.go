package kernel

// run carries out p on one thread, in the manner of BLIS: a slab of A is
// packed for L3, a block of B for L2, and the tile routine sweeps each strip
// of the one across the other.
func (p ProductOf[F]) run(t Team) {
	if p.C.empty() {
		return
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	if p.C.Rows == 1 && p.Alpha == 1 && p.Beta == 0 && !p.Upper && p.B.rowMajor() {
		p.row(s)
		return
	}

	l, k := routinesOf[F](), p.A.Cols
	slab := 3072
	if p.C.Cols <= l.nc && !p.A.rowMajor() {
		slab = l.nc // packed A is used once, so keep it in L2
	}
	mc, kc := evenly(p.C.Rows, slab, l.mr), evenly(k, l.kc, 4)
	for i := 0; i < p.C.Rows; i += mc {
		rows := p.part(i, 0, min(mc, p.C.Rows-i), p.C.Cols)
		for d := 0; d < k && !rows.C.empty() && t.Err() == nil; d += kc {
			step, end := rows, min(k, d+kc)
			step.A, step.B = rows.A.ColRange(d, end), rows.B.RowRange(d, end)
			if d > 0 {
				step.Beta = 1
			}
			if end < k {
				step.Then = nil
			}
			step.slab(s)
		}
	}
}

// slab carries out a product that is no deeper than kc.
func (p *ProductOf[F]) slab(s *scratch) {
	l, m, n, k := routinesOf[F](), p.C.Rows, p.C.Cols, p.A.Cols
	// Packing A pays if it is used again and again, or if its strips are scattered in memory.
	inPlace := 0
	if n <= 2*l.nc && p.A.rowMajor() {
		inPlace = m / l.mr * l.mr
	}
	a := take[F](&s.a, roundUp(m-inPlace, l.mr)*k)
	pack(a, p.A.RowRange(inPlace, m).T(), l.mr)

	for j0 := 0; j0 < n; j0 += l.nc {
		j1 := min(n, j0+l.nc)
		b := take[F](&s.b, roundUp(j1-j0, l.nr)*k)
		pack(b, p.B.ColRange(j0, j1), l.nr)
		for i := 0; i < m && p.first(i) < j1; i += l.mr {
			strip, ai, ap := p.A.Data[i*p.A.RowStride:], p.A.RowStride, p.A.ColStride
			if i >= inPlace {
				strip, ai, ap = a[(i-inPlace)*k:], 1, l.mr
			}
			for j := j0; j < j1; j += l.nr {
				panel := b[(j-j0)*k:]
				switch {
				case i+l.mr <= m && j+l.nr <= n && p.first(i+l.mr-1) <= j:
					l.tile(k, strip, ai, ap, panel, p.C.Data[i*p.C.RowStride+j:], p.C.RowStride, p.Alpha, p.Beta)
				case p.first(i) < j+l.nr:
					// A ragged tile goes through a whole one, for the same digits.
					tile := take[F](&s.tile, l.mr*l.nr)
					if p.Beta != 0 {
						clear(tile)
						p.runs(i, j, j+l.nr, func(run []F, r, c int) { copy(tile[r*l.nr+c:], run) })
					}
					l.tile(k, strip, ai, ap, panel, tile, l.nr, p.Alpha, p.Beta)
					p.runs(i, j, j+l.nr, func(run []F, r, c int) { copy(run, tile[r*l.nr+c:]) })
				}
			}
			if p.Then != nil {
				p.runs(i, j0, j1, func(run []F, _, _ int) { p.Then(run) })
			}
		}
	}
}

// runs visits what p writes of the strip at row i, columns j0 to j1-1. Each
// run comes with its position in that block.
func (p *ProductOf[F]) runs(i, j0, j1 int, visit func(run []F, r, c int)) {
	j1 = min(j1, p.C.Cols)
	for r := range min(routinesOf[F]().mr, p.C.Rows-i) {
		if from := max(j0, p.first(i+r)); from < j1 {
			visit(p.C.Data[(i+r)*p.C.RowStride:][from:j1], r, from-j0)
		}
	}
}

// row sets a single row of C to A·B. It reads B once, unpacked, and sums in
// the order that tiles do, so a row gets the same digits alone as in a batch.
func (p *ProductOf[F]) row(s *scratch) {
	l, c, k := routinesOf[F](), p.C.Row(0), p.A.Cols
	kc, sum := evenly(k, l.kc, 4), take[F](&s.b, len(c))
	clear(c)
	for d := 0; d < k; d += kc {
		clear(sum)
		for q := d; q < min(k, d+kc); q++ {
			l.axpy(p.A.Data[q*p.A.ColStride], p.B.Data[q*p.B.RowStride:][:len(c)], sum)
		}
		Axpy(1, sum, c)
	}
	if p.Then != nil {
		p.Then(c)
	}
}
