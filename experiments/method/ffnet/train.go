package ffnet

import (
	"math"

	"github.com/annet/annet/internal/kernel"
)

// trainlm's defaults.
const (
	muStart, muDown, muUp = 1e-3, 0.1, 10
	muLeast, muLimit      = 1e-20, 1e10

	epochLimit    = 1000
	leastGradient = 1e-7
	failureLimit  = 6
)

// Stop is the reason why training ended.
type Stop string

// The reasons, in the order in which they are tested.
const (
	ZeroError     Stop = "zero error"
	EpochLimit    Stop = "epoch limit"
	SmallGradient Stop = "small gradient" // the mean squared error's is no longer than 1e-7
	DampingLimit  Stop = "damping limit"  // μ reached 1e10
	Validation    Stop = "validation"     // six epochs since the best one did worse
)

// A Report says how training went.
type Report struct {
	Stop         Stop
	Epochs       int     // that were run
	BestEpoch    int     // whose weights were kept; 0 is the start
	TrainingRows int     // that the split left
	MSE          float64 // of the kept weights, on those rows
}

// A system is the normal equations of a backprop.
type system interface {
	// form builds JᵀJ at w, where descent was last called.
	form(w weights)
	// solve sets step to (JᵀJ + ridge·I)⁻¹g, or reports that the matrix is
	// singular to working precision. It can be repeated with another ridge.
	solve(step, g weights, ridge float64) bool
}

// A trainer is the state of Levenberg-Marquardt between epochs.
type trainer struct {
	training    backprop
	system      system
	w, trial, g weights
	mu, mse     float64
}

func newTrainer(training backprop, s system, w weights) *trainer {
	t := &trainer{training, s, w, newWeights(training.widths), newWeights(training.widths), muStart, training.mse(w)}
	training.descent(t.g, w)
	return t
}

// epoch takes the first step that lowers the error, if μ's limit allows one.
func (t *trainer) epoch() {
	t.system.form(t.w)
	for ; t.mu <= muLimit && t.training.team.Err() == nil; t.mu *= muUp {
		if !t.system.solve(t.trial, t.g, t.mu*t.training.count()) {
			continue
		}
		kernel.Axpy(1, t.w.all, t.trial.all)
		if mse := t.training.mse(t.trial); mse < t.mse {
			t.w, t.trial = t.trial, t.w
			t.mse, t.mu = mse, max(t.mu*muDown, muLeast)
			t.training.descent(t.g, t.w)
			return
		}
	}
}

// gradient is the length of the mean squared error's gradient.
func (t *trainer) gradient() float64 {
	return 2 * math.Sqrt(kernel.Dot(t.g.all, t.g.all)) / t.training.count()
}

// run trains until there is a reason to stop, and returns the weights for
// which score was least.
func (t *trainer) run(epochs int, score func(weights) float64) (weights, Report, error) {
	best, least, failures := newWeights(t.training.widths), math.Inf(1), 0
	r := Report{TrainingRows: t.training.out.Cols}
	for ; ; r.Epochs++ {
		if s := score(t.w); s < least {
			copy(best.all, t.w.all)
			least, failures, r.BestEpoch, r.MSE = s, 0, r.Epochs, t.mse
		} else if s > least {
			failures++
		}
		switch {
		case t.mse == 0:
			r.Stop = ZeroError
		case r.Epochs == epochs:
			r.Stop = EpochLimit
		case t.gradient() <= leastGradient:
			r.Stop = SmallGradient
		case t.mu >= muLimit:
			r.Stop = DampingLimit
		case failures == failureLimit:
			r.Stop = Validation
		}
		if err := t.training.team.Err(); err != nil || r.Stop != "" {
			return best, r, err
		}
		t.epoch()
	}
}
