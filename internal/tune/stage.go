package tune

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
	"github.com/annet/annet/internal/ridge"
)

// A setting is all that a layer of units depends on, but for its rows.
type setting struct {
	scaling
	norm        kernel.Norm
	gain, ridge float64
}

// A trial is how a setting does on rows that it has not seen.
type trial struct {
	setting
	form      int        // of the targets, the one that did best
	losses    losses     // nil if the fit failed
	predicted kernel.Mat // that form, for each probe
	probes    []int
	units     []network.Units
}

// A stage tries settings on the same splits. A split with no test rows is scored by leave-one-out.
type stage struct {
	*tuner
	splits  []split
	probes  []int
	outputs int
}

// stageOf returns a stage that trains on at most n rows.
func (tu *tuner) stageOf(n, outputs int) stage {
	if tu.folds.independent && len(tu.folds.splits) > 1 || len(tu.rows) == 1 {
		return stage{tu, []split{{train: first(tu.rows, n)}}, first(tu.rows, n), outputs}
	}
	s := stage{tu, nil, tu.folds.probes, outputs}
	for _, whole := range tu.folds.splits {
		s.splits = append(s.splits, split{first(whole.train, n), whole.test})
	}
	return s
}

// try fits each setting, several at a time.
func (s stage) try(settings ...setting) []trial {
	trials, team := make([]trial, len(settings)), s.team
	if len(settings) > 1 {
		team = team.Solo()
	}
	for i, set := range settings {
		trials[i].setting = set // all that a cancelled trial has
	}
	s.team.For(len(settings), func(i int) { trials[i] = s.fit(team, settings[i]) })
	return trials
}

func (s stage) fit(t kernel.Team, set setting) trial {
	y, done := s.task.targets(), 0
	predicted, tried := kernel.New(len(s.probes), y.Cols), trial{setting: set, probes: s.probes}
	for _, sp := range s.splits {
		leftOut := 0
		if sp.test == nil {
			leftOut = len(sp.train)
		}
		units, scores, err := set.solve(t, set.Place(t, s.x.Pick(sp.train)), y.Pick(sp.train), leftOut)
		if err != nil {
			return tried
		}
		if sp.test != nil {
			scores = units.Apply(t, set.Place(t, s.x.Pick(sp.test)))
		}
		predicted.RowRange(done, done+scores.Rows).Copy(scores)
		tried.units, done = append(tried.units, units), done+scores.Rows
	}
	tried.form, tried.losses = s.choose(predicted, s.probes, s.outputs)
	tried.predicted = formOf(predicted, tried.form, s.outputs)
	return tried
}

// choose returns the best form and its losses, given predictions of all the forms for some rows.
func (tu *tuner) choose(predicted kernel.Mat, rows []int, outputs int) (int, losses) {
	forms := make([]losses, predicted.Cols/outputs)
	for f := range forms {
		forms[f] = tu.task.losses(f, formOf(predicted, f, outputs), rows)
	}
	form := tu.task.choose(forms, rows)
	return form, forms[form]
}

func formOf(all kernel.Mat, form, outputs int) kernel.Mat {
	return all.ColRange(form*outputs, (form+1)*outputs)
}

// solve fits a unit to each place. It also returns the leave-one-out predictions of the last so many.
func (set setting) solve(t kernel.Team, places kernel.Mat32, y kernel.Mat, probes int) (network.Units, kernel.Mat, error) {
	gain := set.gainAt(t, places)
	solution, err := ridge.Problem{K: ridge.Laplace(places, set.norm, gain), Y: y, Ridge: set.ridge, Probes: probes}.Solve(t)
	if err != nil {
		return network.Units{}, kernel.Mat{}, err
	}
	predicted := y.RowRange(y.Rows-probes, y.Rows).Clone()
	predicted.Add(-1, solution.Residuals)
	return network.NewUnits(set.norm, gain, places, solution.W), predicted, nil
}

// gainAt divides the gain by the mean distance between places.
func (set setting) gainAt(t kernel.Team, places kernel.Mat32) float32 {
	some := places.Every(1 + places.Rows/128)
	distances, sum := kernel.Make[float32](some.Rows, some.Rows), 0.0
	kernel.NewCentres(some, set.norm).Distances(t, distances, some)
	for _, d := range distances.Data {
		sum += float64(d)
	}
	if sum < 1e-12 {
		return float32(set.gain)
	}
	return float32(set.gain * float64(len(distances.Data)) / sum)
}

// losses has a squared error for each probe.
type losses []float64

// mean is infinite for a fit that failed.
func (l losses) mean() float64 {
	if len(l) == 0 {
		return math.Inf(1)
	}
	return floats.Sum(l) / float64(len(l))
}

// beats says whether l is below other, on the same probes, by so many standard errors.
func (l losses) beats(other losses, errors float64) bool {
	if len(l) < 2 || len(l) != len(other) {
		return len(l) > len(other)
	}
	gain, deviation := stat.MeanStdDev(floats.SubTo(make([]float64, len(l)), other, l), nil)
	return gain > max(1e-12, errors*stat.StdErr(deviation, float64(len(l))))
}

// best returns the trial with the lowest loss, the first on a tie.
func best(trials ...trial) trial {
	found := trials[0]
	for _, next := range trials[1:] {
		if next.losses.mean() < found.losses.mean() {
			found = next
		}
	}
	return found
}
