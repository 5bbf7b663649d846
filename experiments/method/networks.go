package method

import (
	"fmt"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments/protocol"
)

// deepest is the most layers that an id may ask for.
const deepest = 1000

// paperWidths are those that the paper tries for ANnet(a).
var paperWidths = []int{1, 2, 3, 5, 10, 20, 30, 50, 80, 100, 200, 500}

func networkA(layers int) Method {
	m := Method{ID: fmt.Sprintf("a-%dL", layers), Title: fmt.Sprintf("ANnet(a)-%dL", layers), Kind: ANnet}
	m.About = "The paper's network of any width. Its hidden weights are random mixtures of the training rows, " +
		"and one pseudoinverse gives its output weights. 2L and 3L count the layers."
	m.Grid, m.Quick = widthGrids(annet.A, layers)
	return m
}

func networkAInferred(layers int) Method {
	note := "ANnet(a), inferred: the rows of a class share their row of the random matrix, so W₁ = XᵀYB/‖X‖₂."
	if layers > 2 {
		note = "Deep ANnet(a), inferred: as for two layers, and each later random matrix is the one before it times a normal one."
	}
	grid, quick := widthGrids(annet.InferredA, layers)
	return networkA(layers).inferred(note, grid, quick)
}

// widthGrids tunes h in the paper's h-q and 2h-h-q, which go on as 3h-2h-h-q.
func widthGrids(variant annet.Variant, layers int) (grid, quick []protocol.Setting) {
	learner := func(h int, seed uint64, threads int) annet.Learner {
		cfg := annet.Config{Variant: variant, Seed: seed, Threads: threads}
		for k := layers - 1; k > 0; k-- {
			cfg.Hidden = append(cfg.Hidden, k*h)
		}
		return cfg
	}
	return Grid("h=%d", learner, paperWidths...), Grid("h=%d", learner, 20, 100, 500)
}

// networkB has nothing to tune: there is a unit for each training row.
func networkB(layers int) Method {
	return Method{
		ID: fmt.Sprintf("b-%dL", layers), Title: fmt.Sprintf("ANnet(b)-%dL", layers), Kind: ANnet,
		About: "The same without randomness: each hidden unit's weights are a training row, or on the image sets a sum of rows.",
		Grid: []protocol.Setting{{Name: "h=m", Learner: func(_ uint64, threads int) annet.Learner {
			return annet.Config{Variant: annet.B, Layers: layers, Threads: threads}
		}}},
	}
}

var tuned = Method{
	ID: "tuned", Title: "Tuned", Kind: Tuned, Slow: true,
	About: "This project's own network, not in the paper: Laplace units centred on training rows, " +
		"a closed-form ridge output, and settings chosen on the training rows.",
	Grid: []protocol.Setting{{Name: "tuned", Learner: func(seed uint64, threads int) annet.Learner {
		return annet.Config{Seed: seed, Threads: threads}
	}}},
}
