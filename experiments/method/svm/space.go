package svm

import (
	"fmt"
	"math"

	"github.com/annet/annet/internal/kernel"
)

// A space writes either kernel as a function of one product. A row x becomes
// the point (u, h, 1) with u = scale·(x − origin), and
//
//	K(x, x′) = f(u·u′ + h + h′)
//
// The Gaussian has h = −‖u‖²/2 and f = exp; the polynomial has half its constant and a power.
type space struct {
	origin   []float64
	scale    float64
	degree   int // 0 for the Gaussian
	constant float64
}

// dims is the length of a point.
func (s *space) dims() int { return len(s.origin) + 2 }

// partner is the coordinate of one point that multiplies coordinate k of another.
func (s *space) partner(k int) int {
	if d := len(s.origin); k >= d {
		return 2*d + 1 - k
	}
	return k
}

// place writes the point of row x, and returns ‖u‖².
func (s *space) place(point, x []float64) float64 {
	u := point[:len(x)]
	for j, v := range x {
		u[j] = s.scale * (v - s.origin[j])
	}
	square, h := kernel.Dot(u, u), s.constant/2
	if s.degree == 0 {
		h = -square / 2
	}
	point[len(x)], point[len(x)+1] = h, 1
	return square
}

// finish applies f.
func (s *space) finish(products []float64) {
	if s.degree == 0 {
		kernel.Exp(products)
	} else {
		kernel.Power(products, s.degree)
	}
}

// own returns K(x, x), given ‖u‖².
func (s *space) own(square float64) float64 {
	if s.degree == 0 {
		return 1
	}
	return math.Pow(square+s.constant, float64(s.degree))
}

// check refuses a row whose powers could overflow or, if it is to be trained
// on, whose Gaussian exponents would be mostly rounding.
func (s *space) check(row int, square float64, training bool) error {
	switch {
	case s.own(square) > 1e100:
		return fmt.Errorf("svm: row %d of x is too large for degree %d: scale the inputs down", row, s.degree)
	case training && s.degree == 0 && square > 1e11:
		return fmt.Errorf("svm: row %d of x is too far from the others for this Gamma: scale the inputs down, or lower Gamma", row)
	}
	return nil
}
