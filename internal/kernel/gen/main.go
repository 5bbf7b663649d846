// Command gen writes the kernel's amd64 assembly. The contract of each routine
// is on its field of kernel.level.
package main

import (
	"fmt"
	"math/bits"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An isa is what differs between AVX2 and AVX-512, and between precisions.
type isa struct {
	precision
	name  string
	lanes int // values in a register
	rows  int // of a tile, which is tileVectors registers wide
	vec   func() reg.VecVirtual
}

func avx512(p precision) isa { return isa{p, "AVX512", 64 / p.size, 8, ZMM} }
func avx2(p precision) isa   { return isa{p, "AVX2", 32 / p.size, 4, YMM} }

func (s isa) wide() bool { return s.lanes*s.size == 64 }

func main() {
	for _, set := range []func(precision) isa{avx512, avx2} {
		for _, s := range []isa{set(double), set(single)} {
			s.tile()
			s.corner("forward")
			s.corner("backward")
			s.dot()
			s.axpy()
			s.scale()
			s.multiply()
		}
		s := set(double)
		s.atan()
		s.exp()
		s.power()
		s.extremes()
		s.bestGain()

		s = set(single)
		for _, norm := range []string{"L1", "L2"} {
			s.measure("strip", norm, s.rows)
			s.measure("line", norm, 1)
		}
		s.decay()
		s.spread()
	}
	avx2(double).spread()
	avx2(double).transpose4()
	avx2(single).transpose4()
	Generate()
}

// begin starts a routine. F in its signature stands for the precision's type.
func (s isa) begin(name, signature string) {
	TEXT(name+s.name+s.suffix, NOSPLIT, strings.ReplaceAll(signature, "F", fmt.Sprint("float", 8*s.size)))
	Pragma("noescape")
}

func end() {
	VZEROUPPER()
	RET()
}

func integer(name string) reg.Register { return Load(Param(name), GP64()) }
func pointer(name string) reg.Register { return Load(Param(name).Base(), GP64()) }
func length(name string) reg.Register  { return Load(Param(name).Len(), GP64()) }

// stride loads a count of values, in bytes.
func (s isa) stride(name string) reg.Register {
	r := integer(name)
	SHLQ(Imm(uint64(bits.TrailingZeros(uint(s.size)))), r)
	return r
}

func address(name string) Mem {
	resolved, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

// at addresses the i-th vector from p.
func (s isa) at(p reg.Register, i int) Mem { return Mem{Base: p, Disp: s.size * s.lanes * i} }

func (s isa) load(m Mem) reg.VecVirtual {
	v := s.vec()
	VMOVUPD(m, v)
	return v
}

func (s isa) broadcast(m Mem) reg.VecVirtual {
	v := s.vec()
	s.fill(m, v)
	return v
}

func (s isa) zeros(n int) []reg.VecVirtual {
	vs := make([]reg.VecVirtual, n)
	for i := range vs {
		vs[i] = s.vec()
		VXORPD(vs[i], vs[i], vs[i])
	}
	return vs
}

// while emits body for as long as step can be taken from n.
func while(label string, n reg.Register, step int, body func()) {
	CMPQ(n, U32(step))
	JL(LabelRef(label + "_done"))
	Label(label)
	body()
	SUBQ(U32(step), n)
	CMPQ(n, U32(step))
	JGE(LabelRef(label))
	Label(label + "_done")
}

// advance moves each pointer on by n values.
func (s isa) advance(n int, pointers ...reg.Register) {
	for _, p := range pointers {
		ADDQ(U32(s.size*n), p)
	}
}

// rows addresses n rows, step bytes apart, through one base register.
func rows(base, step reg.Register, n int) []Mem {
	times := func(from reg.Register, scale uint8) reg.Register {
		r := GP64()
		LEAQ(Mem{Base: from, Index: step, Scale: scale}, r)
		return r
	}
	row := func(index reg.Register, scale uint8) Mem { return Mem{Base: base, Index: index, Scale: scale} }
	three := times(step, 2)
	ms := []Mem{{Base: base}, row(step, 1), row(step, 2), row(three, 1)}
	if n > 4 {
		ms = append(ms, row(step, 4), row(times(step, 4), 1), row(three, 2), row(times(three, 4), 1))
	}
	return ms
}
