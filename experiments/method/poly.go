package method

import (
	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments/method/poly"
)

var (
	orders = []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}

	rm = Method{
		ID: "rm", Title: "RM", About: "Least squares on a reduced multivariate polynomial.",
		Grid: Grid("order %d", newRM, orders...), Quick: Grid("order %d", newRM, 1, 3, 5),
	}
	terrm = Method{
		ID: "terrm", Title: "TERRM", About: "The total-error-rate fit on RM's polynomial.",
		Grid: Grid("order %d", newTERRM, orders...), Quick: Grid("order %d", newTERRM, 1, 3, 5),
	}
	terrp = Method{
		ID: "terrp", Title: "TERRP", About: "Least squares weighted for the total error rate, on random projections.",
		Note: "TERRP is a reconstruction: the paper's source for it could not be identified.",
		Grid: Grid("width %d", newTERRP, paperWidths...), Quick: Grid("width %d", newTERRP, 20, 100, 500),
	}
	terrpInferred = terrp.inferred("TERRP, inferred: the same reconstruction, with its width tuned only up to 200.",
		terrp.Grid[:len(terrp.Grid)-1], Grid("width %d", newTERRP, 20, 100, 200))
)

func newRM(order int, _ uint64, threads int) annet.Learner {
	return poly.RM{Order: order, Threads: threads}
}

func newTERRM(order int, _ uint64, threads int) annet.Learner {
	return poly.TERRM{Order: order, Threads: threads}
}

func newTERRP(width int, seed uint64, threads int) annet.Learner {
	return poly.TERRP{Width: width, Seed: seed, Threads: threads}
}
