package sensitivity

import (
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/internal/page"
)

const spiralRadius = 10 // in the main run

var (
	unvaried = setting{words: "unvaried", change: func(*reading) {}}

	raw          = vary("raw", "raw units", func(r *reading) { r.units = func(s *data.Set) *mat.Dense { return s.Unscaled().X } })
	unitRange    = vary("unit-range", "columns to [0, 1]", func(r *reading) { r.Scaling = annet.UnitRange })
	plusMinusOne = vary("plus-minus-one", "columns to ±1", func(r *reading) { r.Scaling = annet.PlusMinusOne })
	zScore       = vary("z-score", "z-scores", func(r *reading) { r.Scaling = annet.ZScore })

	uniform  = vary("uniform", "uniform R", func(r *reading) { r.Random = annet.Uniform })
	byStride = vary("stride", "rows h apart", func(r *reading) { r.Condensing = annet.ByStride })

	undivided  = vary("none", "no divisor", func(r *reading) { r.Divisor = annet.NoDivisor })
	inputNorm  = vary("input-norm", "÷ ‖X‖", func(r *reading) { r.Divisor = annet.InputNorm })
	layerNorm  = vary("layer-norm", "÷ ‖H‖", func(r *reading) { r.Divisor = annet.LayerNorm })
	weightNorm = vary("weight-norm", "÷ ‖W‖", func(r *reading) { r.Divisor = annet.WeightNorm })
	rowCount   = vary("rows", "÷ m", func(r *reading) { r.Divisor = annet.RowCount })
)

func vary(name, words string, change func(*reading)) setting {
	return setting{name: name, words: words, change: change}
}

// numbers returns a setting for each value of a field. The values are text because they end ids.
func numbers(words string, field func(*reading) *float64, values ...string) (settings []setting) {
	for _, text := range values {
		value, _ := strconv.ParseFloat(text, 64)
		settings = append(settings, vary(text, words+text, func(r *reading) { *field(r) = value }))
	}
	return settings
}

func gains(values ...string) []setting {
	return numbers("gain ", func(r *reading) *float64 { return &r.Gain }, values...)
}

func cutOffs(values ...string) []setting {
	return numbers("cut-off ×", func(r *reading) *float64 { return &r.CutOff }, values...)
}

// baseline is the trial that a varied choice is compared with.
func baseline(s subject) trial { return trial{"default", s, unvaried} }

// choices returns a section for each choice that the paper leaves open.
func choices() []section {
	var (
		literalA = slices.Concat(a2(2), a3)
		openB    = slices.Concat(on(b2(1), "optdigits"), on(b3(1), "letter"))
		linear   = []subject{{"cifar10/linear", annet.Config{Variant: annet.Linear}, 0, 0.2}}
		spirals  = []subject{{"spiral/b-3L", annet.Config{Variant: annet.B, Layers: 3}, 0, 0.1}}
		radii    = numbers("radius ", func(r *reading) *float64 { return &r.radius }, "0.3", "1", "2", "3", "5", "30", "100")
	)
	sample := func(name, words string, how data.Subsampling) setting {
		return vary(name, words, func(r *reading) { r.subsampling = how })
	}
	choice := func(title, unvaried string, trials ...[]trial) section {
		return section{title, page.Format("Unvaried, %s.", unvaried), slices.Concat(trials...)}
	}
	return []section{
		choice("The cut-off", "the pseudoinverse drops singular values up to max(rows, columns)·ulp(σ₁), as MATLAB's does. "+
			"In brackets is the rank, or how many were kept; one marked ≈ is an estimate",
			cross(cutOff, slices.Concat(literalA, openB, a1000, on(b1000, "cifar10"), linear, spirals), cutOffs("0.01", "100", "1e4", "1e6")...)),
		choice("Input scaling", "the inputs are divided by their largest possible value. Raw units are the whole numbers of the files",
			cross("scaling", slices.Concat(literalA, on(b1000, "cifar10")), raw, plusMinusOne, zScore),
			cross("scaling", on(literalA, "nursery"), unitRange)), // the other sets' columns all but fill [0, 1]
		choice("The distribution of R", "it is standard normal. The other is uniform on [0, 1)",
			cross("distribution", literalA, uniform)),
		choice("The gain of ANnet(a)", "it is 1. It multiplies the weights of every hidden layer",
			cross("gain", literalA, gains("1e-4", "0.01", "100", "1e4")...)),
		choice("The gain of ANnet(b)", "it is 1",
			cross("gain", slices.Concat(openB, on(b1000, "cifar10")), gains("0.5", "2")...)),
		choice("The divisor", "ANnet(a) has none, and condensed ANnet(b) has ‖W‖. H is the layer's own input, and m the number of rows",
			cross("divisor", literalA, inputNorm, weightNorm, rowCount), cross("divisor", a3, layerNorm), cross("divisor", b1000, inputNorm)),
		choice("Condensing", "each of the h units sums consecutive rows",
			cross("condensing", b1000, byStride)),
		choice("CIFAR-10's sub-sampling", "every fourth row and column is taken, from offset 0",
			cross("sub-sampling", on(slices.Concat(b1000, linear), "cifar10"),
				sample("offset-1", "offset 1", data.Offset1), sample("offset-2", "offset 2", data.Offset2), sample("offset-3", "offset 3", data.Offset3),
				sample("average", "block means", data.Average), sample("bicubic", "bicubic", data.Bicubic))),
		choice("The spirals' radius", fmt.Sprint("it is ", spiralRadius, ". The paper gives no accuracy. In brackets is the rank"),
			cross("radius", spirals, radii...)),
	}
}
