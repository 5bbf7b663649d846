package kernel

import "math"

const portableRows = 4

func portableCols[F Float]() int { return Panel[F]() / 2 }

var portable = &level{
	name: "go", double: portableRoutines[float64](), single: portableRoutines[float32](),
	atan: atanGo, exp: expGo,
	power: powerGo, extremes: extremesGo, bestGain: bestGainGo,
	strip: [2]measure{measureGo(L1, portableRows), measureGo(L2, portableRows)},
	line:  [2]measure{measureGo(L1, 1), measureGo(L2, 1)},
	decay: decayGo,
}

func portableRoutines[F Float]() routines[F] {
	return routines[F]{
		mr: portableRows, nr: portableCols[F](), kc: 256, nc: 8 * portableCols[F](),
		tile: tileGo[F], forward: forwardGo[F], backward: backwardGo[F],
		spread: spreadGo[F], transpose4: transpose4Go[F], dot: dotGo[F], axpy: axpyGo[F], scale: scaleGo[F], multiply: multiplyGo[F],
	}
}

func tileGo[F Float](k int, a []F, ai, ap int, b, c []F, ldc int, alpha, beta F) {
	for i := range portableRows {
		for j := 0; j < portableCols[F](); j += 4 {
			var s0, s1, s2, s3 F
			for p := range k {
				x, y := a[i*ai+p*ap], b[p*portableCols[F]()+j:][:4]
				s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
			}
			for d, sum := range [...]F{s0, s1, s2, s3} {
				var old F
				if beta != 0 {
					old = beta * c[i*ldc+j+d]
				}
				c[i*ldc+j+d] = old + alpha*sum
			}
		}
	}
}

func forwardGo[F Float](tri, x []F) {
	for i := range portableRows {
		eliminateGo(tri, x, i, i+1, portableRows)
	}
}

func backwardGo[F Float](tri, x []F) {
	for i := portableRows - 1; i >= 0; i-- {
		eliminateGo(tri, x, i, 0, i)
	}
}

// eliminateGo finishes row i of x and removes it from rows lo to hi-1.
func eliminateGo[F Float](tri, x []F, i, lo, hi int) {
	row := x[i*portableCols[F]():][:portableCols[F]()]
	scaleGo(tri[i*portableRows+i], row)
	for j := lo; j < hi; j++ {
		axpyGo(-tri[j*portableRows+i], row, x[j*portableCols[F]():])
	}
}

func spreadGo[F Float](dst []F, ldd int, src []F, n, width, _ int) {
	for i := range n {
		copy(dst[i*ldd:], src[i*width:][:width])
	}
}

func transpose4Go[F Float](dst []F, ldd int, src []F, lds, n int) {
	r0, r1, r2, r3 := src[:n], src[lds:][:n], src[2*lds:][:n], src[3*lds:][:n]
	for p := range n {
		d := dst[p*ldd:][:4]
		d[0], d[1], d[2], d[3] = r0[p], r1[p], r2[p], r3[p]
	}
}

func dotGo[F Float](x, y []F) (sum F) {
	for i, v := range x {
		sum += v * y[i]
	}
	return sum
}

func axpyGo[F Float](alpha F, x, y []F) {
	for i, v := range x {
		y[i] += alpha * v
	}
}

func scaleGo[F Float](alpha F, x []F) {
	for i := range x {
		x[i] *= alpha
	}
}

func multiplyGo[F Float](dst, x, y []F) {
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

func decayGo(x []float32, g float32) {
	for i, v := range x {
		x[i] = float32(math.Exp(float64(max(-g*v, leastExponent))))
	}
}

func measureGo(norm Norm, rows int) measure {
	abs := func(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
	return func(k int, a []float32, lda int, b, c []float32, ldc int, add, root bool) {
		nr := portableCols[float32]()
		for i := range rows {
			for j := 0; j < nr; j += 4 {
				var s0, s1, s2, s3 float32
				for p, x := range a[i*lda:][:k] {
					y := b[p*nr+j:][:4]
					if d0, d1, d2, d3 := x-y[0], x-y[1], x-y[2], x-y[3]; norm == L1 {
						s0, s1, s2, s3 = s0+abs(d0), s1+abs(d1), s2+abs(d2), s3+abs(d3)
					} else {
						s0, s1, s2, s3 = s0+d0*d0, s1+d1*d1, s2+d2*d2, s3+d3*d3
					}
				}
				for d, sum := range [...]float32{s0, s1, s2, s3} {
					if add {
						sum += c[i*ldc+j+d]
					}
					if root {
						sum = float32(math.Sqrt(float64(sum)))
					}
					c[i*ldc+j+d] = sum
				}
			}
		}
	}
}
