package kernel

import "golang.org/x/sys/cpu"

func accelerated() (found []*level) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ {
		found = append(found, &level{
			name: "avx512",
			double: routines[float64]{
				mr: 8, nr: 24, kc: 384, nc: 192,
				tile: tileAVX512, forward: forwardAVX512, backward: backwardAVX512,
				spread: spreadAVX2, transpose4: transpose4AVX2, dot: dotAVX512, axpy: axpyAVX512, scale: scaleAVX512, multiply: multiplyAVX512,
			},
			single: routines[float32]{
				mr: 8, nr: 48, kc: 384, nc: 384,
				tile: tileAVX512Single, forward: forwardAVX512Single, backward: backwardAVX512Single,
				spread: spreadAVX512Single, transpose4: transpose4AVX2Single, dot: dotAVX512Single, axpy: axpyAVX512Single, scale: scaleAVX512Single, multiply: multiplyAVX512Single,
			},
			atan: atanAVX512, exp: expAVX512,
			power: powerAVX512, extremes: extremesAVX512, bestGain: bestGainAVX512,
			strip: [2]measure{stripL1AVX512Single, stripL2AVX512Single},
			line:  [2]measure{lineL1AVX512Single, lineL2AVX512Single},
			decay: decayAVX512Single,
		})
	}
	return append(found, &level{
		name: "avx2",
		double: routines[float64]{
			mr: 4, nr: 12, kc: 256, nc: 96,
			tile: tileAVX2, forward: forwardAVX2, backward: backwardAVX2,
			spread: spreadAVX2, transpose4: transpose4AVX2, dot: dotAVX2, axpy: axpyAVX2, scale: scaleAVX2, multiply: multiplyAVX2,
		},
		single: routines[float32]{
			mr: 4, nr: 24, kc: 256, nc: 192,
			tile: tileAVX2Single, forward: forwardAVX2Single, backward: backwardAVX2Single,
			spread: spreadAVX2Single, transpose4: transpose4AVX2Single, dot: dotAVX2Single, axpy: axpyAVX2Single, scale: scaleAVX2Single, multiply: multiplyAVX2Single,
		},
		atan: atanAVX2, exp: expAVX2,
		power: powerAVX2, extremes: extremesAVX2, bestGain: bestGainAVX2,
		strip: [2]measure{stripL1AVX2Single, stripL2AVX2Single},
		line:  [2]measure{lineL1AVX2Single, lineL2AVX2Single},
		decay: decayAVX2Single,
	})
}
