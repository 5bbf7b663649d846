package ffnet

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
)

// A problem is random data with random weights.
type problem struct {
	shape
	x, y kernel.Mat
	w    weights
}

// newProblem's targets are all 0 or 3 if alike is set, and else differ in range.
func newProblem(c Config, rows, inputs, outputs int, alike bool) problem {
	rng := mattest.Rand(uint64(rows))
	x, y := mattest.Normal(rng, rows, inputs), mattest.Normal(rng, rows, outputs)
	if alike {
		for i, v := range y.Data {
			y.Data[i] = 1.5 + math.Copysign(1.5, v)
		}
	}
	s := c.shape(x, y)
	return problem{s, x, y, start(rng, s.widths)}
}

func (p problem) backprop() backprop {
	return newBackprop(newBatch(kernel.NewTeam(context.Background(), 2), p.shape, p.x, p.y))
}

// eachProblem covers both units, three depths, and ragged runs and blocks.
func eachProblem(t *testing.T, test func(*testing.T, problem)) {
	t.Helper()
	for _, units := range []Units{Tanh, Atan} {
		for _, p := range []problem{
			newProblem(Config{Units: units, Hidden: []int{1}}, 9, 1, 1, true),
			newProblem(Config{Units: units, Hidden: []int{19}}, run+7, 2, 3, true),
			newProblem(Config{Units: units, Hidden: []int{3}}, 20, 7, 5, true),
			newProblem(Config{Units: units, Hidden: []int{4}}, 30, 3, 2, false),
			newProblem(Config{Units: units, Hidden: []int{5, 3}}, 25, 3, 2, false),
			newProblem(Config{Units: units, Hidden: []int{4, 4, 4, 4}}, 12, 2, 1, true),
		} {
			t.Run(fmt.Sprint(units, p.widths), func(t *testing.T) { test(t, p) })
		}
	}
}

// dual is a value with its derivative along one weight.
type dual struct{ v, d float64 }

// outputs evaluates one sample by forward differentiation along one weight. It
// shares no arithmetic with the package.
func (p problem) outputs(w []float64, i, along int) (signal []dual) {
	for _, s := range p.inputs {
		signal = append(signal, dual{(p.x.At(i, s.column) - s.middle) / s.radius, 0})
	}
	at := 0
	for l, width := range p.widths[1:] {
		signal = append(signal, dual{1, 0})
		next := make([]dual, width)
		for j := range next {
			var z dual
			for _, in := range signal {
				z = dual{z.v + w[at]*in.v, z.d + w[at]*in.d}
				if at == along {
					z.d += in.v
				}
				at++
			}
			switch {
			case l == len(p.widths)-2:
				next[j] = dual{p.targets[j].middle + p.targets[j].radius*z.v, p.targets[j].radius * z.d}
			case p.units == Tanh:
				next[j] = dual{math.Tanh(z.v), z.d / (math.Cosh(z.v) * math.Cosh(z.v))}
			default:
				next[j] = dual{math.Atan(z.v), z.d / (1 + z.v*z.v)}
			}
		}
		signal = next
	}
	return signal
}

// linearise returns the explicit Jacobian and the errors.
func (p problem) linearise(w []float64) (jacobian, errors kernel.Mat) {
	jacobian, errors = kernel.New(len(p.y.Data), len(w)), kernel.New(len(p.y.Data), 1)
	for i := range p.x.Rows {
		for along := range w {
			for c, out := range p.outputs(w, i, along) {
				jacobian.Set(i*p.y.Cols+c, along, out.d)
				errors.Set(i*p.y.Cols+c, 0, p.y.At(i, c)-out.v)
			}
		}
	}
	return jacobian, errors
}

func textbookStep(t *testing.T, jacobian, errors kernel.Mat, ridge float64) []float64 {
	t.Helper()
	damped := mattest.Times(jacobian.T(), jacobian)
	damped.AddDiagonal(ridge)
	var step mat.Dense
	if err := step.Solve(damped.Dense(), mattest.Times(jacobian.T(), errors).Dense()); err != nil {
		t.Fatal(err)
	}
	return step.RawMatrix().Data
}

func (p problem) systems(b backprop) []system {
	all := []system{newGeneral(b, len(p.w.all))}
	if p.twoLayers() {
		all = append(all, newTwoLayer[float64](b))
	}
	return all
}

func expectClose(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if d := mattest.Distance(kernel.Shape(got, 1, len(got)), kernel.Shape(want, 1, len(want))); d > tolerance {
		t.Errorf("%s is off by %.2g", what, d)
	}
}

