package kernel

import "golang.org/x/sys/cpu"

func accelerated() (found []*level) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ {
		found = append(found, &level{
			name: "avx512", mr: 8, nr: 24, kc: 384, nc: 192,
			tile: tileAVX512, forward: forwardAVX512, backward: backwardAVX512,
			spread: spreadAVX2, transpose4: transpose4AVX2,
			dot: dotAVX512, axpy: axpyAVX512, multiply: multiplyAVX512, atan: atanAVX512, exp: expAVX512,
			power: powerAVX512, extremes: extremesAVX512, bestGain: bestGainAVX512,
		})
	}
	return append(found, &level{
		name: "avx2", mr: 4, nr: 12, kc: 256, nc: 96,
		tile: tileAVX2, forward: forwardAVX2, backward: backwardAVX2,
		spread: spreadAVX2, transpose4: transpose4AVX2,
		dot: dotAVX2, axpy: axpyAVX2, multiply: multiplyAVX2, atan: atanAVX2, exp: expAVX2,
		power: powerAVX2, extremes: extremesAVX2, bestGain: bestGainAVX2,
	})
}
