package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

const unroll = 4

func (s isa) dot() {
	begin("dot"+s.name, "func(x, y []float64) float64")
	x, y, n := pointer("x"), pointer("y"), length("x")
	sums := s.zeros(unroll)
	vectors := func(count int) func() {
		return func() {
			for i := range count {
				VFMADD231PD(s.at(y, i), s.load(s.at(x, i)), sums[i])
			}
			advance(count*s.lanes, x, y)
		}
	}
	while("unrolled", n, unroll*s.lanes, vectors(unroll))
	while("vectors", n, s.lanes, vectors(1))

	sum, high := sums[0], s.vec()
	VADDPD(sums[1], sum, sum)
	VADDPD(sums[3], sums[2], high)
	VADDPD(high, sum, sum)
	if s.lanes == 8 {
		VEXTRACTF64X4(Imm(1), sum, high.AsY())
		VADDPD(high.AsY(), sum.AsY(), sum.AsY())
	}
	VEXTRACTF128(Imm(1), sum.AsY(), high.AsX())
	VADDPD(high.AsX(), sum.AsX(), sum.AsX())
	VHADDPD(sum.AsX(), sum.AsX(), sum.AsX())
	while("scalars", n, 1, func() {
		VMOVSD(Mem{Base: x}, high.AsX())
		VFMADD231SD(Mem{Base: y}, high.AsX(), sum.AsX())
		advance(1, x, y)
	})
	VZEROUPPER()
	Store(sum.AsX(), ReturnIndex(0))
	RET()
}

func (s isa) axpy() {
	begin("axpy"+s.name, "func(alpha float64, x, y []float64)")
	alpha, x, y, n := s.broadcast(address("alpha")), pointer("x"), pointer("y"), length("x")
	vectors := func(count int) func() {
		return func() {
			for i := range count {
				v := s.load(s.at(y, i))
				VFMADD231PD(s.at(x, i), alpha, v)
				VMOVUPD(v, s.at(y, i))
			}
			advance(count*s.lanes, x, y)
		}
	}
	while("unrolled", n, unroll*s.lanes, vectors(unroll))
	while("vectors", n, s.lanes, vectors(1))
	while("scalars", n, 1, func() {
		v := XMM()
		VMOVSD(Mem{Base: y}, v)
		VFMADD231SD(Mem{Base: x}, alpha.AsX(), v)
		VMOVSD(v, Mem{Base: y})
		advance(1, x, y)
	})
	end()
}

func (s isa) multiply() {
	begin("multiply"+s.name, "func(dst, x, y []float64)")
	dst, x, y, n := pointer("dst"), pointer("x"), pointer("y"), length("dst")
	while("vectors", n, s.lanes, func() {
		v := s.load(s.at(x, 0))
		VMULPD(s.at(y, 0), v, v)
		VMOVUPD(v, s.at(dst, 0))
		advance(s.lanes, dst, x, y)
	})
	while("scalars", n, 1, func() {
		v := XMM()
		VMOVSD(Mem{Base: x}, v)
		VMULSD(Mem{Base: y}, v, v)
		VMOVSD(v, Mem{Base: dst})
		advance(1, dst, x, y)
	})
	end()
}
