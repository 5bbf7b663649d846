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
	padded, corners := prepare(form, tri, shared)
	size := padded.Rows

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
			substitute(form, padded, corners, x)
			block.ColRange(j, j+cols).Copy(Shape(x, size, l.nr).ColRange(0, cols))
		}
		b.ColRange(lo, hi).Copy(block.RowRange(0, n))
	})
}

// Invert sets dst, which is row-major, to the inverse of an upper triangle.
// Left of the diagonal, it writes only zeros, and not all of them.
func Invert[F Float](t Team, dst, tri Matrix[F]) {
	l, n := routinesOf[F](), tri.Rows
	t.flops.Add(int64(n*n) * int64(n) / 3)
	shared := scratches.Get().(*scratch)
	defer scratches.Put(shared)
	padded, corners := prepare(Upper, tri, shared)
	panels := ceilDiv(n, l.nr)
	t.Worth(float64(n*n*n/3)).For(panels, func(i int) {
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		lo := (panels - 1 - i) * l.nr // the longest first
		hi := min(n, lo+l.nr)
		size := roundUp(hi, l.mr)
		x := Shape(take[F](&s.b, size*l.nr), size, l.nr)
		clear(x.Data)
		x.RowRange(lo, hi).AddDiagonal(1)
		substitute(Upper, padded.View(0, 0, size, size), corners, x.Data)
		dst.View(0, lo, hi, hi-lo).Copy(x.View(0, 0, hi, hi-lo))
	})
}

// prepare pads a triangle to whole strips, and lists its diagonal tiles with
// their diagonals inverted.
func prepare[F Float](form Form, tri Matrix[F], s *scratch) (padded, corners Matrix[F]) {
	mr, n := routinesOf[F]().mr, tri.Rows
	size := roundUp(n, mr)
	padded = Shape(take[F](&s.a, size*size), size, size)
	padded.View(0, 0, n, n).Copy(tri)
	padded.View(0, n, n, size-n).Zero()
	padded.RowRange(n, size).Zero()
	corners = Shape(take[F](&s.b, size*mr), size, mr)
	for i := range size {
		copy(corners.Row(i), padded.Row(i)[i-i%mr:])
		inverse := F(1)
		if i < n && !form.unit() {
			inverse = 1 / tri.At(i, i)
		}
		corners.Set(i, i%mr, inverse)
	}
	return padded, corners
}

// substitute solves for one packed panel x, a strip at a time.
func substitute[F Float](form Form, tri, corners Matrix[F], x []F) {
	l, n := routinesOf[F](), tri.Rows
	for done := 0; done < n; done += l.mr {
		i, solved, corner := done, 0, l.forward
		if !form.lower() {
			i, solved, corner = n-done-l.mr, n-done, l.backward
		}
		if done > 0 {
			l.tile(done, tri.Data[i*tri.RowStride+solved:], tri.RowStride, 1, x[solved*l.nr:], x[i*l.nr:], l.nr, -1, 1)
		}
		corner(corners.Data[i*l.mr:], x[i*l.nr:])
	}
}
