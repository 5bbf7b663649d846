package kernel

// Every arm64 processor has NEON. Its tile has the portable one's shape, so
// the routines that are not worth assembly carry over.
func accelerated() []*level {
	neon := *portable
	neon.name, neon.double.nc = "neon", 192
	neon.double.tile, neon.double.dot, neon.double.axpy = tileNEON, dotNEON, axpyNEON
	return []*level{&neon}
}

//go:noescape
func tileNEON(k int, a []float64, ai, ap int, b, c []float64, ldc int, alpha, beta float64)

//go:noescape
func dotNEON(x, y []float64) float64

//go:noescape
func axpyNEON(alpha float64, x, y []float64)
