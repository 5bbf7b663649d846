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
	ID   string
	Grid []protocol.Setting
	// InferredOf is set if this is a reading, inferred from the paper's tables, of the method with that id.
	InferredOf string
	oneTrial   []string // the sets on which the paper gives no figure, and one trial is run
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
		narrow  = widths[:len(widths)-1]
		units   = 100
		epochs  = 1000
	)
	if r.Quick {
		orders, widths, narrow = []int{1, 3, 5}, []int{20, 100, 500}, []int{20, 100, 200}
		degrees, gammas, costs = []int{2, 3}, []float64{0.5, 2}, []float64{10}
		units, epochs = 15, 100
	}
	return []Method{
		{ID: "rm", Grid: grid(orders, "order %d", func(order int, _ uint64, threads int) annet.Learner {
			return poly.RM{Order: order, Threads: threads}
		})},
		{ID: "terrp", Grid: grid(widths, "width %d", terrp)},
		{ID: "terrp-inferred", InferredOf: "terrp", Grid: grid(narrow, "width %d", terrp)},
		{ID: "terrm", Grid: grid(orders, "order %d", func(order int, _ uint64, threads int) annet.Learner {
			return poly.TERRM{Order: order, Threads: threads}
		})},
		{ID: "svm-poly", Grid: svmGrid(degrees, "degree %d", costs, func(degree int, c float64, threads int) annet.Learner {
			return svm.Poly{Degree: degree, C: c, Threads: threads}
		})},
		{ID: "svm-rbf", Grid: svmGrid(gammas, "γ=%g", costs, rbf)},
		{ID: "svm-rbf-inferred", InferredOf: "svm-rbf", Grid: svmGrid(gammas, "γ=%g", []float64{1}, rbf)},
		{ID: "ffnet", oneTrial: UCISets[1:], Grid: grid([]int{units}, "h=%d", func(h int, seed uint64, threads int) annet.Learner {
			return ffnet.Config{Hidden: []int{h}, Epochs: epochs, Seed: seed, Threads: threads}
		})},
		{ID: "a-2L", Grid: randomGrid(annet.A, 2, widths)},
		{ID: "a-2L-inferred", InferredOf: "a-2L", Grid: randomGrid(annet.InferredA, 2, widths)},
		{ID: "a-3L", Grid: randomGrid(annet.A, 3, widths)},
		{ID: "a-3L-inferred", InferredOf: "a-3L", Grid: randomGrid(annet.InferredA, 3, widths)},
		{ID: "b-2L", Grid: fullB(2)},
		{ID: "b-3L", Grid: fullB(3)},
	}
}

func terrp(width int, seed uint64, threads int) annet.Learner {
	return poly.TERRP{Width: width, Seed: seed, Threads: threads}
}

func rbf(gamma, c float64, threads int) annet.Learner {
	return svm.RBF{Gamma: gamma, C: c, Threads: threads}
}

// randomGrid is ANnet(a) as h-q or 2h-h-q.
func randomGrid(variant annet.Variant, layers int, widths []int) []protocol.Setting {
	return grid(widths, "h=%d", func(h int, seed uint64, threads int) annet.Learner {
		return annet.Config{Variant: variant, Hidden: []int{2 * h, h}[3-layers:], Seed: seed, Threads: threads}
	})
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
