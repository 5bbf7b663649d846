package paper

import (
	"fmt"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments/method/ffnet"
	"github.com/annet/annet/experiments/method/poly"
	"github.com/annet/annet/experiments/method/svm"
	"github.com/annet/annet/experiments/protocol"
)

// A Method is a row of Table 1. One grid serves all the sets, simplest setting first.
type Method struct {
	ID       string
	Grid     []protocol.Setting
	oneTrial []string // the sets on which the paper gives no figure, and one trial is run
}

// Methods returns the rows of Table 1, in its order, with their full grids.
func Methods() []Method { return Run{}.Methods() }

// Methods returns the rows of Table 1 with this run's grids, which are short if it is quick.
func (r Run) Methods() []Method {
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
	return []Method{
		{ID: "rm", Grid: grid(orders, "order %d", func(order int, _ uint64, threads int) annet.Learner {
			return poly.RM{Order: order, Threads: threads}
		})},
		{ID: "terrp", Grid: grid(widths, "width %d", func(width int, seed uint64, threads int) annet.Learner {
			return poly.TERRP{Width: width, Seed: seed, Threads: threads}
		})},
		{ID: "terrm", Grid: grid(orders, "order %d", func(order int, _ uint64, threads int) annet.Learner {
			return poly.TERRM{Order: order, Threads: threads}
		})},
		{ID: "svm-poly", Grid: svmGrid(degrees, "degree %d", costs, func(degree int, c float64, threads int) annet.Learner {
			return svm.Poly{Degree: degree, C: c, Threads: threads}
		})},
		{ID: "svm-rbf", Grid: svmGrid(gammas, "γ=%g", costs, func(gamma, c float64, threads int) annet.Learner {
			return svm.RBF{Gamma: gamma, C: c, Threads: threads}
		})},
		{ID: "ffnet", oneTrial: UCISets[1:], Grid: grid([]int{units}, "h=%d", func(h int, seed uint64, threads int) annet.Learner {
			return ffnet.Config{Hidden: []int{h}, Epochs: epochs, Seed: seed, Threads: threads}
		})},
		{ID: "a-2L", Grid: grid(widths, "h=%d", func(h int, seed uint64, threads int) annet.Learner {
			return annet.Config{Variant: annet.A, Hidden: []int{h}, Seed: seed, Threads: threads}
		})},
		{ID: "a-3L", Grid: grid(widths, "h=%d", func(h int, seed uint64, threads int) annet.Learner {
			return annet.Config{Variant: annet.A, Hidden: []int{2 * h, h}, Seed: seed, Threads: threads}
		})},
		{ID: "b-2L", Grid: fullB(2)},
		{ID: "b-3L", Grid: fullB(3)},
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
