package data

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// Sinc returns the regression problem of the paper's §4.1. x is the column
// 1, …, 8. Column 0 of y is sin(2x)/(2x); in each of the ten other columns every
// value is varied uniformly by up to ±20%.
func Sinc(seed uint64) (x, y *mat.Dense) {
	const samples, copies, variation = 8, 10, 0.2
	rng := newRand(seed, sincStream)
	x, y = mat.NewDense(samples, 1, nil), mat.NewDense(samples, 1+copies, nil)
	for i := range samples {
		at := float64(i + 1)
		clean := math.Sin(2*at) / (2 * at)
		x.Set(i, 0, at)
		y.Set(i, 0, clean)
		for j := 1; j <= copies; j++ {
			y.Set(i, j, clean*(1+variation*(2*rng.Float64()-1)))
		}
	}
	return x, y
}

// XOR returns the four points of §4.2, in the paper's order.
func XOR() *Set {
	return &Set{
		Name:    "xor",
		X:       mat.NewDense(4, 2, []float64{0, 0, 1, 1, 1, 0, 0, 1}),
		Labels:  []int{0, 0, 1, 1},
		Classes: []string{"0", "1"},
	}
}

// Spirals returns the three interleaved arms of §4.3, perArm points each, arm
// after arm. The paper gives no formula. Here an arm is an Archimedean spiral
// of two turns, sampled at equal angles from a tenth of the radius outwards
// (at the centre the arms would coincide), with Gaussian noise of 1.5% of the
// radius on each coordinate. Another seed gives fresh points on the same arms.
func Spirals(perArm int, radius float64, seed uint64) *Set {
	const arms, turns, inner, noise = 3, 2, 0.1, 0.015
	set := &Set{Name: "spiral", X: new(mat.Dense), Classes: []string{"arm 1", "arm 2", "arm 3"}}
	if perArm < 1 {
		return set
	}
	set.X.ReuseAs(arms*perArm, 2)
	rng := newRand(seed, spiralStream)
	for arm := range arms {
		for i := range perArm {
			t := (float64(i) + 0.5) / float64(perArm)
			r := inner + (1-inner)*t
			sin, cos := math.Sincos(2 * math.Pi * (turns*t + float64(arm)/arms))
			set.X.SetRow(len(set.Labels), []float64{
				radius * (r*cos + noise*rng.NormFloat64()),
				radius * (r*sin + noise*rng.NormFloat64()),
			})
			set.Labels = append(set.Labels, arm)
		}
	}
	return set
}
