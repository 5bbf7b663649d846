package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Packing waits on memory, so it has no use for the widest registers.

// spread moves a tile's height of values at a time.
func (s isa) spread() {
	s.begin("spread", "func(dst []F, ldd int, src []F, n, width, ahead int)")
	dst, ldd, src := pointer("dst"), s.stride("ldd"), pointer("src")
	n, width, ahead := integer("n"), s.stride("width"), s.stride("ahead")
	while("runs", n, 1, func() {
		offset, v := GP64(), YMM()
		if s.rows*s.size == 16 {
			v = XMM()
		}
		XORQ(offset, offset)
		Label("values")
		PREFETCHT0(Mem{Base: src, Index: ahead, Scale: 1})
		VMOVUPD(Mem{Base: src}, v)
		VMOVUPD(v, Mem{Base: dst, Index: offset, Scale: 1})
		s.advance(s.rows, src, offset)
		CMPQ(offset, width)
		JL(LabelRef("values"))
		ADDQ(ldd, dst)
	})
	end()
}

func (s isa) transpose4() {
	s.begin("transpose4", "func(dst []F, ldd int, src []F, lds, n int)")
	dst, ldd, src, lds, n := pointer("dst"), s.stride("ldd"), pointer("src"), s.stride("lds"), integer("n")
	in, out := rows(src, lds, 8), rows(dst, ldd, 4)
	while("squares", n, 4, func() {
		for _, next := range in[4:] {
			PREFETCHT1(next)
		}
		for half := range 2 {
			first, second := s.columnPairs(in, half)
			column := YMM()
			if s.size == 4 {
				column = XMM()
			}
			VUNPCKLPD(second, first, column)
			VMOVUPD(column, out[2*half])
			VUNPCKHPD(second, first, column)
			VMOVUPD(column, out[2*half+1])
		}
		s.advance(4, src)
		LEAQ(Mem{Base: dst, Index: ldd, Scale: 4}, dst)
	})
	end()
}

// columnPairs loads the left or right half of a 4×4 square into two registers,
// whose even and odd 64-bit words, interleaved, are its two columns.
func (s isa) columnPairs(in []Mem, half int) (first, second reg.VecVirtual) {
	var pairs [2]reg.VecVirtual
	for i := range pairs {
		if s.size == 8 {
			pairs[i] = YMM()
			VMOVUPD(in[i].Offset(16*half), pairs[i].AsX())
			VINSERTF128(Imm(1), in[i+2].Offset(16*half), pairs[i], pairs[i])
		} else {
			pairs[i] = XMM()
			VMOVUPD(in[2*i], pairs[i])
			[]func(...Op){VUNPCKLPS, VUNPCKHPS}[half](in[2*i+1], pairs[i], pairs[i])
		}
	}
	return pairs[0], pairs[1]
}
