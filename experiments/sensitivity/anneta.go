package sensitivity

import (
	"math"
	"slices"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/network"
)

// lists returns the sections that compare whole readings of a method.
func lists() []section {
	return slices.Concat(twoLayers(), []section{threeLayers(), svmPoly()}, fullB())
}

func twoLayers() []section {
	inferred := setting{"inferred", "XᵀYB ÷ ‖X‖", func(r *reading) { r.Variant = annet.InferredA }, true}
	// The others are sketches, which are given X.
	other := func(name, words string, rule func(s *sketch, x kernel.Mat)) setting {
		return vary(name, words, func(r *reading) { r.rule = func(s *sketch) { rule(s, s.top()) } })
	}
	pinvB := other("pinv-b", "XᵀY·pinv(Bᵀ)", func(s *sketch, x kernel.Mat) {
		s.add(x, s.timesPinv(kernel.Identity(s.y.Cols, 1), s.perClass(0).T()), 1)
	})
	tanB := other("tan-b", "XᵀY·tan(B) ÷ ‖X‖", func(s *sketch, x kernel.Mat) { s.add(x, tan(s.perClass(0)), s.norm(x)) })
	variants := []setting{
		inferred, pinvB, tanB,
		vary("uniform", "XᵀYB ÷ ‖X‖, B uniform", inferred.with(uniform).change),
		vary("none", "XᵀYB", inferred.with(undivided).change),
		other("squared-norm", "XᵀYB ÷ ‖X‖²", func(s *sketch, x kernel.Mat) { s.add(x, s.perClass(0), math.Pow(s.norm(x), 2)) }),
		other("pinv-x", "pinv(X)·YB", func(s *sketch, x kernel.Mat) {
			s.net.Hidden = []network.Layer{{Basis: s.solve(lstsq.Stored(x), s.y).T().Clone(), Weights: s.perClass(0)}}
		}),
	}

	grid := []setting{inferred}
	for _, scaling := range []setting{unvaried, raw, zScore} {
		for _, random := range []setting{unvaried, uniform} {
			for _, size := range []setting{unvaried, inputNorm, weightNorm, gains("1e4")[0]} {
				grid = append(grid, scaling.with(random).with(size))
			}
		}
	}
	grid[1] = setting{"literal", "XᵀR, the literal reading", unvaried.change, true}

	return []section{
		{"Two-layer ANnet(a)", "Each reading is a formula for W₁, with Y the training rows' targets and B standard normal, q×h. " +
			"The inferred reading is XᵀYB ÷ ‖X‖. It was chosen by looking at these cells, so its nearness to them is a fit.",
			cross("class-factor", slices.Concat(a2(4), a1000), variants...)},
		{"Two-layer ANnet(a), wider", "Two of the formulas differ in how the weights shrink with h, so a wider network may tell them apart.",
			cross("class-factor", []subject{{"cifar10/a-5000", ofWidth(annet.A, 5000), 0, 14}}, inferred, pinvB)},
		{"Two-layer ANnet(a) without Y", "Could the open choices alone explain the paper's figures? " +
			"Here the literal reading gets every combination of three scalings, two distributions, and four sizes of the weights. " +
			"The inferred reading is there for comparison.",
			cross("search", a2(2), grid...)},
	}
}

// A pair draws B₁ and B₂.
type pair func(s *sketch) (b1, b2 kernel.Mat)

func independent(s *sketch) (b1, b2 kernel.Mat) { return s.perClass(0), s.perClass(1) }

func forward(s *sketch) (b1, b2 kernel.Mat) {
	b1 = s.perClass(0)
	return b1, s.times(b1, s.normal(s.Hidden[0], s.Hidden[1]))
}

// backward takes B₁ from B₂ and a random W₂, as a pass from the output would.
func backward(step func(s *sketch, b2, w2 kernel.Mat) kernel.Mat) pair {
	return func(s *sketch) (b1, b2 kernel.Mat) {
		b2 = s.perClass(1)
		return step(s, b2, s.normal(s.Hidden[0], s.Hidden[1])), b2
	}
}

// A divisor of W₂ is given X and H₁.
type divisor func(s *sketch, x, h kernel.Mat) float64

// chain is the rule W₁ = XᵀYB₁/‖X‖ and W₂ = H₁ᵀYB₂/divisor. With no pair, W₂ = H₁ᵀR₂/divisor.
func chain(draw pair, by divisor) func(*sketch) {
	return func(s *sketch) {
		x := s.top()
		if draw == nil {
			s.add(x, s.perClass(0), s.norm(x))
			h := s.top()
			w := s.times(h.T(), s.normal(h.Rows, s.Hidden[1]))
			w.Scale(1 / by(s, x, h))
			s.net.Hidden = append(s.net.Hidden, network.Layer{Weights: w})
			return
		}
		b1, b2 := draw(s)
		s.add(x, b1, s.norm(x))
		h := s.top()
		s.add(h, b2, by(s, x, h))
	}
}

