package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/result"
)

// The paper's claims have no thresholds, so these are ours. Where a claim sets
// one accuracy against another, the margin is that of the verdict "close".
const (
	fitError    = 0.01 // the targets span about 1
	mapAccuracy = 95   // percent, where chance gives 33
)

// single tests one cell, which is then its own evidence.
func single(test func(result.Cell) bool) func([]result.Cell) (bool, string) {
	return func(c []result.Cell) (bool, string) { return test(c[0]), describe(c[0]) }
}

var (
	fits      = single(func(c result.Cell) bool { return c.Value < fitError })
	underFits = single(func(c result.Cell) bool { return c.Value >= fitError })
	stalls    = single(func(c result.Cell) bool { return 2*c.Value > float64(c.Fits) })
	separates = single(func(c result.Cell) bool { return c.Value >= mapAccuracy })
)

func sincClaim(cells index) Claim {
	return Claim{
		Section: "4.1", Says: "Two layers fit sinc, and five under-fit",
		Rule: fmt.Sprintf("A network fits if it is less than %g from every training target.", fitError),
		Parts: []Part{
			cells.part("Two layers fit", fits, "sinc/b-2L"),
			cells.part("Five layers do not", underFits, "sinc/b-5L"),
		},
	}
}

// xorClaim takes the paper at its word on both counts: trainlm had its defaults, and it learnt the same points.
func xorClaim(cells index) Claim {
	both := func(test func([]result.Cell) (bool, string)) func([]result.Cell) (bool, string) {
		return func(c []result.Cell) (bool, string) {
			shallow, first := test(c[:1])
			deep, second := test(c[1:])
			return shallow && deep, first + " at two layers, " + second + " at five"
		}
	}
	return Claim{
		Section: "4.2", Says: "ANnet(b) fits XOR, where trainlm stops early",
		Rule: "Fitting is as for sinc. trainlm stops early if more than half its seeds end ½ or more from a target. " +
			"The paper gives it default settings and the same data, but the default split holds points back, so both ways are tried. " +
			"Each part must hold at two layers and at five.",
		Parts: []Part{
			cells.part("ANnet(b) fits", both(fits), "xor/b-2L", "xor/b-5L"),
			cells.part("trainlm stops early with its default split", both(stalls), "xor/ffnet-2L/split", "xor/ffnet-5L/split"),
			cells.part("trainlm stops early on all four points", both(stalls), "xor/ffnet-2L/whole", "xor/ffnet-5L/whole"),
		},
	}
}

func spiralClaim(cells index) Claim {
	claim := Claim{
		Section: "4.3", Says: "Three layers of ANnet(b) map the three spirals",
		Rule: fmt.Sprintf("At least %d%% of the points get their own arm. "+
			"The paper claims an ability and gives no radius, so one radius is enough. Ours was chosen because it works.", mapAccuracy),
		Parts: []Part{
			cells.part("The training points are mapped", separates, "spiral/b-3L/train"),
			cells.part("Fresh points are mapped", separates, "spiral/b-3L/test"),
		},
	}
	if c, ok := cells["spiral/b-3L-small/test"]; ok {
		claim.Asides = []string{fmt.Sprintf("On smaller spirals (%s) it gets %s.", c.Settings, describe(c))}
	}
	return claim
}

func rivalsClaim(cells index) Claim {
	claim := Claim{
		Section: "5.1.5", Says: "ANnet is comparable to the state of the art on the UCI sets",
		Rule: fmt.Sprintf("On each set, the best of the paper's four ANnets is at most %d points below "+
			"the best of the rivals for which the paper has a figure.", closeMargin),
	}
	for _, set := range uciSets {
		var ids []string
		for _, method := range table1 {
			if _, ok := published[uciID(set, method)]; ok {
				ids = append(ids, uciID(set, method))
			}
		}
		claim.Parts = append(claim.Parts, cells.part("Comparable on "+set.title, func(found []result.Cell) (bool, string) {
			measured := entries("uci/"+set.id, result.Index(found))
			annet, _ := best(measured, methodRow.isANnet)
			rival, _ := best(measured, methodRow.isRival)
			return annet.Value >= rival.Value-closeMargin-rounding, fmt.Sprintf("%s %.2f against %s %.2f (%s)",
				annet.method.title, annet.Value, rival.method.title, rival.Value, signed(annet.Value-rival.Value))
		}, ids...))
	}
	return claim
}

// tests returns the widths of a variant, narrowest first, and the ids of their test accuracies.
func (it imageTable) tests(variant string) (widths []int, ids []string) {
	for _, row := range it.rows {
		if v, width := row.network(); v == variant {
			widths, ids = append(widths, width), append(ids, it.id+"/"+row.id+"/test")
		}
	}
	return widths, ids
}

// highest returns the place of the first of the largest values.
func highest(cells []result.Cell) int {
	top := slices.MaxFunc(cells, func(a, b result.Cell) int { return cmp.Compare(a.Value, b.Value) })
	return slices.IndexFunc(cells, func(c result.Cell) bool { return c.ID == top.ID })
}

func peakClaim(cells index) Claim {
	const claimed = 5000
	widths, ids := imageTables[0].tests("a")
	peak, widest := slices.Index(widths, claimed), len(widths)-1
	at := func(c []result.Cell, places ...int) string {
		var values []string
		for _, i := range places {
			values = append(values, fmt.Sprintf("%.2f at %d", c[i].Value, widths[i]))
		}
		return strings.Join(slices.Compact(values), ", ")
	}
	return Claim{
		Section: "5.2", Says: fmt.Sprintf("On MNIST, ANnet(a) peaks at %d units and then declines", claimed),
		Rule: fmt.Sprintf("Of the paper's widths, %d has the highest test accuracy, and the widest has a lower one than %[1]d.", claimed),
		Parts: []Part{
			cells.part("It peaks there", func(c []result.Cell) (bool, string) {
				return highest(c) == peak, "the highest is " + at(c, highest(c))
			}, ids...),
			cells.part("It declines", func(c []result.Cell) (bool, string) {
				return c[widest].Value < c[peak].Value, at(c, peak, widest)
			}, ids...),
		},
	}
}

func gainClaim(cells index) Claim {
	const claimed = 10
	cifar := imageTables[1]
	widths, ids := cifar.tests("b")
	return Claim{
		Section: "5.2", Says: fmt.Sprintf("On CIFAR-10, ANnet(b) gains about %d points over the linear classifier", claimed),
		Rule: fmt.Sprintf("At the best of the paper's widths, the gain in test accuracy is within %d points of %d.", closeMargin, claimed),
		Parts: []Part{cells.part("It gains that much", func(c []result.Cell) (bool, string) {
			top, linear := highest(c[:len(ids)]), c[len(ids)].Value
			gain := c[top].Value - linear
			return math.Abs(gain-claimed) <= closeMargin+rounding,
				fmt.Sprintf("%.2f at %d against %.2f (%s)", c[top].Value, widths[top], linear, signed(gain))
		}, append(ids, cifar.id+"/linear/test")...)},
	}
}
