package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Packing waits on memory, so AVX2 serves both levels.

func spread() {
	begin("spreadAVX2", "func(dst []float64, ldd int, src []float64, n, width, ahead int)")
	dst, ldd, src := pointer("dst"), stride("ldd"), pointer("src")
	n, width, ahead := integer("n"), stride("width"), stride("ahead")
	while("runs", n, 1, func() {
		offset, v := GP64(), YMM()
		XORQ(offset, offset)
		Label("values")
		PREFETCHT0(Mem{Base: src, Index: ahead, Scale: 1})
		VMOVUPD(Mem{Base: src}, v)
		VMOVUPD(v, Mem{Base: dst, Index: offset, Scale: 1})
		advance(4, src, offset)
		CMPQ(offset, width)
		JL(LabelRef("values"))
		ADDQ(ldd, dst)
	})
	end()
}

func transpose4() {
	begin("transpose4AVX2", "func(dst []float64, ldd int, src []float64, lds, n int)")
	dst, ldd, src, lds, n := pointer("dst"), stride("ldd"), pointer("src"), stride("lds"), integer("n")
	in, out := rows(src, lds, 8), rows(dst, ldd, 4)
	while("squares", n, 4, func() {
		for _, next := range in[4:] {
			PREFETCHT1(next)
		}
		for half := range 2 {
			var pairs [2]reg.VecVirtual // two columns of rows i and i+2
			for i := range pairs {
				pairs[i] = YMM()
				VMOVUPD(in[i].Offset(16*half), pairs[i].AsX())
				VINSERTF128(Imm(1), in[i+2].Offset(16*half), pairs[i], pairs[i])
			}
			column := YMM()
			VUNPCKLPD(pairs[1], pairs[0], column)
			VMOVUPD(column, out[2*half])
			VUNPCKHPD(pairs[1], pairs[0], column)
			VMOVUPD(column, out[2*half+1])
		}
		advance(4, src)
		LEAQ(Mem{Base: dst, Index: ldd, Scale: 4}, dst)
	})
	end()
}