// lateDivision makes both layers with no divisor, and then divides both by ‖X‖.
func lateDivision(s *sketch) {
	x := s.top()
	s.add(x, s.perClass(0), 1)
	s.add(s.top(), s.perClass(1), s.norm(x))
	s.net.Hidden[0].Basis.Scale(1 / s.norm(x))
}

func threeLayers() section {
	inferred, _ := method.Lookup("a-3L-inferred")
	tuned := func(name, words string, rule func(*sketch)) setting {
		grid := slices.Clone(inferred.Grid)
		for i, width := range inferred.Grid {
			grid[i].Learner = func(seed uint64, threads int) annet.Learner {
				return reading{Config: width.Learner(seed, threads).(annet.Config), rule: rule}.learner(seed, threads)
			}
		}
		return setting{name, words, func(r *reading) { r.grid = func(int) []protocol.Setting { return grid } }, rule == nil}
	}
	var (
		none      divisor = func(*sketch, kernel.Mat, kernel.Mat) float64 { return 1 }
		byX       divisor = func(s *sketch, x, _ kernel.Mat) float64 { return s.norm(x) }
		byH       divisor = func(s *sketch, _, h kernel.Mat) float64 { return s.norm(h) }
		byXSquare divisor = func(s *sketch, x, _ kernel.Mat) float64 { return math.Pow(s.norm(x), 2) }

		transposed = backward(func(s *sketch, b2, w2 kernel.Mat) kernel.Mat { return s.times(b2, w2.T()) })
		withTan    = backward(func(s *sketch, b2, w2 kernel.Mat) kernel.Mat { return s.times(tan(b2), w2.T()) })
	)
	return section{
		"Three-layer ANnet(a)", "Every reading keeps W₁ = XᵀYB₁ ÷ ‖X‖, and has W₂ = H₁ᵀYB₂ with the divisor shown. " +
			"N is standard normal, 2h×h, and a plain R₂ is a standard normal matrix in the place of YB₂. " +
			"The width h, in brackets, is tuned on two inner folds. " +
			"The rule, fixed beforehand, was to adopt the reading at the least distance. So all four cells chose it, and none tests it. " +
			"The two marked † were added, to complete the grid, after the others had been tried.",
		cross("three-layers", table1("a-3L", annet.Config{}, 10, 0.24, 0.39, 0.18, 0.27),
			tuned("independent", "B₂ independent of B₁", chain(independent, none)),
			tuned("independent_input-norm", "B₂ independent of B₁, ÷ ‖X‖", chain(independent, byX)),
			tuned("independent_layer-norm", "B₂ independent of B₁, ÷ ‖H₁‖", chain(independent, byH)),
			tuned("independent_squared-norm", "B₂ independent of B₁, ÷ ‖X‖²", chain(independent, byXSquare)),
			tuned("forward", "B₂ = B₁N †", nil), // annet.InferredA itself
			tuned("forward_input-norm", "B₂ = B₁N, ÷ ‖X‖", chain(forward, byX)),
			tuned("forward_layer-norm", "B₂ = B₁N, ÷ ‖H₁‖ †", chain(forward, byH)),
			tuned("backward", "B₁ = B₂Nᵀ", chain(transposed, none)),
			tuned("backward_input-norm", "B₁ = B₂Nᵀ, ÷ ‖X‖", chain(transposed, byX)),
			tuned("backward_layer-norm", "B₁ = B₂Nᵀ, ÷ ‖H₁‖", chain(transposed, byH)),
			tuned("backward-pinv_input-norm", "B₁ = B₂·pinv(N), ÷ ‖X‖", chain(backward((*sketch).timesPinv), byX)),
			tuned("backward-tan_input-norm", "B₁ = tan(B₂)·Nᵀ, ÷ ‖X‖", chain(withTan, byX)),
			tuned("plain", "plain R₂", chain(nil, none)),
			tuned("plain_input-norm", "plain R₂, ÷ ‖X‖", chain(nil, byX)),
			tuned("plain_layer-norm", "plain R₂, ÷ ‖H₁‖", chain(nil, byH)),
			tuned("late", "both layers made first, then ÷ ‖X‖", lateDivision)),
	}
}

func tan(a kernel.Mat) kernel.Mat {
	a = a.Clone()
	for i, v := range a.Data {
		a.Data[i] = math.Tan(v)
	}
	return a
}
