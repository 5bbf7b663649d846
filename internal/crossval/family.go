package crossval

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/network"
)

// family is atan(ZZᵀ/c) for every fold's c.
type family struct {
	z      kernel.Mat
	splits []Split
	scales []float64 // each fold's c
	nodes  []float64 // the values of c to interpolate between
}

// heldOut is fold i's held-out rows of the matrix.
func (f family) heldOut(i int) lstsq.Outer {
	h := network.Gram(f.z, f.scales[i], network.Atan)
	h.A = f.z.Pick(f.splits[i].Test)
	return h
}

// placeNodes puts enough Chebyshev points in 1/c² to interpolate c·atan(g/c) to
// rounding, and reports whether that is few enough to be worth it.
func (f *family) placeNodes() bool {
	const most = 6
	low, high := math.Pow(floats.Max(f.scales), -2), math.Pow(floats.Min(f.scales), -2)
	middle, radius, g := (low+high)/2, (high-low)/2, 0.0
	for i := range f.z.Rows {
		g = max(g, kernel.Dot(f.z.Row(i), f.z.Row(i)))
	}
	// The nearest singularity is at 1/c² = −1/g². Each node gains this ratio.
	ratio := radius / 2 / (middle + 1/(g*g))
	count := max(1, math.Ceil(math.Log(factor.Eps)/math.Log(ratio)))
	if count > most || int(count) >= len(f.splits) || radius > 0 && radius < 1e-10*middle {
		return false
	}
	for i := range int(count) {
		f.nodes = append(f.nodes, 1/math.Sqrt(middle+radius*math.Cos(math.Pi*(float64(i)+0.5)/count)))
	}
	return true
}

// blend interpolates, for fold i, a matrix that goes roughly as c^(−power).
func (f family) blend(at []kernel.Mat, i int, power float64) kernel.Mat {
	c, weights := f.scales[i], make([]float64, len(at))
	// Differences of 1/c² are factored, to keep their digits.
	gap := func(a, b float64) float64 { return (b - a) * (b + a) / (a * a * b * b) }
	for j, node := range f.nodes {
		weights[j] = math.Pow(node/c, power)
		for k, other := range f.nodes {
			if k != j {
				weights[j] *= gap(c, other) / gap(node, other)
			}
		}
	}
	sum := kernel.New(at[0].Rows, at[0].Cols)
	for row := range sum.Rows {
		for j, w := range weights {
			kernel.Axpy(w, at[j].Row(row), sum.Row(row))
		}
	}
	return sum
}
