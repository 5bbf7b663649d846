package kernel

import "math"

// Run divides the length of every vector given to Extremes and BestGain, the
// two searches of a support vector machine's solver.
//
// Both skip elements by adding a mask to them: 0 where an element takes part,
// and elsewhere the infinity that loses. No other value may be infinite or NaN.
const Run = vectorRun

// Extremes returns the last position of the highest x+up, and the lowest x+down.
func Extremes(x, up, down []float64) (top int, low float64) {
	n := wholeRuns(x)
	return active.extremes(x, up[:n], down[:n])
}

// BestGain returns the last position of the highest
//
//	max(high − x − down, 0)² / max(own + diagonal − 2·row, floor)
func BestGain(x, down, diagonal, row []float64, high, own, floor float64) int {
	n := wholeRuns(x)
	return active.bestGain(x, down[:n], diagonal[:n], row[:n], high, own, floor)
}

// Power raises each value to the power n ≥ 1, by repeated multiplication.
func Power(x []float64, n int) {
	whole := len(x) / vectorRun * vectorRun
	active.power(x[:whole], n)
	powerGo(x[whole:], n)
}

func wholeRuns(x []float64) int {
	if len(x) == 0 || len(x)%Run != 0 {
		panic("kernel: search of a vector that is not whole runs")
	}
	return len(x)
}

func extremesGo(x, up, down []float64) (top int, low float64) {
	high, low := math.Inf(-1), math.Inf(1)
	for i, v := range x {
		if v+up[i] >= high {
			top, high = i, v+up[i]
		}
		if v+down[i] < low {
			low = v + down[i]
		}
	}
	return top, low
}

func bestGainGo(x, down, diagonal, row []float64, high, own, floor float64) int {
	top, best := len(x)-1, math.SmallestNonzeroFloat64
	for i, v := range x {
		if slope := high - v - down[i]; slope > 0 {
			if gain := slope * slope / max(own+diagonal[i]-2*row[i], floor); gain >= best {
				top, best = i, gain
			}
		}
	}
	return top
}

func powerGo(x []float64, n int) {
	for i, v := range x {
		p := v
		for range n - 1 {
			p *= v
		}
		x[i] = p
	}
}
