package paper

import (
	"fmt"
	"slices"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments/protocol"
)

// Tuned returns the row that is not in the paper: the library's default, which
// makes its own choices afresh on each fold's training rows.
func Tuned() Method {
	return Method{ID: "tuned", oneTrial: UCISets[:], Grid: []protocol.Setting{{
		Name:     "tuned",
		Learner:  func(seed uint64, threads int) annet.Learner { return annet.Config{Seed: seed, Threads: threads} },
		Describe: widths,
	}}}
}

// widths sums up the folds' networks. Their other choices are in the cell's notes.
func widths(folds []*annet.Tuning) string {
	h := make([]int, len(folds))
	for i, fold := range folds {
		h[i] = fold.Width
	}
	if least, most := slices.Min(h), slices.Max(h); least < most {
		return fmt.Sprintf("h=%d to %d", least, most)
	}
	return fmt.Sprint("h=", h[0])
}
