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
func (t Team) Solve(form Form, tri, b Mat) {
	n := tri.Rows
	if tri.Cols != n || b.Rows != n {
		panic("kernel: solve with mismatched shapes")
	}
	const leaf = 192
	if n <= leaf {
		t.solveLeaf(form, tri, b)
		return
	}
	h := roundUp(n/2, 24)
	top, bottom := b.RowRange(0, h), b.RowRange(h, n)
	if form.lower() {
		t.Solve(form, tri.View(0, 0, h, h), top)
		t.Mul(bottom, -1, tri.View(h, 0, n-h, h), top, 1)
		t.Solve(form, tri.View(h, h, n-h, n-h), bottom)
	} else {
		t.Solve(form, tri.View(h, h, n-h, n-h), bottom)
		t.Mul(top, -1, tri.View(0, h, h, n-h), bottom, 1)
		t.Solve(form, tri.View(0, 0, h, h), top)
	}
}

// solveLeaf substitutes inside packed panels of b, where the rows already
// solved are just what the tile routine takes as B.
func (t Team) solveLeaf(form Form, tri, b Mat) {
	if b.empty() {
		return
	}
	l, n := active, tri.Rows
	t.flops.Add(int64(n*n) * int64(b.Cols))
	shared := scratches.Get().(*scratch)
	defer scratches.Put(shared)
	size := roundUp(n, l.mr)
	padded := Shape(shared.a.get(size*size), size, size)
	clear(padded.Data)
	padded.View(0, 0, n, n).Copy(tri)
	corners := Shape(shared.b.get(size*l.mr), size, l.mr)
	for i := range size {
		copy(corners.Row(i), padded.Row(i)[i-i%l.mr:])
		inverse := 1.0
		if i < n && !form.unit() {
			inverse = 1 / tri.At(i, i)
		}
		corners.Set(i, i%l.mr, inverse)
	}

	t.Worth(float64(n*n*b.Cols)).Chunks(b.Cols, 4*l.nr, func(lo, hi int) {
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		block := Shape(s.a.get(size*(hi-lo)), size, hi-lo)
		block.RowRange(0, n).Copy(b.ColRange(lo, hi))
		block.RowRange(n, size).Zero()
		panels := s.b.get(size * roundUp(hi-lo, l.nr))
		pack(panels, block, l.nr)
		for j := 0; j < hi-lo; j += l.nr {
			x, cols := panels[j*size:], min(l.nr, hi-lo-j)
			substitute(form, padded, corners, x)
			block.ColRange(j, j+cols).Copy(Shape(x, size, l.nr).ColRange(0, cols))
		}
		b.ColRange(lo, hi).Copy(block.RowRange(0, n))
	})
}

// substitute solves for one packed panel x, a strip at a time.
func substitute(form Form, tri, corners Mat, x []float64) {
	l, n := active, tri.Rows
	for done := 0; done < n; done += l.mr {
		i, solved, corner := done, 0, l.forward
		if !form.lower() {
			i, solved, corner = n-done-l.mr, n-done, l.backward
		}
		if done > 0 {
			l.tile(done, tri.Data[i*n+solved:], n, 1, x[solved*l.nr:], x[i*l.nr:], l.nr, -1, 1)
		}
		corner(corners.Data[i*l.mr:], x[i*l.nr:])
	}
}
