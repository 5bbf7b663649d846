package kernel

import "math"

// Every arm64 processor has NEON. Its tile has the portable one's shape, so
// the routines that are not worth assembly carry over.
func accelerated() []*level {
	neon := *portable
	neon.name, neon.double.nc = "neon", 192
	neon.double.tile, neon.double.dot, neon.double.axpy = tileNEON, dotNEON, axpyNEON
	neon.single.tile, neon.single.dot, neon.single.axpy = tileNEONSingle, dotNEONSingle, axpyNEONSingle
	neon.single.nc, neon.decay = 384, decayNEON
	for norm, line := range []measure{lineL1NEON, lineL2NEON} {
		neon.line[norm] = line
		neon.strip[norm] = func(k int, a []float32, lda int, b, c []float32, ldc int, add, root bool) {
			for i := range portableRows {
				line(k, a[i*lda:], lda, b, c[i*ldc:], ldc, add, root)
			}
		}
	}
	return []*level{&neon}
}

// decayConstants are decayNEON's V16 to V25. The method is that of the generator's exponentials.
var decayConstants = [...]float32{ //nolint:unused // the assembly reads it
	leastExponent, math.Log2E, 0x1.8p23 + 127, math.Ln2, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1,
}

//go:noescape
func tileNEON(k int, a []float64, ai, ap int, b, c []float64, ldc int, alpha, beta float64)

//go:noescape
func dotNEON(x, y []float64) float64

//go:noescape
func axpyNEON(alpha float64, x, y []float64)

//go:noescape
func tileNEONSingle(k int, a []float32, ai, ap int, b, c []float32, ldc int, alpha, beta float32)

//go:noescape
func dotNEONSingle(x, y []float32) float32

//go:noescape
func axpyNEONSingle(alpha float32, x, y []float32)

//go:noescape
func lineL1NEON(k int, a []float32, lda int, b, c []float32, ldc int, add, root bool)

//go:noescape
func lineL2NEON(k int, a []float32, lda int, b, c []float32, ldc int, add, root bool)

//go:noescape
func decayNEON(x []float32, gain float32)
