package main

import (
	"math"
	"sync"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A race keeps each lane's highest value and where it last occurred. Positions
// are float64s, so that one set of instructions serves both.
type race struct {
	isa
	best, where, here, step reg.VecVirtual
}

// laneNumbers is the vector 0, 1, … 7.
var laneNumbers = sync.OnceValue(func() Mem {
	numbers := GLOBL("laneNumbers", RODATA|NOPTR)
	for i := range 8 {
		DATA(8*i, U64(math.Float64bits(float64(i))))
	}
	return numbers
})

func (s isa) race() race {
	return race{s, s.constant(math.Inf(-1)), s.constant(0), s.load(laneNumbers()), s.constant(float64(s.lanes))}
}

// enter takes the next vector of values.
func (r race) enter(v reg.VecVirtual) {
	r.takeIfAtLeast(v, r.best, r.here, r.where)
	VMAXPD(v, r.best, r.best)
	VADDPD(r.step, r.here, r.here)
}

// winner returns the last position of the highest value.
func (r race) winner() reg.Register {
	top, where, position := r.vec(), r.constant(0), GP64()
	VBROADCASTSD(r.reduce(VMAXPD, r.best), top)
	r.takeIfAtLeast(r.best, top, r.where, where)
	VCVTTSD2SIQ(r.reduce(VMAXPD, where), position)
	return position
}

// takeIfAtLeast copies src to dst in the lanes where a ≥ b.
func (s isa) takeIfAtLeast(a, b, src, dst reg.VecVirtual) {
	atLeast := Imm(0x1d)
	if s.lanes == 8 {
		mask := K()
		VCMPPD(atLeast, b, a, mask)
		VBLENDMPD(src, dst, mask, dst)
		return
	}
	mask := s.vec()
	VCMPPD(atLeast, b, a, mask)
	VBLENDVPD(mask, src, dst, dst)
}

// reduce folds the lanes of v into the first lane of a new register.
func (s isa) reduce(op func(...Op), v reg.VecVirtual) reg.Register {
	all, high := s.vec(), s.vec()
	VMOVAPD(v, all)
	if s.lanes == 8 {
		VEXTRACTF64X4(Imm(1), all, high.AsY())
		op(high.AsY(), all.AsY(), all.AsY())
	}
	VEXTRACTF128(Imm(1), all.AsY(), high.AsX())
	op(high.AsX(), all.AsX(), all.AsX())
	VUNPCKHPD(all.AsX(), all.AsX(), high.AsX())
	op(high.AsX(), all.AsX(), all.AsX())
	return all.AsX()
}

func (s isa) extremes() {
	s.begin("extremes", "func(x, up, down []float64) (top int, low float64)")
	x, up, down := pointer("x"), pointer("up"), pointer("down")
	r, low := s.race(), s.constant(math.Inf(1))
	while("runs", length("x"), unroll*s.lanes, func() {
		for i := range unroll {
			v, raised := s.load(s.at(x, i)), s.vec()
			VADDPD(s.at(down, i), v, raised)
			VMINPD(raised, low, low)
			VADDPD(s.at(up, i), v, v)
			r.enter(v)
		}
		s.advance(unroll*s.lanes, x, up, down)
	})
	Store(r.winner(), ReturnIndex(0))
	lowest := s.reduce(VMINPD, low)
	VZEROUPPER()
	Store(lowest, ReturnIndex(1))
	RET()
}

func (s isa) bestGain() {
	s.begin("bestGain", "func(x, down, diagonal, row []float64, high, own, floor float64) int")
	x, down, diagonal, row := pointer("x"), pointer("down"), pointer("diagonal"), pointer("row")
	high, own, floor := s.broadcast(address("high")), s.broadcast(address("own")), s.broadcast(address("floor"))
	r, zero, two := s.race(), s.constant(0), s.constant(2)
	while("runs", length("x"), unroll*s.lanes, func() {
		for i := range unroll {
			gain, curvature := s.vec(), s.vec()
			VSUBPD(s.at(x, i), high, gain)
			VSUBPD(s.at(down, i), gain, gain)
			VMAXPD(zero, gain, gain)
			VMULPD(gain, gain, gain)
			VADDPD(s.at(diagonal, i), own, curvature)
			VFNMADD231PD(s.at(row, i), two, curvature)
			VMAXPD(floor, curvature, curvature)
			VDIVPD(curvature, gain, gain)
			r.enter(gain)
		}
		s.advance(unroll*s.lanes, x, down, diagonal, row)
	})
	Store(r.winner(), ReturnIndex(0))
	end()
}

func (s isa) power() {
	s.begin("power", "func(x []float64, n int)")
	x, n := pointer("x"), integer("n")
	while("runs", length("x"), unroll*s.lanes, func() {
		var p [unroll]reg.VecVirtual
		for i := range p {
			p[i] = s.load(s.at(x, i))
		}
		left := GP64()
		LEAQ(Mem{Base: n, Disp: -1}, left)
		while("factors", left, 1, func() {
			for i := range p {
				VMULPD(s.at(x, i), p[i], p[i])
			}
		})
		for i := range p {
			VMOVUPD(p[i], s.at(x, i))
		}
		s.advance(unroll*s.lanes, x)
	})
	end()
}
