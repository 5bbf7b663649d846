package kernel

import "math"

const portableRows, portableCols = 4, 12

var portable = &level{
	name: "go", mr: portableRows, nr: portableCols, kc: 256, nc: 96,
	tile: tileGo, forward: forwardGo, backward: backwardGo,
	spread: spreadGo, transpose4: transpose4Go,
	dot: dotGo, axpy: axpyGo, multiply: multiplyGo, atan: atanGo, exp: expGo,
	power: powerGo, extremes: extremesGo, bestGain: bestGainGo,
}

func tileGo(k int, a []float64, ai, ap int, b, c []float64, ldc int, alpha, beta float64) {
	for i := range portableRows {
		for j := 0; j < portableCols; j += 4 {
			var s0, s1, s2, s3 float64
			for p := range k {
				x, y := a[i*ai+p*ap], b[p*portableCols+j:][:4]
				s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
			}
			for d, sum := range [...]float64{s0, s1, s2, s3} {
				old := 0.0
				if beta != 0 {
					old = beta * c[i*ldc+j+d]
				}
				c[i*ldc+j+d] = old + alpha*sum
			}
		}
	}
}

func forwardGo(tri, x []float64) {
	for i := range portableRows {
		eliminateGo(tri, x, i, i+1, portableRows)
	}
}

func backwardGo(tri, x []float64) {
	for i := portableRows - 1; i >= 0; i-- {
		eliminateGo(tri, x, i, 0, i)
	}
}

// eliminateGo finishes row i of x and removes it from rows lo to hi-1.
func eliminateGo(tri, x []float64, i, lo, hi int) {
	row := x[i*portableCols:][:portableCols]
	Scale(tri[i*portableRows+i], row)
	for j := lo; j < hi; j++ {
		axpyGo(-tri[j*portableRows+i], row, x[j*portableCols:])
	}
}

func spreadGo(dst []float64, ldd int, src []float64, n, width, _ int) {
	for i := range n {
		copy(dst[i*ldd:], src[i*width:][:width])
	}
}

func transpose4Go(dst []float64, ldd int, src []float64, lds, n int) {
	r0, r1, r2, r3 := src[:n], src[lds:][:n], src[2*lds:][:n], src[3*lds:][:n]
	for p := range n {
		d := dst[p*ldd:][:4]
		d[0], d[1], d[2], d[3] = r0[p], r1[p], r2[p], r3[p]
	}
}

func dotGo(x, y []float64) (sum float64) {
	for i, v := range x {
		sum += v * y[i]
	}
	return sum
}

func axpyGo(alpha float64, x, y []float64) {
	for i, v := range x {
		y[i] += alpha * v
	}
}

func multiplyGo(dst, x, y []float64) {
	for i := range dst {
		dst[i] = x[i] * y[i]
	}
}

func atanGo(x []float64) {
	for i, v := range x {
		x[i] = math.Atan(v)
	}
}

func expGo(x []float64) {
	for i, v := range x {
		x[i] = math.Exp(max(-708, min(v, 709)))
	}
}
