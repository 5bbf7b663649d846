package annet

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/network"
	"github.com/annet/annet/internal/sample"
)

// A Variant is a rule for the hidden weights.
type Variant int

const (
	// Tuned is not in the paper. It has one hidden layer of radial units at
	// training rows, and chooses its own scaling, unit, gain, width and ridge.
	Tuned Variant = iota
	// Linear has no hidden layer.
	Linear
	// A is ANnet(a): Wₖ = Hₖ₋₁ᵀRₖ, with Rₖ random and of any width.
	A
	// B is ANnet(b): Wₖ = Hₖ₋₁ᵀ/‖X‖₂, with a unit for each training row. Given
	// a width it is condensed: the rows of Hₖ₋₁ are first summed in groups.
	B
	// Theorem1 is the unsimplified Wₖ = pinv(Hₖ₋₁). Its cost is cubic in the rows.
	Theorem1
	// InferredA is ANnet(a) as the paper's tables imply it, and not as its prose
	// reads: R₁ = Y·N₁ and Rₖ = Rₖ₋₁·Nₖ with each Nₖ random, so that the rows of a class
	// share their row of Rₖ, and W₁ is divided by ‖X‖₂. See docs/method.md.
	InferredA
)

// A Distribution is that of ANnet(a)'s random matrices.
type Distribution int

const (
	// Normal is the standard normal distribution.
	Normal Distribution = iota
	// Uniform is uniform on [0, 1).
	Uniform
)

// A Divisor is what the hidden weights of A and B are divided by. Norms are
// largest singular values.
type Divisor int

const (
	// PaperDivisor is NoDivisor for A, InputNorm for B, and WeightNorm for
	// condensed B. For InferredA it is InputNorm in the first layer alone.
	PaperDivisor Divisor = iota
	// NoDivisor leaves the weights as they are.
	NoDivisor
	// InputNorm is ‖H₀‖ in every layer.
	InputNorm
	// LayerNorm is ‖Hₖ₋₁‖.
	LayerNorm
	// WeightNorm is the norm of the weights themselves.
	WeightNorm
	// RowCount is the number of training rows.
	RowCount
)

// Condensing says which ⌊m/h⌋ of m rows are summed into each of h units. Rows
// past the last whole group are not used for the weights.
type Condensing int

const (
	// ByBlock sums consecutive rows.
	ByBlock Condensing = iota
	// ByStride sums rows that are h apart.
	ByStride
)

// An Activation is the function of the hidden units. The paper gives atan as an example, and uses no other.
type Activation = network.Activation

// The activations. ReLU is the rectifier, max(0, x).
const (
	Atan = network.Atan
	Tanh = network.Tanh
	ReLU = network.ReLU
)

// Config describes a network and how to fit it. Its zero value is the tuned network.
type Config struct {
	Variant Variant
	// Layers counts the weight matrices, the output's included. 0 means one
	// more than len(Hidden), or 2 if that is empty. It is 1 for Linear.
	Layers int
	// Hidden is the width of each hidden layer, or one width for them all.
	// A needs it; it makes B condensed; it fixes Tuned's, up to a unit a row; the others take none.
	Hidden []int
	// Seed fixes A's random matrices, and the rows that Tuned samples.
	Seed uint64

	// Balance makes Tuned's classes weigh equally, however many rows each has.
	Balance bool `json:",omitempty"`
	// Groups, if set, has a number for each row. Tuned then judges its choices on whole groups
	// that it has left out. Times likewise has it judge them on later rows, and takes
	// precedence. The paper's variants choose nothing, and ignore both.
	Groups []int     `json:"-"`
	Times  []float64 `json:"-"`

	// The choices that the paper leaves open. Their zero values are the reading
	// that docs/method.md argues for. Tuned takes none of them.
	Activation Activation
	Scaling    Scaling
	Random     Distribution
	Divisor    Divisor
	Condensing Condensing
	// Gain multiplies the hidden weights of A and B, after the divisor. It is
	// from 1e-12 to 1e12, or 0 for 1.
	Gain float64
	// CutOff multiplies the pseudoinverse's cut-off, max(rows, columns)·ulp(σ₁).
	// It is from 1e-6 to 1e12, or 0 for 1.
	CutOff float64

	// Threads limits the threads of the fit and its predictions; 0 means all cores.
	Threads int
	// MaxMemory limits a fit's memory, in bytes, the inputs included. The
	// machine's or container's memory is always a limit. Tuned narrows to fit.
	// It counts live data: to bound the garbage too, set GOMEMLIMIT.
	MaxMemory uint64
	// Progress, if set, is told roughly what fraction of the work is done. It
	// is called from one goroutine at a time.
	Progress func(done float64) `json:"-"`
}

// An InputError names the matrix at fault and, for a bad value, its row and column.
type InputError = sample.InputError

// A MemoryError says that a fit was refused, with its need and the limit in bytes.
type MemoryError = memory.Error

// A ConfigError names a field of Config that cannot be used.
type ConfigError struct{ Field, Problem string }

func (e *ConfigError) Error() string { return "Config." + e.Field + " " + e.Problem }

// maxLayers only stops a mistyped depth from running for ever.
const maxLayers = 1000

// Validate returns a [*ConfigError] if cfg is of no use whatever the data.
func (cfg Config) Validate() error { return cfg.check(math.MaxInt) }

