package sensitivity

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
)

// A Study makes the jobs of the plan. They must be run one at a time.
type Study struct {
	harness.Settings
	TimeLimit time.Duration // after which a job fails; 0: none

	loaded map[string][2]*data.Set // reading a set can take longer than a fit
}

// Jobs returns the trials that any selector matches, or all if there is none,
// cheapest first. A selector is a leading part of a trial's id, or of the id of
// a cell of the main run. A varied choice brings its baseline along.
func (st *Study) Jobs(selectors ...string) ([]harness.Job, error) {
	all, wanted := plan(), make(map[string]bool)
	for _, selector := range selectors {
		found := false
		for _, t := range all {
			if job := st.job(t); job.Matches(selector) || (harness.Job{ID: t.cell, Parts: job.Parts}).Matches(selector) {
				found, wanted[t.id()] = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("no trial matches %q", selector)
		}
	}
	for _, t := range trialsOf(choices()) {
		if wanted[t.id()] {
			wanted[baseline(t.subject).id()] = true
		}
	}
	var jobs []harness.Job
	for _, t := range all {
		if len(selectors) == 0 || wanted[t.id()] {
			jobs = append(jobs, st.job(t))
		}
	}
	return harness.Select(jobs, nil)
}

// plan returns every trial once.
func plan() (trials []trial) {
	for _, same := range groupBy(trialsOf(choices()), byCell) {
		trials = append(append(trials, baseline(same[0].subject)), same...)
	}
	return slices.Concat(trials, trialsOf(lists()), spectra)
}

func trialsOf(sections []section) (trials []trial) {
	for _, s := range sections {
		trials = append(trials, s.trials...)
	}
	return trials
}

func (st *Study) job(t trial) harness.Job {
	job := harness.Job{ID: t.id(), Cost: t.seconds, Memory: 2e9, Protocol: fmt.Sprintf("the first %d of the folds", t.folds)}
	if t.folds == 0 {
		job.Parts, job.Protocol = t.parts(), "the whole split"
	}
	var err error
	if job.Data, err = data.Lookup(t.set()); err != nil { // the spirals are made, not read
		job.Memory = 150e6
	}
	job.Run = func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		if st.TimeLimit > 0 {
			var cancel func()
			ctx, cancel = context.WithTimeout(ctx, st.TimeLimit)
			defer cancel()
		}
		cells, err := st.measure(ctx, t, task)
		if ctx.Err() == context.DeadlineExceeded {
			return nil, fmt.Errorf("it took more than %v", st.TimeLimit)
		}
		for i := range cells { // a trial is no benchmark, so it keeps no times
			c := &cells[i]
			if c.Scope, c.Training = result.Reduced, (result.Time{}); c.Tuning != nil {
				c.Tuning.Time = result.Time{}
			}
		}
		return cells, err
	}
	return job
}

// measure follows the main run's protocol, so that a baseline gives its very numbers.
func (st *Study) measure(ctx context.Context, t trial, task *harness.Task) ([]result.Cell, error) {
	r := st.reading(t)
	train, test, err := st.load(ctx, t.subject, r)
	if err != nil {
		return nil, err
	}
	if t.folds == 0 {
		r.Progress = task.Progress
		return holdOut(ctx, train, test, r.learner(st.Seed, st.Threads))
	}
	first, held := train.Split(data.StratifiedFolds(train.Labels, protocol.Table1().K, 1, st.Seed)[0])
	if t.group == spectrum {
		return measureSpectrum(ctx, first, held, r.Config)
	}
	if r.norm != nil { // as a gain it lets the folds share their work
		team := kernel.NewTeam(ctx, st.Threads)
		x := network.Scaler{}.Augment(team, kernel.FromDense(first.X))
		r.Gain = factor.Norm(team, x) / r.norm(team, x)
	}
	grid := []protocol.Setting{{Learner: r.learner}}
	if r.grid != nil {
		grid = r.grid(train.X.RawMatrix().Cols)
	}
	plan := protocol.Table1()
	plan.Folds, plan.Inner, plan.Seed, plan.Threads, plan.MaxMemory = t.folds, t.innerFolds(), st.Seed, st.Threads, st.MaxMemory
	cell, err := plan.Evaluate(ctx, train, grid, task.Progress)
	return []result.Cell{cell}, err
}

func (st *Study) reading(t trial) reading {
	r := reading{Config: t.network}
	r.Seed, r.Threads, r.MaxMemory = st.Seed, st.Threads, st.MaxMemory
	t.change(&r)
	return r
}

func (r reading) learner(seed uint64, threads int) annet.Learner {
	if r.Seed, r.Threads = seed, threads; r.rule != nil {
		return sketch{Config: r.Config, rule: r.rule}
	}
	return r.Config
}

// holdOut returns the accuracies on the training and the test set.
func holdOut(ctx context.Context, train, test *data.Set, learner annet.Learner) (cells []result.Cell, err error) {
	model, err := learner.Learn(ctx, train.X, train.Labels)
	if err != nil {
		return nil, err
	}
	cell := result.Cell{Measure: result.Accuracy, Fits: 1}
	if net, ok := model.(*annet.Classifier); ok {
		cell.Solver = protocol.Solver(net.Report())
	}
	for _, set := range []*data.Set{train, test} {
		if cell.Value, err = protocol.Score(ctx, model, set); err != nil {
			return nil, err
		}
		cell.Scored = len(set.Labels)
		cells = append(cells, cell)
	}
	return cells, nil
}

// load returns a subject's data under a reading. A set that is cross-validated is all in train.
func (st *Study) load(ctx context.Context, s subject, r reading) (train, test *data.Set, err error) {
	sets, found := st.loaded[s.set()]
	switch {
	case s.set() == "spiral":
		const perArm = 500
		radius := cmp.Or(r.radius, spiralRadius)
		return data.Spirals(perArm, radius, st.Seed), data.Spirals(perArm, radius, st.Seed+1), nil
	case r.subsampling != data.Offset0:
		return st.Data.CIFAR10(ctx, r.subsampling)
	case !found && s.folds > 0:
		sets[0], err = st.Data.UCI(ctx, s.set())
	case !found:
		sets[0], sets[1], err = st.Data.Images(ctx, s.set())
	}
	if err != nil {
		return nil, nil, err
	}
	if st.loaded == nil {
		st.loaded = make(map[string][2]*data.Set)
	}
	st.loaded[s.set()] = sets
	for i, set := range sets {
		if set != nil && r.units != nil {
			changed := *set
			changed.X, sets[i] = r.units(set), &changed
		}
	}
	return sets[0], sets[1], nil
}
