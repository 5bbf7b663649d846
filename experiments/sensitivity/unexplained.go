package sensitivity

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/method/svm"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
)

// A column is what a change of units knows of one input, in the files' own units.
type column struct{ low, span, mean, deviation, largest float64 } // largest is of all the inputs

// rescaled changes the units of a whole set before it is split, as svm-scale does. No label is involved.
func rescaled(name, words string, f func(v float64, c column) float64) setting {
	return vary(name, words, func(r *reading) {
		r.units = func(set *data.Set) *mat.Dense {
			x := mat.DenseCopyOf(set.Unscaled().X)
			s := network.NewSpread(kernel.FromDense(x))
			x.Apply(func(_, j int, v float64) float64 {
				if v = f(v, column{s.Low[j], s.Span[j], s.Mean[j], s.Deviation[j], floats.Max(s.High)}); math.IsNaN(v) {
					return 0 // a constant column
				}
				return v
			}, x)
			return x
		}
	})
}

var (
	toUnitRange    = rescaled(unitRange.name, unitRange.words, func(v float64, c column) float64 { return (v - c.low) / c.span })
	toPlusMinusOne = rescaled(plusMinusOne.name, plusMinusOne.words, func(v float64, c column) float64 { return 2*(v-c.low)/c.span - 1 })
	toZScores      = rescaled(zScore.name, zScore.words, func(v float64, c column) float64 { return (v - c.mean) / c.deviation })
)

const adoption = "A reading is adopted only if it brings all the method's UCI cells within two points. "

func svmPoly() section {
	const perInput, plusOne = true, true
	poly := func(name, words string, perInput, plusOne bool, degrees ...int) setting {
		return vary(name, words, func(r *reading) {
			r.grid = func(inputs int) []protocol.Setting {
				return method.Grid("p=%d", func(p int, _ uint64, threads int) annet.Learner {
					machine := svm.Poly{C: 1, Degree: p, Homogeneous: !plusOne, Threads: threads}
					if perInput {
						machine.Gamma = 1 / float64(inputs)
					}
					return machine
				}, degrees...)
			}
		})
	}
	degrees := []int{1, 2, 3, 4, 5}
	libsvm := poly("libsvm", "(x·y/d)ᵖ", perInput, !plusOne, degrees...)
	matlab := poly("matlab", "(x·y + 1)ᵖ", !perInput, plusOne, degrees...)
	return section{
		"SVM-Poly", adoption + "The paper tunes only the kernel, so C is 1 throughout. " +
			"With d inputs, LIBSVM's default kernel is (x·y/d)³, and MATLAB's own is (x·y + 1)ᵖ. The degree p, in brackets, is tuned from 1 to 5 on one inner fold.",
		cross("svm-poly", table1("svm-poly", annet.Config{}, 3, 0.3, 1.1, 0.1, 0.1),
			poly("libsvm-cubic", "(x·y/d)³", perInput, !plusOne, 3),
			libsvm, libsvm.with(toUnitRange), libsvm.with(toPlusMinusOne), libsvm.with(toZScores), libsvm.with(raw),
			poly("constant-square", "(x·y/d + 1)²", perInput, plusOne, 2),
			poly("constant", "(x·y/d + 1)ᵖ", perInput, plusOne, degrees...),
			poly("product", "(x·y)ᵖ", !perInput, !plusOne, degrees...),
			matlab, matlab.with(toZScores)),
	}
}

func fullB() []section {
	normed := func(name, words string, norm func(t kernel.Team, x kernel.Mat) float64) setting {
		return vary(name, words, func(r *reading) { r.norm = norm })
	}
	beforeOnes := normed("before-ones", "‖X‖ taken before the ones are added", func(t kernel.Team, x kernel.Mat) float64 {
		return factor.Norm(t, x.ColRange(1, x.Cols).Clone())
	})
	settings := []setting{
		{"literal", "the literal reading", unvaried.change, true},
		beforeOnes, beforeOnes.with(toUnitRange),
		normed("frobenius", "norm(X, 'fro')", func(_ kernel.Team, x kernel.Mat) float64 { return mat.Norm(x.Dense(), 2) }),
		normed("one-norm", "norm(X, 1)", func(_ kernel.Team, x kernel.Mat) float64 { return mat.Norm(x.Dense(), 1) }),
		normed("inf-norm", "norm(X, inf)", func(_ kernel.Team, x kernel.Mat) float64 { return mat.Norm(x.Dense(), math.Inf(1)) }),
		raw, toUnitRange, toPlusMinusOne,
		rescaled("centred", "columns centred", func(v float64, c column) float64 { return (v - c.mean) / c.largest }),
		rescaled("levels", "levels to (0, 1], as on Nursery", func(v float64, c column) float64 { return (v + 1) / (c.largest + 1) }),
		vary("unit-rows", "rows of unit length", func(r *reading) { r.units = unitRows }),
		rescaled("tenths", "raw units ÷ 10, a fitted constant and no reading", func(v float64, _ column) float64 { return v / 10 }),
	}
	optdigits := on(b2(2), "optdigits")
	return []section{
		{"ANnet(b)", adoption + "The literal reading is that near on six of the eight, so the list is screened on the other two. " +
			"Z-scores are not tried on Letter, whose first layer would be too far from low rank to fit quickly. " +
			"The one reading that makes two changes was added to the list afterwards.",
			slices.Concat(cross("b-open", slices.Concat(optdigits, on(b3(1), "letter")), settings...), cross("b-open", optdigits, toZScores))},
		{"ANnet(b) on more folds of Optdigits", "At a larger gain a fold of Optdigits can collapse, and two folds may miss that. " +
			"So the norm taken before the ones are added gets ten.",
			cross("b-folds", on(b2(10), "optdigits"), beforeOnes, beforeOnes.with(toUnitRange))},
	}
}

func unitRows(set *data.Set) *mat.Dense {
	x := mat.DenseCopyOf(set.X)
	for i := range set.Labels {
		floats.Scale(1/floats.Norm(x.RawRowView(i), 2), x.RawRowView(i))
	}
	return x
}