// check reports the first fault of cfg for a fit on so many rows.
func (cfg Config) check(rows int) error {
	fault := func(field, format string, args ...any) error {
		return &ConfigError{field, fmt.Sprintf(format, args...)}
	}
	for _, choice := range []struct {
		field       string
		value, last int
	}{
		{"Activation", int(cfg.Activation), int(ReLU)},
		{"Scaling", int(cfg.Scaling), int(ZScore)},
		{"Random", int(cfg.Random), int(Uniform)},
		{"Divisor", int(cfg.Divisor), int(RowCount)},
		{"Condensing", int(cfg.Condensing), int(ByStride)},
	} {
		if choice.value < 0 || choice.value > choice.last {
			return fault(choice.field, "is %d, which is none of its constants", choice.value)
		}
	}
	layers, given := cfg.layers(), len(cfg.Hidden)
	switch {
	case cfg.Variant < Tuned || cfg.Variant > InferredA:
		return fault("Variant", "must be Tuned, Linear, A, B, Theorem1 or InferredA")
	case layers < 1 || layers > maxLayers:
		return fault("Layers", "is %d, not from 1 to %d", layers, maxLayers)
	case cfg.Variant == Tuned && layers != 2:
		return fault("Layers", "is %d, but Tuned has two layers", layers)
	case cfg.Variant == Tuned && cfg.paperChoice() != "":
		return fault(cfg.paperChoice(), "is for the paper's variants, but Variant is Tuned")
	case cfg.Variant != Tuned && cfg.Balance:
		return fault("Balance", "is only for Tuned")
	case cfg.Variant == Linear && layers > 1:
		return fault("Layers", "is %d, but Linear has one layer", layers)
	case given > 0 && (cfg.Variant == Linear || cfg.Variant == Theorem1):
		return fault("Hidden", "is only for Tuned, A and B")
	case given == 0 && (cfg.Variant == A || cfg.Variant == InferredA) && layers > 1:
		return fault("Hidden", "must give A's width")
	case given > 0 && (layers == 1 || given != 1 && given != layers-1):
		return fault("Hidden", "has %d widths for %d hidden layers", given, layers-1)
	case given > 0 && slices.Min(cfg.Hidden) < 1:
		return fault("Hidden", "has a width of %d", slices.Min(cfg.Hidden))
	case given > 0 && cfg.Variant == B && slices.Max(cfg.Hidden) > rows:
		return fault("Hidden", "asks to condense %d rows into %d units", rows, slices.Max(cfg.Hidden))
	case cfg.CutOff != 0 && !(cfg.CutOff >= 1e-6 && cfg.CutOff <= 1e12):
		return fault("CutOff", "is %g, not from 1e-6 to 1e12", cfg.CutOff)
	case cfg.Gain != 0 && !(cfg.Gain >= 1e-12 && cfg.Gain <= 1e12):
		return fault("Gain", "is %g, not from 1e-12 to 1e12", cfg.Gain)
	case cfg.Threads < 0:
		return fault("Threads", "is %d", cfg.Threads)
	}
	return nil
}

// checkRows reports Groups or Times that do not go with so many rows.
func (cfg Config) checkRows(rows int) error {
	switch {
	case cfg.Groups != nil && len(cfg.Groups) != rows:
		return &ConfigError{"Groups", fmt.Sprintf("has %d entries, but x has %d rows", len(cfg.Groups), rows)}
	case cfg.Times != nil && len(cfg.Times) != rows:
		return &ConfigError{"Times", fmt.Sprintf("has %d entries, but x has %d rows", len(cfg.Times), rows)}
	case slices.ContainsFunc(cfg.Times, math.IsNaN):
		return &ConfigError{"Times", fmt.Sprintf("is NaN at row %d (counted from 0)", slices.IndexFunc(cfg.Times, math.IsNaN))}
	}
	return nil
}

// paperChoice names one of the paper's open choices that is set, if any is.
func (cfg Config) paperChoice() string {
	switch {
	case cfg.Activation != Atan:
		return "Activation"
	case cfg.Scaling != AsGiven:
		return "Scaling"
	case cfg.Random != Normal:
		return "Random"
	case cfg.Divisor != PaperDivisor:
		return "Divisor"
	case cfg.Condensing != ByBlock:
		return "Condensing"
	case cfg.Gain != 0:
		return "Gain"
	case cfg.CutOff != 0:
		return "CutOff"
	}
	return ""
}

func (cfg Config) layers() int {
	switch {
	case cfg.Layers != 0:
		return cfg.Layers
	case cfg.Variant == Linear:
		return 1
	}
	return max(2, len(cfg.Hidden)+1)
}

// width is that of hidden layer k, counted from 0, in a fit on so many rows.
func (cfg Config) width(k, rows int) int {
	if len(cfg.Hidden) == 0 {
		return rows
	}
	return cfg.Hidden[min(k, len(cfg.Hidden)-1)]
}

// divide returns the divisor of layer k, over the gain, in a fit on m rows.
func (cfg Config) divide(k, m int, norm func(of Divisor) float64) float64 {
	gain := cmp.Or(cfg.Gain, 1)
	switch d := cfg.divisor(k); d {
	case NoDivisor:
		return 1 / gain
	case RowCount:
		return float64(m) / gain
	default:
		return max(norm(d), 1e-100) / gain // a layer of zeros stays zero, and is reported at the end
	}
}
