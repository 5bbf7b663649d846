package factor

import "github.com/annet/annet/internal/kernel"

// BandRows is the height of a Triangle's bands: enough for products to run at
// full speed, and a multiple of every panel width.
const BandRows = 3072

// A Triangle is [R C]: an upper triangle with extra columns at its side. It is
// kept in bands that start at the diagonal, in about half of a square's space.
type Triangle struct {
	n, extra int
	bands    []kernel.Mat
}

// NewTriangle returns an n×n triangle of zeros with extra columns.
func NewTriangle(n, extra int) Triangle {
	r := Triangle{n: n, extra: extra}
	for lo := 0; lo < n; lo += BandRows {
		r.bands = append(r.bands, kernel.New(min(BandRows, n-lo), n+extra-lo))
	}
	return r
}

// TriangleSize counts the values that NewTriangle allocates, at most.
func TriangleSize(n, extra int) float64 {
	return float64(n) * (float64(n+min(n, BandRows))/2 + float64(extra) + BandRows/16)
}

// Order is the number of rows.
func (r Triangle) Order() int { return r.n }

// Rows views rows lo to hi-1 from column lo on. They must lie in one band, as
// the first BandRows rows and any single row do.
func (r Triangle) Rows(lo, hi int) kernel.Mat {
	band, at := r.bands[lo/BandRows], lo%BandRows
	return band.View(at, at, hi-lo, band.Cols-at)
}

// Reset sets [R C] to [scale·I 0].
func (r Triangle) Reset(scale float64) {
	for _, band := range r.bands {
		band.Zero()
		band.AddDiagonal(scale)
	}
}

// Square copies R.
func (r Triangle) Square() kernel.Mat {
	square := kernel.New(r.n, r.n)
	for i := range r.n {
		copy(square.Row(i)[i:], r.Rows(i, i+1).Row(0))
	}
	return square
}

// Side copies C.
func (r Triangle) Side() kernel.Mat {
	side := kernel.New(r.n, r.extra)
	for i := range r.n {
		copy(side.Row(i), r.Rows(i, i+1).Row(0)[r.n-i:])
	}
	return side
}

// AddGram adds [AᵀA AᵀB], given rows = [A B].
func (r Triangle) AddGram(t kernel.Team, rows kernel.Mat) { r.addGram(t, 1, rows, 0) }

func (r Triangle) addGram(t kernel.Team, alpha float64, rows kernel.Mat, firstBand int) {
	for _, band := range r.bands[firstBand:] {
		t.Gram(band, alpha, rows.ColRange(rows.Cols-band.Cols, rows.Cols), 1)
	}
}

// Cholesky is the function of that name, across the bands.
func (r Triangle) Cholesky(t kernel.Team) bool {
	for i, band := range r.bands {
		if !Cholesky(t, band) {
			return false
		}
		r.addGram(t, -1, band, i+1)
	}
	return true
}

// Solve overwrites b with R⁻¹b.
func (r Triangle) Solve(t kernel.Team, b kernel.Mat) {
	for i := len(r.bands) - 1; i >= 0; i-- {
		corner, side, own, below := r.cut(i, b)
		if below.Rows > 0 {
			t.Mul(own, -1, side, below, 1)
		}
		t.Solve(kernel.Upper, corner, own)
	}
}

// SolveT overwrites b with R⁻ᵀb.
func (r Triangle) SolveT(t kernel.Team, b kernel.Mat) {
	for i := range r.bands {
		corner, side, own, below := r.cut(i, b)
		t.Solve(kernel.Lower, corner.T(), own)
		t.Mul(below, -1, side.T(), own, 1)
	}
}

// cut splits band i of R at its diagonal block, and b's rows to match.
func (r Triangle) cut(i int, b kernel.Mat) (corner, side, own, below kernel.Mat) {
	band, lo := r.bands[i], i*BandRows
	return band.ColRange(0, band.Rows), band.ColRange(band.Rows, r.n-lo),
		b.RowRange(lo, lo+band.Rows), b.RowRange(lo+band.Rows, r.n)
}
