package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// A precision names the instructions that depend on it. Those that only move
// or mask bits serve both.
type precision struct {
	suffix   string
	size     int // in bytes
	fraction int // bits
	terms    int // of Taylor's series for eʳ that reach the last bits

	fill, add, sub, mul, max, addPairs, shiftLeft func(...Op)
	addProduct, subProduct, mulThenAdd            func(...Op)
	moveOne, mulOne, addProductOne                func(...Op)
}

var double = precision{
	size: 8, fraction: 52, terms: 13,
	fill: VBROADCASTSD, add: VADDPD, sub: VSUBPD, mul: VMULPD, max: VMAXPD, addPairs: three(VHADDPD), shiftLeft: VPSLLQ,
	addProduct: VFMADD231PD, subProduct: VFNMADD231PD, mulThenAdd: VFMADD213PD,
	moveOne: VMOVSD, mulOne: VMULSD, addProductOne: VFMADD231SD,
}

var single = precision{
	suffix: "Single", size: 4, fraction: 23, terms: 6,
	fill: VBROADCASTSS, add: VADDPS, sub: VSUBPS, mul: VMULPS, max: VMAXPS, addPairs: three(VHADDPS), shiftLeft: VPSLLD,
	addProduct: VFMADD231PS, subProduct: VFNMADD231PS, mulThenAdd: VFMADD213PS,
	moveOne: VMOVSS, mulOne: VMULSS, addProductOne: VFMADD231SS,
}

func three(op func(a, b, c Op)) func(...Op) {
	return func(ops ...Op) { op(ops[0], ops[1], ops[2]) }
}
