package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

const unroll = 4

func (s isa) dot() {
	s.begin("dot", "func(x, y []F) F")
	x, y, n := pointer("x"), pointer("y"), length("x")
	sums := s.zeros(unroll)
	vectors := func(count int) func() {
		return func() {
			for i := range count {
				s.addProduct(s.at(y, i), s.load(s.at(x, i)), sums[i])
			}
			s.advance(count*s.lanes, x, y)
		}
	}
	while("unrolled", n, unroll*s.lanes, vectors(unroll))
	while("vectors", n, s.lanes, vectors(1))

	sum, high := sums[0], s.vec()
	s.add(sums[1], sum, sum)
	s.add(sums[3], sums[2], high)
	s.add(high, sum, sum)
	if s.wide() {
		VEXTRACTF64X4(Imm(1), sum, high.AsY())
		s.add(high.AsY(), sum.AsY(), sum.AsY())
	}
	VEXTRACTF128(Imm(1), sum.AsY(), high.AsX())
	s.add(high.AsX(), sum.AsX(), sum.AsX())
	for n := 16 / s.size; n > 1; n /= 2 {
		s.addPairs(sum.AsX(), sum.AsX(), sum.AsX())
	}
	while("scalars", n, 1, func() {
		s.moveOne(Mem{Base: x}, high.AsX())
		s.addProductOne(Mem{Base: y}, high.AsX(), sum.AsX())
		s.advance(1, x, y)
	})
	VZEROUPPER()
	Store(sum.AsX(), ReturnIndex(0))
	RET()
}

func (s isa) axpy() {
	s.begin("axpy", "func(alpha F, x, y []F)")
	alpha, x, y, n := s.broadcast(address("alpha")), pointer("x"), pointer("y"), length("x")
	vectors := func(count int) func() {
		return func() {
			for i := range count {
				v := s.load(s.at(y, i))
				s.addProduct(s.at(x, i), alpha, v)
				VMOVUPD(v, s.at(y, i))
			}
			s.advance(count*s.lanes, x, y)
		}
	}
	while("unrolled", n, unroll*s.lanes, vectors(unroll))
	while("vectors", n, s.lanes, vectors(1))
	while("scalars", n, 1, func() {
		v := XMM()
		s.moveOne(Mem{Base: y}, v)
		s.addProductOne(Mem{Base: x}, alpha.AsX(), v)
		s.moveOne(v, Mem{Base: y})
		s.advance(1, x, y)
	})
	end()
}

func (s isa) scale() {
	s.begin("scale", "func(alpha F, x []F)")
	alpha, x, n := s.broadcast(address("alpha")), pointer("x"), length("x")
	while("vectors", n, s.lanes, func() {
		v := s.vec()
		s.mul(s.at(x, 0), alpha, v)
		VMOVUPD(v, s.at(x, 0))
		s.advance(s.lanes, x)
	})
	while("scalars", n, 1, func() {
		v := XMM()
		s.mulOne(Mem{Base: x}, alpha.AsX(), v)
		s.moveOne(v, Mem{Base: x})
		s.advance(1, x)
	})
	end()
}

func (s isa) multiply() {
	s.begin("multiply", "func(dst, x, y []F)")
	dst, x, y, n := pointer("dst"), pointer("x"), pointer("y"), length("dst")
	while("vectors", n, s.lanes, func() {
		v := s.load(s.at(x, 0))
		s.mul(s.at(y, 0), v, v)
		VMOVUPD(v, s.at(dst, 0))
		s.advance(s.lanes, dst, x, y)
	})
	while("scalars", n, 1, func() {
		v := XMM()
		s.moveOne(Mem{Base: x}, v)
		s.mulOne(Mem{Base: y}, v, v)
		s.moveOne(v, Mem{Base: dst})
		s.advance(1, dst, x, y)
	})
	end()
}
