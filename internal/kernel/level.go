package kernel

import (
	"fmt"
	"slices"
	"unsafe"
)

// A level is one instruction set's routines and the block sizes that suit
// them. portable, in plain Go, is the twin that defines what each one does.
type level struct {
	name string

	double routines[float64]
	single routines[float32]

	// atan and exp work in place on a multiple of vectorRun values.
	atan, exp func(x []float64)

	// These are Power, Extremes and BestGain, on a multiple of vectorRun values.
	power    func(x []float64, n int)
	extremes func(x, up, down []float64) (top int, low float64)
	bestGain func(x, down, diagonal, row []float64, high, own, floor float64) int

	// strip and line measure mr rows, and one row, against a panel of centres.
	strip, line [2]measure // for L1 and L2

	// decay sets x = exp(max(−g·x, leastExponent)) for a multiple of 2·vectorRun values.
	decay func(x []float32, g float32)
}

// routines are those that a level has in both precisions.
type routines[F Float] struct {
	mr, nr int // a tile of C, held in registers
	kc     int // depth of a block: an mr×kc strip of A stays in L1
	nc     int // width of a block: kc×nc of B stays in L2

	// tile sets the mr×nr block c to alpha·A·B + beta·c, without reading c if
	// beta is 0. A(i,p) is a[i*ai+p*ap], B(p,j) is b[p*nr+j], and k > 0.
	tile func(k int, a []F, ai, ap int, b, c []F, ldc int, alpha, beta F)

	// forward and backward solve T·X = x in place for an mr×nr block. T is
	// mr×mr, lower or upper, with its diagonal already inverted.
	forward, backward func(tri, x []F)

	// spread copies n > 0 consecutive runs of src, each of width values (a
	// multiple of 4), to dst at intervals of ldd. src[ahead:] is wanted soon.
	spread func(dst []F, ldd int, src []F, n, width, ahead int)

	// transpose4 sets dst[p*ldd+i] = src[i*lds+p] for i < 4 and p < n, where
	// n is a positive multiple of 4.
	transpose4 func(dst []F, ldd int, src []F, lds, n int)

	dot      func(x, y []F) F
	axpy     func(alpha F, x, y []F)
	scale    func(alpha F, x []F)
	multiply func(dst, x, y []F)
}

// A measure sets c(i,j) to the sum over p < k of |a[i*lda+p] − b[p*nr+j]|, or
// of its square, and then may add c's old value and take the square root.
type measure func(k int, a []float32, lda int, b, c []float32, ldc int, add, root bool)

// routinesOf compiles to one address, where a type switch would cost as much as a short Dot.
func routinesOf[F Float]() *routines[F] {
	if unsafe.Sizeof(F(0)) == 4 {
		return (*routines[F])(unsafe.Pointer(&active.single))
	}
	return (*routines[F])(unsafe.Pointer(&active.double))
}

// Panel is a multiple of every level's tile sizes: where to cut a matrix.
func Panel[F Float]() int { return 3 * cacheLine / sizeOf[F]() }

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
