package factor

import "github.com/annet/annet/internal/kernel"

// BandRows is the height of a Triangle's bands: enough for products to run at
// full speed, and a multiple of every panel width.
const BandRows = 3072

// A Triangle is Bands in float64, where QR is to be had too.
type Triangle struct{ Bands[float64] }

// Bands are [R C]: an upper triangle with extra columns at its side. Each
// band starts at the diagonal, in about half of a square's space.
type Bands[F kernel.Float] struct {
	n, extra int
	bands    []kernel.Matrix[F]
}

// NewTriangle returns an n×n triangle of zeros with extra columns.
func NewTriangle(n, extra int) Triangle { return Triangle{NewBands(n, extra, kernel.New)} }

// NewBands returns an n×n triangle with extra columns, in matrices that space supplies.
func NewBands[F kernel.Float](n, extra int, space func(rows, cols int) kernel.Matrix[F]) Bands[F] {
	r := Bands[F]{n: n, extra: extra}
	for lo := 0; lo < n; lo += BandRows {
		r.bands = append(r.bands, space(min(BandRows, n-lo), n+extra-lo))
	}
	return r
}

// TriangleSize counts the values that NewTriangle allocates, at most.
func TriangleSize(n, extra int) float64 {
	return float64(n) * (float64(n+min(n, BandRows))/2 + float64(extra) + BandRows/16)
}

// Order is the number of rows.
func (r Bands[F]) Order() int { return r.n }

// Rows views rows lo to hi-1 from column lo on. They must lie in one band, as
// the first BandRows rows and any single row do.
func (r Bands[F]) Rows(lo, hi int) kernel.Matrix[F] {
	band, at := r.bands[lo/BandRows], lo%BandRows
	return band.View(at, at, hi-lo, band.Cols-at)
}

// Reset sets [R C] to [scale·I 0].
func (r Bands[F]) Reset(scale F) {
	for _, band := range r.bands {
		band.Zero()
		band.AddDiagonal(scale)
	}
}

// Square copies R.
func (r Bands[F]) Square() kernel.Matrix[F] { return r.copyCorner(r.n) }

// Corner returns the last p rows and columns of R: a view, if one band has them.
func (r Bands[F]) Corner(p int) kernel.Matrix[F] {
	if lo := r.n - p; lo/BandRows == len(r.bands)-1 && p > 0 {
		return r.Rows(lo, r.n).ColRange(0, p)
	}
	return r.copyCorner(p)
}

func (r Bands[F]) copyCorner(p int) kernel.Matrix[F] {
	square := kernel.Make[F](p, p)
	for i := range p {
		copy(square.Row(i)[i:], r.Rows(r.n-p+i, r.n-p+i+1).Row(0))
	}
	return square
}

// Side copies C.
func (r Bands[F]) Side() kernel.Matrix[F] {
	side := kernel.Make[F](r.n, r.extra)
	for i := range r.n {
		copy(side.Row(i), r.Rows(i, i+1).Row(0)[r.n-i:])
	}
	return side
}

// AddGram adds [AᵀA AᵀB], given rows = [A B].
func (r Bands[F]) AddGram(t kernel.Team, rows kernel.Matrix[F]) { r.addGram(t, 1, rows, 0) }

func (r Bands[F]) addGram(t kernel.Team, alpha F, rows kernel.Matrix[F], firstBand int) {
	for _, band := range r.bands[firstBand:] {
		kernel.Gram(t, band, alpha, rows.ColRange(rows.Cols-band.Cols, rows.Cols), 1)
	}
}

// Cholesky is the function of that name, across the bands.
func (r Bands[F]) Cholesky(t kernel.Team) bool {
	for i, band := range r.bands {
		if !Cholesky(t, band) {
			return false
		}
		r.addGram(t, -1, band, i+1)
	}
	return true
}

// Solve overwrites b with R⁻¹b.
func (r Bands[F]) Solve(t kernel.Team, b kernel.Matrix[F]) {
	for i := len(r.bands) - 1; i >= 0; i-- {
		corner, side, own, below := r.cut(i, b)
		if below.Rows > 0 {
			kernel.Mul(t, own, -1, side, below, 1)
		}
		kernel.Solve(t, kernel.Upper, corner, own)
	}
}

// SolveT overwrites b with R⁻ᵀb.
func (r Bands[F]) SolveT(t kernel.Team, b kernel.Matrix[F]) {
	for i := range r.bands {
		corner, side, own, below := r.cut(i, b)
		kernel.Solve(t, kernel.Lower, corner.T(), own)
		kernel.Mul(t, below, -1, side.T(), own, 1)
	}
}

// cut splits band i of R at its diagonal block, and b's rows to match.
func (r Bands[F]) cut(i int, b kernel.Matrix[F]) (corner, side, own, below kernel.Matrix[F]) {
	band, lo := r.bands[i], i*BandRows
	return band.ColRange(0, band.Rows), band.ColRange(band.Rows, r.n-lo),
		b.RowRange(lo, lo+band.Rows), b.RowRange(lo+band.Rows, r.n)
}
