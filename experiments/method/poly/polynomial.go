package poly

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

// polynomial is RM's basis, less the powers of s. Its terms are 1, then r
// groups xⱼsᵏ⁻¹ for k = 1…r, then the groups xⱼᵏ for k = 2…r.
//
// Each sᵏ is exactly the sum of a group, and at high order the rounding of that
// sum outweighs the ridge. So its weight c is folded into the group's weights
// a. For w = a + c·1 the least ‖a‖² + c² is wᵀ(I − 11ᵀ/(l+1))w, and with that
// penalty the fit is the same function of x.
type polynomial struct{ inputs, order int }

func (p polynomial) size() int { return 1 + p.inputs*(2*p.order-1) }

func (p polynomial) check(x kernel.Mat) error {
	limit := math.Pow(1e100, 1/float64(p.order))
	for i := range x.Rows {
		if floats.Norm(x.Row(i), 1) > limit {
			return fmt.Errorf("poly: row %d of x is too large for order %d: scale the inputs down", i, p.order)
		}
	}
	return nil
}

func (p polynomial) expand(t kernel.Team, dst, x kernel.Mat) {
	l, r := p.inputs, p.order
	first, s := dst.RowRange(1, 1+l), make([]float64, x.Rows)
	fill(dst.Row(0), 1)
	first.Copy(x.T())
	first.Lines(func(xj []float64) { kernel.Axpy(1, xj, s) })
	t.Worth(16*float64(len(dst.Data))).For(l, func(j int) {
		mixed, pure := first.Row(j), first.Row(j)
		for k := 1; k < r; k++ {
			mixed = floats.MulTo(dst.Row(1+k*l+j), mixed, s)
			pure = floats.MulTo(dst.Row(1+(r+k-1)*l+j), pure, first.Row(j))
		}
	})
}

// penalty returns the triangle R whose ‖Rw‖² is the penalty on the weights,
// times scale, with extra columns of zeros.
func (p polynomial) penalty(scale float64, extra int) factor.Triangle {
	l, root := p.inputs, math.Sqrt(scale)
	r := factor.NewTriangle(p.size(), extra)
	r.Reset(root)
	for at := range p.order * l {
		// The Cholesky factor of I − 11ᵀ/(l+1), n columns from its right edge.
		n := l - at%l
		row := r.Rows(1+at, 2+at).Row(0)
		fill(row[:n], -root/math.Sqrt(float64(n)*float64(n+1)))
		row[0] *= -float64(n)
	}
	return r
}

// triangulate returns the QR factorisation of [P Y] under the penalty. Normal
// equations would square a condition number that passes 1e15.
func triangulate(t kernel.Team, terms polynomial, x, y kernel.Mat, penalty float64) factor.Triangle {
	r := terms.penalty(penalty, y.Cols)
	newStream(terms, x.Rows, y.Cols).each(t, x, func(block kernel.Mat, lo, hi int) {
		block.RowRange(terms.size(), block.Rows).Copy(y.RowRange(lo, hi).T())
		r.Absorb(t, block.T())
	})
	return r
}

func fill(x []float64, v float64) {
	for i := range x {
		x[i] = v
	}
}
