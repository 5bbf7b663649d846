package paper

import (
	"fmt"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments/baseline/ffnet"
	"github.com/annet/annet/experiments/baseline/poly"
	"github.com/annet/annet/experiments/baseline/svm"
	"github.com/annet/annet/experiments/protocol"
)

// A method is a row of Table 1. One grid serves all the sets, simplest setting first.
type method struct {
	id       string
	grid     []protocol.Setting
	cost     seconds
	oneTrial []string // the sets on which the paper gives no figure, and one trial is run
}

// seconds is a harness.Job's Cost on each of uciSets.
type seconds [len(uciSets)]float64

func (r Run) methods() []method {
	var (
		orders  = []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
		degrees = []int{1, 2, 3, 4, 5}
		gammas  = []float64{1. / 32, 1. / 8, 1. / 2, 2, 8, 32}
		costs   = []float64{1, 10, 100}
		widths  = []int{1, 2, 3, 5, 10, 20, 30, 50, 80, 100, 200, 500} // the paper's, for ANnet(a); TERRP gets the same
		units   = 100
		epochs  = 1000
	)
	if r.Quick {
		orders, widths = []int{1, 3, 5}, []int{20, 100, 500}
		degrees, gammas, costs = []int{2, 3}, []float64{0.5, 2}, []float64{10}
		units, epochs = 15, 100
	}
	return []method{
		{id: "rm", cost: seconds{3, 5, 9, 4}, grid: grid(orders, "order %d", func(order int, _ uint64, threads int) annet.Learner {
			return poly.RM{Order: order, Threads: threads}
		})},
		{id: "terrp", cost: seconds{4, 8, 3, 4}, grid: grid(widths, "width %d", func(width int, seed uint64, threads int) annet.Learner {
			return poly.TERRP{Width: width, Seed: seed, Threads: threads}
		})},
		{id: "terrm", cost: seconds{3, 12, 16, 5}, grid: grid(orders, "order %d", func(order int, _ uint64, threads int) annet.Learner {
			return poly.TERRM{Order: order, Threads: threads}
		})},
		{id: "svm-poly", cost: seconds{30, 50, 4, 4}, grid: svmGrid(degrees, "degree %d", costs, func(degree int, c float64, threads int) annet.Learner {
			return svm.Poly{Degree: degree, C: c, Threads: threads}
		})},
		{id: "svm-rbf", cost: seconds{55, 90, 12, 15}, grid: svmGrid(gammas, "γ=%g", costs, func(gamma, c float64, threads int) annet.Learner {
			return svm.RBF{Gamma: gamma, C: c, Threads: threads}
		})},
		{id: "ffnet", cost: seconds{450, 225, 240, 70}, oneTrial: uciSets[1:], grid: grid([]int{units}, "h=%d", func(h int, seed uint64, threads int) annet.Learner {
			return ffnet.Config{Hidden: []int{h}, Epochs: epochs, Seed: seed, Threads: threads}
		})},
		{id: "a-2L", cost: seconds{9, 14, 5, 8}, grid: grid(widths, "h=%d", func(h int, seed uint64, threads int) annet.Learner {
			return annet.Config{Variant: annet.A, Hidden: []int{h}, Seed: seed, Threads: threads}
		})},
		{id: "a-3L", cost: seconds{35, 50, 18, 30}, grid: grid(widths, "h=%d", func(h int, seed uint64, threads int) annet.Learner {
			return annet.Config{Variant: annet.A, Hidden: []int{2 * h, h}, Seed: seed, Threads: threads}
		})},
		{id: "b-2L", cost: seconds{15, 50, 80, 40}, grid: fullB(2)},
		{id: "b-3L", cost: seconds{40, 100, 120, 50}, grid: fullB(3)},
	}
}

// grid makes a setting of each value, named by the format.
func grid[T any](values []T, format string, learner func(value T, seed uint64, threads int) annet.Learner) []protocol.Setting {
	settings := make([]protocol.Setting, len(values))
	for i, v := range values {
		settings[i] = protocol.Setting{
			Name:    fmt.Sprintf(format, v),
			Learner: func(seed uint64, threads int) annet.Learner { return learner(v, seed, threads) },
		}
	}
	return settings
}

// svmGrid pairs each of the kernel's shapes with each cost.
func svmGrid[T any](shapes []T, format string, costs []float64, learner func(shape T, c float64, threads int) annet.Learner) []protocol.Setting {
	var settings []protocol.Setting
	for _, shape := range shapes {
		settings = append(settings, grid(costs, fmt.Sprintf(format, shape)+" C=%g", func(c float64, _ uint64, threads int) annet.Learner {
			return learner(shape, c, threads)
		})...)
	}
	return settings
}

// fullB has nothing to tune: ANnet(b) has a unit for each training row.
func fullB(layers int) []protocol.Setting {
	return []protocol.Setting{{Name: "h=m", Learner: func(_ uint64, threads int) annet.Learner {
		return annet.Config{Variant: annet.B, Layers: layers, Threads: threads}
	}}}
}
