// Package sensitivity varies the choices that the paper leaves open, as jobs for
// the harness. Its plan is fixed, and it cannot see the published numbers:
// package findings sets the outcome beside them.
package sensitivity

import (
	"slices"
	"strconv"
	"strings"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
)

// A Reading settles every open choice. Its zero value is that of the main run.
type Reading struct {
	Raw         bool // the inputs are in the files' own units
	Scaling     annet.Scaling
	Random      annet.Distribution
	Divisor     annet.Divisor
	Gain        float64
	Condensing  annet.Condensing
	CutOff      float64
	Subsampling data.Subsampling
	Radius      float64
}

// A Choice is the first step of a trial's id.
type Choice string

// The open choices, and the three groups of trials that vary no single one.
const (
	Scaling      Choice = "scaling"
	Distribution Choice = "distribution"
	Gain         Choice = "gain"
	Divisor      Choice = "divisor"
	Condensing   Choice = "condensing"
	CutOff       Choice = "cut-off"
	Subsampling  Choice = "sub-sampling"
	Radius       Choice = "radius"

	Default  Choice = "default"
	Spectrum Choice = "spectrum"
	Search   Choice = "search"
)

// A Setting is a named reading.
type Setting struct {
	Choice Choice
	Name   string // the last step of an id; empty for Default and Spectrum
	Words  string
	Reading
}

// Unvaried is the reading of the main run.
var Unvaried = Setting{Choice: Default, Words: "unvaried"}

// DefaultRadius is the spirals' in the main run.
const DefaultRadius = 10

var (
	raw          = Setting{Scaling, "raw", "raw units", Reading{Raw: true}}
	unitRange    = Setting{Scaling, "unit-range", "columns to [0, 1]", Reading{Scaling: annet.UnitRange}}
	plusMinusOne = Setting{Scaling, "plus-minus-one", "columns to ±1", Reading{Scaling: annet.PlusMinusOne}}
	zScore       = Setting{Scaling, "z-score", "z-scores", Reading{Scaling: annet.ZScore}}

	uniform = Setting{Distribution, "uniform", "uniform R", Reading{Random: annet.Uniform}}

	undivided  = Setting{Divisor, "none", "no divisor", Reading{Divisor: annet.NoDivisor}}
	inputNorm  = Setting{Divisor, "input-norm", "÷ ‖X‖", Reading{Divisor: annet.InputNorm}}
	layerNorm  = Setting{Divisor, "layer-norm", "÷ ‖H‖", Reading{Divisor: annet.LayerNorm}}
	weightNorm = Setting{Divisor, "weight-norm", "÷ ‖W‖", Reading{Divisor: annet.WeightNorm}}
	rowCount   = Setting{Divisor, "rows", "÷ m", Reading{Divisor: annet.RowCount}}

	byStride = Setting{Condensing, "stride", "rows h apart", Reading{Condensing: annet.ByStride}}

	subsamplings = []Setting{
		{Subsampling, "offset-1", "offset 1", Reading{Subsampling: data.Offset1}},
		{Subsampling, "offset-2", "offset 2", Reading{Subsampling: data.Offset2}},
		{Subsampling, "offset-3", "offset 3", Reading{Subsampling: data.Offset3}},
		{Subsampling, "average", "block means", Reading{Subsampling: data.Average}},
		{Subsampling, "bicubic", "bicubic", Reading{Subsampling: data.Bicubic}},
	}
)

func gains(values ...float64) []Setting {
	return numbered(Gain, "gain ", values, func(v float64) Reading { return Reading{Gain: v} })
}

func cutOffs(values ...float64) []Setting {
	return numbered(CutOff, "cut-off ×", values, func(v float64) Reading { return Reading{CutOff: v} })
}

func radii(values ...float64) []Setting {
	return numbered(Radius, "radius ", values, func(v float64) Reading { return Reading{Radius: v} })
}

func numbered(choice Choice, prefix string, values []float64, reading func(float64) Reading) []Setting {
	settings := make([]Setting, len(values))
	for i, v := range values {
		name := strconv.FormatFloat(v, 'f', -1, 64)
		if v >= 1e4 || v <= 1e-4 {
			name = strings.NewReplacer("e+0", "e", "e-0", "e-").Replace(strconv.FormatFloat(v, 'e', -1, 64))
		}
		settings[i] = Setting{choice, name, prefix + name, reading(v)}
	}
	return settings
}

// Grid returns the readings of ANnet(a) that the search tries, Unvaried first.
// One that changes a single choice is that choice's own setting.
func Grid() []Setting {
	var grid []Setting
	for _, scaling := range []Setting{Unvaried, raw, zScore} {
		for _, random := range []Setting{Unvaried, uniform} {
			for _, size := range []Setting{Unvaried, inputNorm, weightNorm, gains(1e4)[0]} {
				grid = append(grid, combine(scaling, random, size))
			}
		}
	}
	return grid
}

func combine(scaling, random, size Setting) Setting {
	changes := slices.DeleteFunc([]Setting{scaling, random, size}, func(s Setting) bool { return s == Unvaried })
	if len(changes) <= 1 {
		return append(changes, Unvaried)[0]
	}
	var names, words []string
	for _, s := range changes {
		names, words = append(names, s.Name), append(words, s.Words)
	}
	return Setting{Search, strings.Join(names, "_"), strings.Join(words, ", "), Reading{
		Raw: scaling.Raw, Scaling: scaling.Scaling, Random: random.Random, Divisor: size.Divisor, Gain: size.Gain,
	}}
}
