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

var constants = map[uint64]Mem{}

func (s isa) constant(v float64) reg.VecVirtual {
	bits := math.Float64bits(v)
	if _, ok := constants[bits]; !ok {
		constants[bits] = ConstData(fmt.Sprintf("f%016x", bits), U64(bits))
	}
	return s.broadcast(constants[bits])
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
			VFMADD213PD(c, at[i], p[i])
		}
	}
	return p
}

// elementwise emits a loop that runs body on unroll vectors at a time.
func (s isa) elementwise(name string, body func(x reg.Register)) {
	begin(name+s.name, "func(x []float64)")
	x := pointer("x")
	while("runs", length("x"), unroll*s.lanes, func() {
		body(x)
		advance(unroll*s.lanes, x)
	})
	end()
}

// atan uses atan|x| = π/2 − atan(1/|x|) above 1, with signs in place of branches.
func (s isa) atan() {
	minusZero := math.Copysign(0, -1)
	s.elementwise("atan", func(x reg.Register) {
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

// exp uses eˣ = 2ⁿ·eʳ with |r| ≤ ½·ln 2, and Taylor's series for eʳ.
func (s isa) exp() {
	const (
		ln2High = 0x1.62e42fefa39efp-1
		ln2Low  = math.Ln2 - ln2High
		rounder = 0x1.8p52 + 1023 // adding it leaves n's biased exponent in the low bits
	)
	series := []float64{1}
	for n := 1.0; n <= 13; n++ {
		series = append([]float64{series[0] / n}, series...)
	}
	s.elementwise("exp", func(x reg.Register) {
		var r, power [unroll]reg.VecVirtual
		for i := range r {
			r[i], power[i] = s.constant(709), s.constant(rounder)
			n := s.vec()
			VMINPD(s.at(x, i), r[i], r[i])
			VMAXPD(r[i], s.constant(-708), r[i])
			VFMADD231PD(s.constant(math.Log2E), r[i], power[i])
			VSUBPD(s.constant(rounder), power[i], n)
			VFNMADD231PD(s.constant(ln2High), n, r[i])
			VFNMADD231PD(s.constant(ln2Low), n, r[i])
			VPSLLQ(Imm(52), power[i], power[i])
		}
		for i, p := range s.horner(series, r) {
			VMULPD(power[i], p, p)
			VMOVUPD(p, s.at(x, i))
		}
	})
}
