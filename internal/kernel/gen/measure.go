package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// measure emits a tile of distances, of the given height.
func (s isa) measure(name, norm string, height int) {
	s.begin(name+norm, "func(k int, a []F, lda int, b, c []F, ldc int, add, root bool)")
	k, a, b := integer("k"), pointer("a"), pointer("b")
	strip := []Mem{{Base: a}}
	if height > 1 {
		strip = rows(a, s.stride("lda"), height)
	}
	sums := s.zeros(height * tileVectors)
	accumulate := func(difference, sum reg.VecVirtual) { s.addProduct(difference, difference, sum) }
	if norm == "L1" {
		sign, one := s.constant(math.Copysign(0, -1)), s.constant(1)
		accumulate = func(difference, sum reg.VecVirtual) {
			VANDNPD(difference, sign, difference)
			s.addProduct(difference, one, sum) // the adders are busy subtracting
		}
	}
	while("steps", k, 1, func() {
		var centres [tileVectors]Op
		for j := range centres {
			centres[j] = s.at(b, j)
			if s.wide() { // AVX2 has no registers to spare
				centres[j] = s.load(s.at(b, j))
			}
		}
		for i := range height {
			x := s.broadcast(strip[i])
			for j, centre := range centres {
				difference := s.vec()
				s.sub(centre, x, difference)
				accumulate(difference, sums[i*tileVectors+j])
			}
		}
		s.advance(1, a)
		s.advance(tileVectors*s.lanes, b)
	})

	ldc := s.stride("ldc")
	each := func(do func(sum reg.VecVirtual, old Mem)) {
		c := pointer("c")
		for i := range height {
			for j := range tileVectors {
				do(sums[i*tileVectors+j], s.at(c, j))
			}
			ADDQ(ldc, c)
		}
	}
	when := func(flag string, do func(sum reg.VecVirtual, old Mem)) {
		CMPB(address(flag), Imm(0))
		JE(LabelRef("after_" + flag))
		each(do)
		Label("after_" + flag)
	}
	when("add", func(sum reg.VecVirtual, old Mem) { s.add(old, sum, sum) })
	if norm == "L2" {
		when("root", func(sum reg.VecVirtual, _ Mem) { VSQRTPS(sum, sum) })
	}
	each(func(sum reg.VecVirtual, old Mem) { VMOVUPD(sum, old) })
	end()
}
