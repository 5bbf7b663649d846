package kernel

import "sort"

// Product is ProductOf in float64.
type Product = ProductOf[float64]

// A ProductOf is the update C = Alpha·A·B + Beta·C. C is not read if Beta is 0.
type ProductOf[F Float] struct {
	C, A, B     Matrix[F]
	Alpha, Beta F

	// Upper leaves C alone below its diagonal. C must then be row-major.
	Upper bool
	// Then, if set, is applied to each finished run of C while it is still in
	// cache. It must work elementwise, as Atan does.
	Then func(run []F)

	diagonal int // with Upper, row i starts at column i+diagonal
}

// Mul sets c to alpha·a·b + beta·c: BLAS's GEMM.
func Mul[F Float](t Team, c Matrix[F], alpha F, a, b Matrix[F], beta F) {
	ProductOf[F]{C: c, A: a, B: b, Alpha: alpha, Beta: beta}.Do(t)
}

// Gram sets the upper triangle of c to alpha·aᵀa + beta·c: BLAS's SYRK. If c
// has fewer rows than columns, it is the first rows of that triangle.
func Gram[F Float](t Team, c Matrix[F], alpha F, a Matrix[F], beta F) {
	ProductOf[F]{C: c, A: a.ColRange(0, c.Rows).T(), B: a, Alpha: alpha, Beta: beta, Upper: true}.Do(t)
}

// Mul is the function of that name.
func (t Team) Mul(c Mat, alpha float64, a, b Mat, beta float64) { Mul(t, c, alpha, a, b, beta) }

// Gram is the function of that name.
func (t Team) Gram(c Mat, alpha float64, a Mat, beta float64) { Gram(t, c, alpha, a, beta) }

// Times returns a·b.
func (t Team) Times(a, b Mat) Mat {
	c := New(a.Rows, b.Cols)
	t.Mul(c, 1, a, b, 0)
	return c
}

// Do is p.Do(t).
func (t Team) Do(p Product) { p.Do(t) }

// Do carries out p.
func (p ProductOf[F]) Do(t Team) {
	if p.A.Rows != p.C.Rows || p.B.Cols != p.C.Cols || p.A.Cols != p.B.Rows || p.Upper && !p.C.rowMajor() {
		panic("kernel: product of mismatched shapes")
	}
	if !p.C.rowMajor() {
		p.C, p.A, p.B = p.C.T(), p.B.T(), p.A.T()
	}
	if p.C.empty() {
		return
	}
	t.flops.Add(2 * int64(p.area()) * int64(p.A.Cols))
	if p.A.Cols == 0 {
		p.A, p.B = Make[F](p.C.Rows, 1), Make[F](1, p.C.Cols)
	}
	// Each part packs for itself and meets no barrier. Large products get
	// spare parts, so that a slow core does not hold up the fast ones.
	const spareArea = 2500 * 2500
	rows, cols := max(p.C.Rows, routinesOf[F]().mr), max(p.C.Cols, routinesOf[F]().nr)
	t = t.Worth(2 * float64(rows*cols) * float64(p.A.Cols))
	if t.threads == 1 {
		p.run(t)
		return
	}
	parts := p.split(nil, t.threads*max(1, min(8, p.area()/(t.threads*spareArea))))
	t.For(len(parts), func(i int) { parts[i].run(t) })
}

// split appends up to n parts of p, of equal work and as square as may be.
func (p ProductOf[F]) split(parts []ProductOf[F], n int) []ProductOf[F] {
	rows, cols := p.C.Rows, p.C.Cols
	length, unit := rows, routinesOf[F]().mr
	halves := func(at int) (ProductOf[F], ProductOf[F]) { return p.part(0, 0, at, cols), p.part(at, 0, rows-at, cols) }
	if cols > rows {
		length, unit = cols, routinesOf[F]().nr
		halves = func(at int) (ProductOf[F], ProductOf[F]) { return p.part(0, 0, rows, at), p.part(0, at, rows, cols-at) }
	}
	if n == 1 || length <= unit {
		return append(parts, p)
	}
	share := p.area() / n * (n / 2)
	at := sort.Search(ceilDiv(length, unit)-2, func(i int) bool {
		first, _ := halves((i+1)*unit + unit/2)
		return first.area() >= share
	})
	first, second := halves((at + 1) * unit)
	return second.split(first.split(parts, n/2), n-n/2)
}

// part restricts p to a block of C, less any of it that Upper excludes.
func (p ProductOf[F]) part(i, j, rows, cols int) ProductOf[F] {
	p.diagonal += i - j
	if p.Upper {
		skip := max(0, min(p.diagonal, cols))
		j, cols, p.diagonal = j+skip, cols-skip, p.diagonal-skip
		rows = max(0, min(rows, cols-p.diagonal))
	}
	p.C, p.A, p.B = p.C.View(i, j, rows, cols), p.A.RowRange(i, i+rows), p.B.ColRange(j, j+cols)
	return p
}

// area counts the elements of C that p writes.
func (p ProductOf[F]) area() int {
	all := p.C.Rows * p.C.Cols
	if !p.Upper {
		return all
	}
	side := max(0, min(p.C.Rows+p.diagonal, p.C.Cols))
	return all - side*(side-1)/2
}

// first is the first column of row i that p writes.
func (p *ProductOf[F]) first(i int) int {
	if !p.Upper {
		return 0
	}
	return max(0, i+p.diagonal)
}