func TestDerivativesMatchFiniteDifferences(t *testing.T) {
	eachProblem(t, func(t *testing.T, p problem) {
		b, moved, g := p.backprop(), newWeights(p.widths), newWeights(p.widths)
		mse := func(w []float64) float64 {
			copy(moved.all, w)
			return b.mse(moved)
		}
		gradient := fd.Gradient(nil, mse, p.w.all, &fd.Settings{Formula: fd.Central})
		jacobian := mat.NewDense(len(p.y.Data), len(p.w.all), nil)
		fd.Jacobian(jacobian, func(out, w []float64) {
			mse(w)
			copy(out, b.out.Data)
		}, p.w.all, &fd.JacobianSettings{Formula: fd.Central})

		s := newGeneral(b, len(p.w.all))
		trainer := newTrainer(b, func(float64) system { return s }, p.w)
		kernel.Axpy(-2/b.count(), trainer.g.all, g.all)
		expectClose(t, "the gradient", g.all, gradient, 1e-7)
		expectClose(t, "its length", []float64{trainer.gradient()}, []float64{math.Sqrt(kernel.Dot(gradient, gradient))}, 1e-7)
		s.form(p.w)
		b.team.Mirror(s.gram)
		j := kernel.FromDense(jacobian)
		expectClose(t, "JᵀJ", s.gram.Data, mattest.Times(j.T(), j).Data, 1e-7)
	})
}

func TestStepsMatchTheExplicitJacobian(t *testing.T) {
	eachProblem(t, func(t *testing.T, p problem) {
		jacobian, errors := p.linearise(p.w.all)
		b, g, step := p.backprop(), newWeights(p.widths), newWeights(p.widths)
		b.mse(p.w)
		b.descent(g, p.w)
		expectClose(t, "Jᵀe", g.all, mattest.Times(jacobian.T(), errors).Data, 1e-12)
		for _, s := range p.systems(b) {
			s.form(p.w)
			b.mse(step) // a rejected trial overwrites the signals
			if s.solve(step, g, -1e9) {
				t.Errorf("%T solved an indefinite system", s)
			}
			for _, ridge := range []float64{1e-2, 1, 1e4} {
				if !s.solve(step, g, ridge) {
					t.Fatalf("%T failed at ridge %g", s, ridge)
				}
				expectClose(t, fmt.Sprintf("%T's step at ridge %g", s, ridge), step.all, textbookStep(t, jacobian, errors, ridge), 1e-8)
			}
			b.mse(p.w)
		}
	})
}

func TestSinglePrecisionServesOnlyWhereItIsClose(t *testing.T) {
	p := newProblem(Config{Hidden: []int{100}}, 3000, 4, 3, true)
	b, g, want, got := p.backprop(), newWeights(p.widths), newWeights(p.widths), newWeights(p.widths)
	b.mse(p.w)
	b.descent(g, p.w)
	exact, choose, singles := newTwoLayer[float64](b), systems(b, len(p.w.all)), 0
	exact.form(p.w)
	for ridge := 1e2; ridge > 1e-3; ridge /= 4 {
		s := choose(ridge)
		if _, ok := s.(twoLayer[float32]); ok {
			singles++
		}
		if s.form(p.w); !s.solve(got, g, ridge) || !exact.solve(want, g, ridge) {
			t.Fatalf("%T failed at ridge %g", s, ridge)
		}
		expectClose(t, fmt.Sprintf("%T's step at ridge %g", s, ridge), got.all, want.all, 0.03)
	}
	if singles == 0 {
		t.Error("float32 was never chosen")
	}
}

func TestIteratesMatchTheTextbook(t *testing.T) {
	const epochs = 5
	rejected := 0
	eachProblem(t, func(t *testing.T, p problem) {
		w, mu := slices.Clone(p.w.all), 1e-3
		jacobian, errors := p.linearise(w)
		for taken := 0; taken < epochs; {
			trial := textbookStep(t, jacobian, errors, mu*float64(errors.Rows))
			kernel.Axpy(1, w, trial)
			if j, e := p.linearise(trial); e.SumSquares() < errors.SumSquares() {
				w, jacobian, errors, mu = trial, j, e, mu/10
				taken++
			} else {
				mu *= 10
				rejected++
			}
		}
		b := p.backprop()
		for _, s := range p.systems(b) {
			first := newWeights(p.widths)
			copy(first.all, p.w.all)
			trainer := newTrainer(b, func(float64) system { return s }, first)
			for range epochs {
				trainer.epoch()
			}
			expectClose(t, fmt.Sprintf("%T's last iterate", s), trainer.w.all, w, 1e-6)
			expectClose(t, fmt.Sprintf("%T's μ", s), []float64{trainer.mu}, []float64{mu}, 1e-12)
		}
	})
	if rejected == 0 {
		t.Error("no step was rejected, so that path went untested")
	}
}
