package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// atanSeries is P, highest power first, with atan(r) = r + r³·P(r²) on [0, 1]:
// the interpolant at 20 Chebyshev points, worked out in 60 digits.
var atanSeries = []float64{
	1.806195461861215e-05, -0.00019996189377901382, 0.0010496035084968515, -0.0034958859739163094,
	0.008368931178450162, -0.015535152475414177, 0.023696731580048622, -0.031277189066996385,
	0.03749486812535247, -0.04260356632601652, 0.04737749579527779, -0.052579733342841106,
	0.05881506877793656, -0.06666564699289104, 0.07692298971033217, -0.09090908590891934,
	0.11111111093490827, -0.14285714285384132, 0.1999999999999753, -0.3333333333333333,
}

var constants = map[string]Mem{}

func (s isa) constant(v float64) reg.VecVirtual {
	var bits Constant = U64(math.Float64bits(v))
	if s.size == 4 {
		bits = U32(math.Float32bits(float32(v)))
	}
	name := fmt.Sprintf("f%0*x", 2*s.size, bits)
	if _, ok := constants[name]; !ok {
		constants[name] = ConstData(name, bits)
	}
	return s.broadcast(constants[name])
}

// horner evaluates one polynomial at several vectors, interleaved to hide the
// latency of each step.
func (s isa) horner(series []float64, at [unroll]reg.VecVirtual) (p [unroll]reg.VecVirtual) {
	for i := range p {
		p[i] = s.constant(series[0])
	}
	for _, coefficient := range series[1:] {
		c := s.constant(coefficient)
		for i := range p {
			s.mulThenAdd(c, at[i], p[i])
		}
	}
	return p
}

// elementwise emits a loop that runs body on unroll vectors at a time.
func (s isa) elementwise(name, signature string, body func(x reg.Register)) {
	s.begin(name, signature)
	x := pointer("x")
	while("runs", length("x"), unroll*s.lanes, func() {
		body(x)
		s.advance(unroll*s.lanes, x)
	})
	end()
}

// atan uses atan|x| = π/2 − atan(1/|x|) above 1, with signs in place of branches.
func (s isa) atan() {
	minusZero := math.Copysign(0, -1)
	s.elementwise("atan", "func(x []F)", func(x reg.Register) {
		var r, square [unroll]reg.VecVirtual
		for i := range r {
			r[i], square[i] = s.constant(minusZero), s.constant(1)
			larger := s.vec()
			VANDNPD(s.at(x, i), r[i], r[i])
			VMAXPD(r[i], square[i], larger)
			VMINPD(r[i], square[i], r[i]) // in this order a NaN survives
			VDIVPD(larger, r[i], r[i])
			VMULPD(r[i], r[i], square[i])
		}
		p := s.horner(atanSeries, square)
		for i := range p {
			VMULPD(square[i], p[i], p[i])
			VFMADD213PD(r[i], r[i], p[i])
		}
		sign, one, eighth := s.constant(minusZero), s.constant(1), s.constant(math.Pi/4)
		for i := range p {
			above, base := s.vec(), s.vec()
			VANDNPD(s.at(x, i), sign, above)
			VSUBPD(above, one, above)
			VANDPD(sign, above, above) // the sign bit, where |x| > 1
			VXORPD(above, eighth, base)
			VSUBPD(base, eighth, base)
			VXORPD(above, p[i], p[i])
			VADDPD(base, p[i], p[i])
			VANDPD(s.at(x, i), sign, base)
			VORPD(base, p[i], p[i])
			VMOVUPD(p[i], s.at(x, i))
		}
	})
}

func (s isa) exp() {
	s.elementwise("exp", "func(x []F)", func(x reg.Register) {
		s.exponentials(x, -708, func(old Mem) reg.VecVirtual {
			v := s.constant(709)
			VMINPD(old, v, v)
			return v
		})
	})
}

func (s isa) decay() {
	const leastExponent = -30 // as in package kernel
	s.elementwise("decay", "func(x []F, gain F)", func(x reg.Register) {
		rate := s.broadcast(address("gain"))
		VXORPD(s.constant(math.Copysign(0, -1)), rate, rate)
		s.exponentials(x, leastExponent, func(old Mem) reg.VecVirtual {
			v := s.vec()
			s.mul(old, rate, v)
			return v
		})
	})
}

// exponentials replaces unroll vectors at x by exp(max(argument, least)). It
// uses eˣ = 2ⁿ·eʳ with |r| ≤ ½·ln 2, and Taylor's series for eʳ.
func (s isa) exponentials(x reg.Register, least float64, argument func(old Mem) reg.VecVirtual) {
	const (
		ln2High = 0x1.62e42fefa39efp-1
		ln2Low  = math.Ln2 - ln2High
	)
	// Adding rounder leaves n's biased exponent in the low bits.
	rounder := math.Ldexp(1.5, s.fraction) + math.Ldexp(1, 8*s.size-s.fraction-2) - 1
	series := []float64{1}
	for n := range s.terms {
		series = append([]float64{series[0] / float64(n+1)}, series...)
	}
	var r, power [unroll]reg.VecVirtual
	for i := range r {
		r[i], power[i] = argument(s.at(x, i)), s.constant(rounder)
		n := s.vec()
		s.max(r[i], s.constant(least), r[i])
		s.addProduct(s.constant(math.Log2E), r[i], power[i])
		s.sub(s.constant(rounder), power[i], n)
		s.subProduct(s.constant(ln2High), n, r[i])
		if s.size == 8 { // float32's n is too small for this to count
			s.subProduct(s.constant(ln2Low), n, r[i])
		}
		s.shiftLeft(Imm(uint64(s.fraction)), power[i], power[i])
	}
	for i, p := range s.horner(series, r) {
		s.mul(power[i], p, p)
		VMOVUPD(p, s.at(x, i))
	}
}
