package kernel

// A Form says which part of a square matrix is the triangle.
type Form int

// The unit forms take the diagonal to be ones, whatever is stored there.
const (
	Lower Form = iota
	Upper
	UnitLower
	UnitUpper
)

func (f Form) lower() bool { return f == Lower || f == UnitLower }
func (f Form) unit() bool  { return f == UnitLower || f == UnitUpper }

// Solve overwrites b with tri⁻¹·b: BLAS's TRSM. To divide from the right,
// pass both transposed.
func Solve[F Float](t Team, form Form, tri, b Matrix[F]) {
	n := tri.Rows
	if tri.Cols != n || b.Rows != n {
		panic("kernel: solve with mismatched shapes")
	}
	const leaf = 192
	if n <= leaf {
		solveLeaf(t, form, tri, b)
		return
	}
	h := roundUp(n/2, Panel[F]())
	top, bottom := b.RowRange(0, h), b.RowRange(h, n)
	if form.lower() {
		Solve(t, form, tri.View(0, 0, h, h), top)
		Mul(t, bottom, -1, tri.View(h, 0, n-h, h), top, 1)
		Solve(t, form, tri.View(h, h, n-h, n-h), bottom)
	} else {
		Solve(t, form, tri.View(h, h, n-h, n-h), bottom)
		Mul(t, top, -1, tri.View(0, h, h, n-h), bottom, 1)
		Solve(t, form, tri.View(0, 0, h, h), top)
	}
}

// Solve is the function of that name.
func (t Team) Solve(form Form, tri, b Mat) { Solve(t, form, tri, b) }

// solveLeaf substitutes inside packed panels of b, where the rows already
// solved are just what the tile routine takes as B.
func solveLeaf[F Float](t Team, form Form, tri, b Matrix[F]) {
	if b.empty() {
		return
	}
	l, n := routinesOf[F](), tri.Rows
	t.flops.Add(int64(n*n) * int64(b.Cols))
	shared := scratches.Get().(*scratch)
	defer scratches.Put(shared)
	size, corners := roundUp(n, l.mr), cornersOf(form, tri, &shared.b)
	if form.lower() || b.Cols > l.nr { // one panel does not repay a compact copy
		compact := Shape(take[F](&shared.a, size*n), size, n)
		compact.RowRange(0, n).Copy(tri)
		compact.RowRange(n, size).Zero()
		tri = Matrix[F]{n, n, n, 1, compact.Data}
	}

	t.Worth(float64(n*n*b.Cols)).Chunks(b.Cols, 4*l.nr, func(lo, hi int) {
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		block := Shape(take[F](&s.a, size*(hi-lo)), size, hi-lo)
		block.RowRange(0, n).Copy(b.ColRange(lo, hi))
		block.RowRange(n, size).Zero()
		panels := take[F](&s.b, size*roundUp(hi-lo, l.nr))
		pack(panels, block, l.nr)
		for j := 0; j < hi-lo; j += l.nr {
			x, cols := panels[j*size:], min(l.nr, hi-lo-j)
			substitute(form, tri, corners, x)
			block.ColRange(j, j+cols).Copy(Shape(x, size, l.nr).ColRange(0, cols))
		}
		b.ColRange(lo, hi).Copy(block.RowRange(0, n))
	})
}

// InverseDiagonal returns the diagonal of (RᵀR)⁻¹, which is the squared length
// of each row of R⁻¹, for an upper triangle R.
func InverseDiagonal[F Float](t Team, r Matrix[F]) []float64 {
	l, n := routinesOf[F](), r.Rows
	t.flops.Add(int64(n*n) * int64(n) / 3)
	shared := scratches.Get().(*scratch)
	defer scratches.Put(shared)
	corners, panels := cornersOf(Upper, r, &shared.b), ceilDiv(n, l.nr)
	squares := Shape(take[F](&shared.a, panels*n), panels, n)
	t.Worth(float64(n*n)*float64(n)/3).For(panels, func(i int) {
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		j := panels - 1 - i // the longest first
		lo, hi := j*l.nr, min(n, (j+1)*l.nr)
		x := take[F](&s.b, roundUp(hi, l.mr)*l.nr)
		clear(x)
		Shape(x[lo*l.nr:], hi-lo, l.nr).AddDiagonal(1)
		substitute(Upper, r.View(0, 0, hi, hi), corners, x)
		for k := range hi {
			row := x[k*l.nr:][:l.nr]
			squares.Data[j*n+k] = l.dot(row, row)
		}
	})
	diagonal := make([]float64, n)
	for j := range panels {
		for k, v := range squares.Row(j)[:min(n, (j+1)*l.nr)] {
			diagonal[k] += float64(v)
		}
	}
	return diagonal
}

// cornersOf lists a triangle's diagonal tiles, with their diagonals inverted.
func cornersOf[F Float](form Form, tri Matrix[F], space *buffer) []F {
	mr, n := routinesOf[F]().mr, tri.Rows
	corners := take[F](space, roundUp(n, mr)*mr)
	clear(corners)
	for i := range n {
		row, first := corners[i*mr:], i-i%mr
		for j := first; j < min(n, first+mr); j++ {
			row[j-first] = tri.Data[i*tri.RowStride+j*tri.ColStride]
		}
		if row[i-first] = 1 / row[i-first]; form.unit() {
			row[i-first] = 1
		}
	}
	return corners
}

// substitute solves for one packed panel x, a strip at a time. The storage of
// a lower triangle must run on to a whole strip.
func substitute[F Float](form Form, tri Matrix[F], corners, x []F) {
	l := routinesOf[F]()
	size := roundUp(tri.Rows, l.mr)
	for done := 0; done < size; done += l.mr {
		i, solved, depth, corner := done, 0, done, l.forward
		if !form.lower() {
			i, solved, depth, corner = size-done-l.mr, size-done, tri.Cols-size+done, l.backward
		}
		if depth > 0 {
			l.tile(depth, tri.Data[i*tri.RowStride+solved*tri.ColStride:], tri.RowStride, tri.ColStride, x[solved*l.nr:], x[i*l.nr:], l.nr, -1, 1)
		}
		corner(corners[i*l.mr:], x[i*l.nr:])
	}
}
