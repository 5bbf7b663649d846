// Package cifar10 is the second half of §5.2: colour pictures, sub-sampled to 8 × 8.
package cifar10

import (
	"fmt"

	"github.com/annet/annet/experiments/internal/images"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/result"
)

var set = images.Set{
	Samples: images.Samples{Data: images.Entry("cifar10"), Figure: 7, Remark: ", before sub-sampling"},
	Table:   3,
	Widths:  []int{1000, 5000, 10000, 25000},
	Published: []images.Printed{
		{Network: "linear", Train: 40.59, Test: 40.15, CPU: 1.6719},
		{Network: "a-1000", Train: 39.58, Test: 38.66, CPU: 24.1718},
		{Network: "a-5000", Train: 42.37, Test: 39.13, CPU: 573.8594},
		{Network: "a-10000", Train: 43.94, Test: 39.44, CPU: 2800.4375},
		{Network: "a-25000", Train: 47.63, Test: 39.16, CPU: 24423.1718},
		{Network: "b-1000", Train: 50.42, Test: 47.13, CPU: 23.2656},
		{Network: "b-5000", Train: 65.15, Test: 50.58, CPU: 608.5000},
		{Network: "b-10000", Train: 75.99, Test: 49.90, CPU: 2746.2031},
		{Network: "b-25000", Train: 88.37, Test: 46.93, CPU: 37514.9688},
	},
}

// Experiment gives Table 3 and Figure 7.
var Experiment = set.Experiment(gain())

func gain() report.Claim {
	const claimed = 10
	test := func(c []result.Cell) (bool, string) {
		top, linear := images.Highest(c[:len(set.Widths)]), c[len(set.Widths)].Value
		gain := c[top].Value - linear
		return report.Within(gain-claimed, report.CloseMargin),
			fmt.Sprintf("%.2f at %d against %.2f (%s)", c[top].Value, set.Widths[top], linear, report.Signed(gain))
	}
	return report.Claim{
		Section: "5.2", Says: fmt.Sprintf("On CIFAR-10, ANnet(b) gains about %d points over the linear classifier", claimed),
		Rule:  fmt.Sprintf("At the best of the paper's widths, the gain in test accuracy is within %d points of %d.", report.CloseMargin, claimed),
		Parts: []report.Part{{Condition: "It gains that much", IDs: append(set.Tests("b"), set.ID("linear/test")), Test: test}},
	}
}
