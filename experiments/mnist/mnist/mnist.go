// Package mnist is the first half of §5.2: handwritten digits.
package mnist

import (
	"fmt"
	"slices"

	"github.com/annet/annet/experiments/internal/images"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/result"
)

var set = images.Set{
	Samples: images.Samples{Data: images.Entry("mnist"), Figure: 6},
	Table:   2,
	Widths:  []int{1000, 5000, 10000, 27000},
	Published: []images.Printed{
		{Network: "linear", Train: 85.77, Test: 86.03, CPU: 18.1719},
		{Network: "a-1000", Train: 91.70, Test: 91.41, CPU: 43.6094},
		{Network: "a-5000", Train: 94.49, Test: 92.70, CPU: 717.0938},
		{Network: "a-10000", Train: 95.54, Test: 92.56, CPU: 3271.2343},
		{Network: "a-27000", Train: 97.64, Test: 90.74, CPU: 34111.0313},
		{Network: "b-1000", Train: 94.30, Test: 94.37, CPU: 29.1719},
		{Network: "b-5000", Train: 98.17, Test: 97.25, CPU: 701.2500},
		{Network: "b-10000", Train: 99.22, Test: 97.85, CPU: 3227.0625},
		{Network: "b-27000", Train: 99.93, Test: 98.24, CPU: 37267.9844},
	},
}

// Experiment gives Table 2 and Figure 6.
var Experiment = set.Experiment(peak())

func peak() report.Claim {
	const claimed = 5000
	peak, widest := slices.Index(set.Widths, claimed), len(set.Widths)-1
	at := func(c []result.Cell, i int) string { return fmt.Sprintf("%.2f at %d", c[i].Value, set.Widths[i]) }
	return report.Claim{
		Section: "5.2", Says: fmt.Sprintf("On MNIST, ANnet(a) peaks at %d units and then declines", claimed),
		Rule: fmt.Sprintf("Of the paper's widths, %d has the highest test accuracy, and the widest has a lower one than %[1]d.", claimed),
		Parts: []report.Part{
			{Condition: "It peaks there", IDs: set.Tests("a"), Test: func(c []result.Cell) (bool, string) {
				return images.Highest(c) == peak, "the highest is " + at(c, images.Highest(c))
			}},
			{Condition: "It declines", IDs: set.Tests("a"), Test: func(c []result.Cell) (bool, string) {
				return c[widest].Value < c[peak].Value, at(c, peak) + ", " + at(c, widest)
			}},
		},
	}
}
