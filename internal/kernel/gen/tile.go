package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const tileVectors = 3

func (s isa) tile() {
	s.begin("tile", "func(k int, a []F, ai, ap int, b, c []F, ldc int, alpha, beta F)")
	k, a, ap, b := integer("k"), pointer("a"), s.stride("ap"), pointer("b")
	ai := s.stride("ai")
	strip := rows(a, ai, s.rows)
	width := tileVectors * s.lanes

	// A comes from L3 or memory. If its rows are contiguous the next strip is
	// fetched during this one, and otherwise what is 48 steps on.
	ahead, below := GP64(), GP64()
	IMUL3Q(Imm(48), ap, ahead)
	IMUL3Q(Imm(uint64(s.rows)), ai, below)
	CMPQ(ap, Imm(uint64(s.size)))
	CMOVQEQ(below, ahead)
	ADDQ(a, ahead)
	later := slices.Clone(strip)
	for i := range later {
		later[i].Base = ahead
	}

	sums := s.zeros(s.rows * tileVectors)
	steps := func(n int) func() {
		return func() {
			for p := range n {
				var row [tileVectors]reg.VecVirtual
				for j := range row {
					row[j] = s.load(s.at(b, p*tileVectors+j))
				}
				for i := range s.rows {
					x := s.broadcast(strip[i])
					for j := range row {
						s.addProduct(row[j], x, sums[i*tileVectors+j])
					}
				}
				PREFETCHT1(later[p])
				ADDQ(ap, a)
				ADDQ(ap, ahead)
			}
			s.advance(n*width, b)
		}
	}
	// C is fetched a row at a time between the first steps: all at once, its
	// misses would stall the arithmetic.
	c, left := pointer("c"), AllocLocal(8)
	MOVQ(U32(s.rows), left)
	while("fetch", k, s.rows, func() {
		DECQ(left)
		JS(LabelRef("fetch_done"))
		for offset := 0; offset < s.size*width+64-8; offset += 64 {
			PREFETCHT0(Mem{Base: c, Disp: min(offset, s.size*width-8)})
		}
		ADDQ(s.stride("ldc"), c)
		steps(s.rows)()
	})
	while("unrolled", k, s.rows, steps(s.rows))
	while("ones", k, 1, steps(1))

	c, ldc, alpha := pointer("c"), s.stride("ldc"), s.broadcast(address("alpha"))
	store := func(finish func(sum reg.VecVirtual, old Mem)) {
		for i := range s.rows {
			for j := range tileVectors {
				finish(sums[i*tileVectors+j], s.at(c, j))
				VMOVUPD(sums[i*tileVectors+j], s.at(c, j))
			}
			ADDQ(ldc, c)
		}
		end()
	}
	bits := GP64()
	VMOVQ(s.broadcast(address("beta")).AsX(), bits)
	SHLQ(Imm(uint64(65-8*s.size)), bits) // drops the sign
	JZ(LabelRef("overwrite"))
	beta := s.broadcast(address("beta"))
	store(func(sum reg.VecVirtual, old Mem) {
		s.mul(alpha, sum, sum)
		s.addProduct(old, beta, sum)
	})
	Label("overwrite")
	store(func(sum reg.VecVirtual, _ Mem) { s.mul(alpha, sum, sum) })
}

// corner emits forward or backward substitution on one tile.
func (s isa) corner(direction string) {
	s.begin(direction, "func(tri, x []F)")
	tri, x := pointer("tri"), pointer("x")
	entry := func(i, j int) reg.VecVirtual { return s.broadcast(Mem{Base: tri, Disp: s.size * (i*s.rows + j)}) }
	order := make([]int, s.rows)
	for i := range order {
		order[i] = i
		if direction == "backward" {
			order[i] = s.rows - 1 - i
		}
	}
	tile := make([]reg.VecVirtual, s.rows*tileVectors)
	for i := range tile {
		tile[i] = s.load(s.at(x, i))
	}
	for n, i := range order {
		solved, inverse := tile[i*tileVectors:][:tileVectors], entry(i, i)
		for j, v := range solved {
			s.mul(inverse, v, v)
			VMOVUPD(v, s.at(x, i*tileVectors+j))
		}
		for _, later := range order[n+1:] {
			factor := entry(later, i)
			for j, v := range solved {
				s.subProduct(factor, v, tile[later*tileVectors+j])
			}
		}
	}
	end()
}
