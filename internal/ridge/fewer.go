package ridge

import (
	"math"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

// Fewer is the problem of fewer units than rows: the least
// ‖H·W − Y‖² + Ridge·WᵀKW, where H and K are the units on X and on the centres.
// Ridge and Gain mean what they do with a unit a row. H is never held whole.
type Fewer struct {
	X, Centres kernel.Mat32
	Norm       kernel.Norm
	Gain       float32
	Y          kernel.Mat // row-major
	Ridge      float64
	Probes     int                // how many of the last rows are left out in turn
	Progress   func(done float64) // may be nil
}

const (
	passRows   = 3072 // of H exist at a time, and are summed before float64 takes over
	stripeRows = factor.BandRows / 3
)

// FewerBytes is the most memory that Fewer takes.
func FewerBytes(units, outputs int) float64 {
	return 8 * (factor.TriangleSize(units, outputs) + (passRows+2*stripeRows)*float64(units+outputs))
}

// Solve fails with ErrSingular or the team's error.
func (p Fewer) Solve(t kernel.Team) (Fit, error) {
	return either(t, p, solveFewer[float32], solveFewer[float64])
}

// solveFewer forms the normal equations by products in F, and solves them in
// float64. Their rounding is outweighed by a little plain ridge, and the answer
// stands if that makes up less than a hundredth of what is minimised.
func solveFewer[F kernel.Float](t kernel.Team, p Fewer) (fit Fit, ok bool) {
	var s store
	defer s.release()
	n, m, centres := p.X.Rows, p.Centres.Rows, kernel.NewCentres(p.Centres, p.Norm)
	h := units(p.X, centres, p.Gain)
	roundingOfK := 3e-7 * math.Sqrt(float64(m))
	r := triangle[float64](t, &s, Problem{K: units(p.Centres, centres, p.Gain), Y: kernel.New(m, 1+p.Y.Cols), Ridge: roundingOfK})
	for j := range m {
		kernel.Scale(p.Ridge, row(r, j))
	}
	rounding := addNormal[F](t, r, h, p)
	for j, v := range rounding {
		row(r, j)[0] += v + 1e-15*float64(n)*float64(m) // the factor's own
	}
	if t.Err() != nil || !r.Cholesky(t) {
		return fit, false
	}
	c := r.Side().ColRange(1, 1+p.Y.Cols)
	fit.W = c.Clone()
	r.Solve(t, fit.W)

	whole, explained := columnDots(p.Y, p.Y), columnDots(c, c)
	for k := range whole {
		penalty := 0.0
		for j, v := range rounding {
			penalty += v * fit.W.At(j, k) * fit.W.At(j, k)
		}
		if math.IsNaN(penalty) || isSingle[F]() && penalty > 0.01*(whole[k]-explained[k]) {
			return fit, false
		}
	}

	// A row h has the leverage ‖R⁻ᵀh‖², and leaving it out divides its residual by 1 less that.
	fit.Residuals = p.Y.RowRange(n-p.Probes, n).Clone()
	space := borrow[float64](&s, min(p.Probes, stripeRows), m)
	for lo := 0; lo < p.Probes; lo += stripeRows {
		residuals := fit.Residuals.RowRange(lo, min(p.Probes, lo+stripeRows))
		z := space.RowRange(0, residuals.Rows)
		fill(t, h, z, n-p.Probes+lo)
		t.Mul(residuals, -1, z, fit.W, 1)
		r.SolveT(t, z.T())
		for i := range z.Rows {
			kernel.Scale(1/max(1-kernel.Dot(z.Row(i), z.Row(i)), 1e-9), residuals.Row(i))
		}
	}
	return fit, true
}

// addNormal adds Hᵀ·[H 1 Y] to r, but for the column of ones, which is its
// workspace. It returns a diagonal that is as large as its rounding errors.
//
// Units are much alike, so their rough means μ are taken out of the products
// and put back in float64. That saves one or two digits.
func addNormal[F kernel.Float](t kernel.Team, r factor.Bands[float64], h Kernel, p Fewer) (rounding []float64) {
	var s store
	defer s.release()
	n, m, cols := p.X.Rows, p.Centres.Rows, p.Centres.Rows+1+p.Y.Cols
	space, stripe := borrow[F](&s, min(n, passRows), cols), borrow[F](&s, min(m, stripeRows), cols)
	mean, rounding := make([]F, m), make([]float64, m)
	for lo := 0; lo < n && t.Err() == nil; lo += passRows {
		block := space.RowRange(0, min(passRows, n-lo))
		t.Chunks(block.Rows, rowsAtOnce(n), func(i, end int) { fill(t.Solo(), h, block.View(i, 0, end-i, m), lo+i) })
		for i := 0; lo == 0 && i < block.Rows; i++ {
			kernel.Axpy(1/F(block.Rows), block.Row(i)[:m], mean)
		}
		kernel.Assign(block.ColRange(m+1, cols), p.Y.RowRange(lo, lo+block.Rows))
		eachRow(t, block, func(_ int, units []F) {
			kernel.Axpy(-1, mean, units)
			units[m] = 1
		})
		for j := 0; j < m; j += stripeRows {
			sums := stripe.View(0, 0, min(stripeRows, m-j), cols-j)
			kernel.Gram(t, sums, 1, block.ColRange(j, cols), 0)
			eachRow(t, sums, func(i int, from []F) {
				rounding[j+i] += float64(from[i])
				to := row(r, j+i)
				for k, v := range from[i:] {
					to[k] += float64(v)
				}
			})
		}
		if p.Progress != nil {
			p.Progress(float64(lo+block.Rows) / float64(n))
		}
	}

	// With H = G + 1μᵀ: Hᵀ[H 1 Y] = Gᵀ[G 1 Y] + (Gᵀ1)·[μᵀ 0 0] + μ·1ᵀ[H 1 Y].
	mu, totals := kernel.Convert[float64](kernel.Shape(mean, 1, m)).Data, make([]float64, cols)
	for i := range n {
		kernel.Axpy(1, p.Y.Row(i), totals[m+1:])
	}
	for j := m - 1; j >= 0; j-- {
		to := row(r, j)
		totals[j] = to[m-j] + float64(n)*mu[j]
		kernel.Axpy(to[m-j], mu[j:], to)
		kernel.Axpy(mu[j], totals[j:], to)
	}

	// Errors add up as a random walk over the rows, and a random matrix's norm grows as √m.
	ulps := 0x1p-53
	if isSingle[F]() {
		ulps = 0x1p-24
	}
	kernel.Scale(100*ulps*math.Sqrt(float64(m)/float64(n)), rounding)
	return rounding
}

// row is row i of a triangle, from the diagonal on.
func row(r factor.Bands[float64], i int) []float64 { return r.Rows(i, i+1).Row(0) }

func eachRow[F kernel.Float](t kernel.Team, m kernel.Matrix[F], do func(i int, row []F)) {
	t.Worth(50*float64(m.Rows*m.Cols)).Chunks(m.Rows, 32, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			do(i, m.Row(i))
		}
	})
}
