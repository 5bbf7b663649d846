package kernel

import (
	"fmt"
	"slices"
)

// A level is one instruction set's routines and the block sizes that suit
// them. portable, in plain Go, is the twin that defines what each one does.
type level struct {
	name string

	mr, nr int // a tile of C, held in registers
	kc     int // depth of a block: an mr×kc strip of A stays in L1
	nc     int // width of a block: kc×nc of B stays in L2

	// tile sets the mr×nr block c to alpha·A·B + beta·c, without reading c if
	// beta is 0. A(i,p) is a[i*ai+p*ap], B(p,j) is b[p*nr+j], and k > 0.
	tile func(k int, a []float64, ai, ap int, b, c []float64, ldc int, alpha, beta float64)

	// forward and backward solve T·X = x in place for an mr×nr block. T is
	// mr×mr, lower or upper, with its diagonal already inverted.
	forward, backward func(tri, x []float64)

	// spread copies n > 0 consecutive runs of src, each of width values (a
	// multiple of 4), to dst at intervals of ldd. src[ahead:] is wanted soon.
	spread func(dst []float64, ldd int, src []float64, n, width, ahead int)

	// transpose4 sets dst[p*ldd+i] = src[i*lds+p] for i < 4 and p < n, where
	// n is a positive multiple of 4.
	transpose4 func(dst []float64, ldd int, src []float64, lds, n int)

	dot      func(x, y []float64) float64
	axpy     func(alpha float64, x, y []float64)
	multiply func(dst, x, y []float64)

	// atan and exp work in place on a multiple of vectorRun values.
	atan, exp func(x []float64)

	// These are Power, Extremes and BestGain, on a multiple of vectorRun values.
	power    func(x []float64, n int)
	extremes func(x, up, down []float64) (top int, low float64)
	bestGain func(x, down, diagonal, row []float64, high, own, floor float64) int
}

const vectorRun = 32

var (
	levels = append(accelerated(), portable)
	active = levels[0]
)

// Levels names the instruction sets that this machine runs, best first.
func Levels() (names []string) {
	for _, l := range levels {
		names = append(names, l.name)
	}
	return names
}

// Level names the instruction set in use.
func Level() string { return active.name }

// Use switches the whole process to another level. It is for tests and
// benchmarks, and must not be called while any work is running.
func Use(name string) error {
	i := slices.Index(Levels(), name)
	if i < 0 {
		return fmt.Errorf("this machine has no level %q, only %v", name, Levels())
	}
	active = levels[i]
	return nil
}
