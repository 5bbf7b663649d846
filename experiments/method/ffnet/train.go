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

// systems returns a function that gives an epoch its system, by its least ridge.
//
// JᵀJ in float32 halves the work, and the errors and the gradient stay in
// float64. While the ridge is at least roughest times AᵀA's largest element, that
// moves a step by a percent or so: far less than μ's tenfold changes do.
func systems(p backprop, weights int) func(ridge float64) system {
	if !p.twoLayers() {
		s := newGeneral(p, weights)
		return func(float64) system { return s }
	}
	const roughest, fewest = 1.2e-5, 500 // fewer weights are quick anyway
	var s system
	var single bool
	return func(ridge float64) system {
		r := p.targets[0].radius
		switch rough := weights >= fewest && ridge >= roughest*r*r*float64(p.out.Cols); {
		case s != nil && rough == single:
		case rough:
			s, single = newTwoLayer[float32](p), true
		default:
			s, single = newTwoLayer[float64](p), false
		}
		return s
	}
}

// A trainer is the state of Levenberg-Marquardt between epochs.
type trainer struct {
	training    backprop
	system      func(ridge float64) system
	w, trial, g weights
	mu, mse     float64
}

func newTrainer(training backprop, s func(float64) system, w weights) *trainer {
	t := &trainer{training, s, w, newWeights(training.widths), newWeights(training.widths), muStart, training.mse(w)}
	training.descent(t.g, w)
	return t
}

// epoch takes the first step that lowers the error, if μ's limit allows one.
func (t *trainer) epoch() {
	s := t.system(t.mu * t.training.count())
	s.form(t.w)
	for ; t.mu <= muLimit && t.training.team.Err() == nil; t.mu *= muUp {
		if !s.solve(t.trial, t.g, t.mu*t.training.count()) {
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
