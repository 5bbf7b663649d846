package sensitivity

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
)

// A Study makes the jobs of a plan. They must be run one at a time.
type Study struct {
	harness.Settings
	TimeLimit time.Duration // for one setting on one subject

	loaded map[string]samples // by set, as the main run prepares them
}

const (
	foldsPerTrial = 10

	// Full ANnet(b) on more than denseRows rows is affordable only while it is of
	// low rank. allowance stops it, at the same point on every machine, when it is not.
	denseRows, allowance = 6000, 1_000_000_000
)

// Jobs returns a job for each setting of each subject, cheapest first.
func (st *Study) Jobs(plan []Subject) []harness.Job {
	var jobs []harness.Job
	for _, subject := range plan {
		for _, setting := range subject.Settings {
			jobs = append(jobs, st.job(subject, setting))
		}
	}
	slices.SortStableFunc(jobs, func(a, b harness.Job) int { return cmp.Compare(a.Cost, b.Cost) })
	return jobs
}

func (st *Study) job(subject Subject, setting Setting) harness.Job {
	job := harness.Job{ID: setting.ID(subject), Parts: subject.Parts(), Cost: subject.seconds, Memory: memory(subject)}
	job.Data, _ = data.Lookup(subject.Set()) // the spirals need none
	switch {
	case subject.Folds == 1:
		job.Protocol = "the first fold"
	case subject.Folds > 1:
		job.Protocol = fmt.Sprintf("the first %d folds", subject.Folds)
	default:
		job.Protocol = "the whole split"
	}
	job.Protocol += fmt.Sprint(", for at most ", st.TimeLimit)

	if setting.Choice == Spectrum {
		job.Run = func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
			ctx, cancel := context.WithTimeout(ctx, st.TimeLimit)
			defer cancel()
			return nil, st.drawSpectra(ctx, subject, task)
		}
		return job
	}
	job.Run = func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		in, err := st.load(ctx, subject, setting.Reading)
		if err != nil {
			return nil, err
		}
		cfg := st.config(subject, setting.Reading, len(in.train.Labels))
		limited, cancel := context.WithTimeout(ctx, st.TimeLimit)
		defer cancel()
		cells, err := measure(limited, subject, setting, in, cfg, task)

		// What the machine or the user forbids is no finding about the setting.
		short, tooLarge := errors.AsType[*annet.MemoryError](err)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case tooLarge && (cfg.MaxMemory != allowance || short.Limit < allowance):
			return nil, err
		case tooLarge:
			cells = unfitted(job, "stopped: a layer's rank is too high for it to be held in "+humanize.Bytes(allowance))
		case errors.Is(err, context.DeadlineExceeded):
			cells = unfitted(job, fmt.Sprint("stopped: it took more than ", st.TimeLimit))
		case err != nil:
			cells = unfitted(job, err.Error())
		}
		for i := range cells {
			cells[i].Scope, cells[i].Settings = result.Reduced, setting.Words
		}
		return cells, nil
	}
	return job
}

// memory is a generous guess at a job's peak, with the data sets that stay loaded.
func memory(subject Subject) uint64 {
	switch set := subject.Set(); {
	case set == spirals:
		return 150e6
	case set == "mnist" || subject.Variant != annet.A && subject.Folds > 0:
		return 2000e6
	}
	return 1000e6
}

// unfitted records why a setting gave no network.
func unfitted(job harness.Job, reason string) []result.Cell {
	cells := make([]result.Cell, len(job.IDs()))
	for i := range cells {
		cells[i] = result.Cell{Measure: result.Failures, Value: 1, Fits: 1, Scored: 1, Warnings: []string{reason}}
	}
	return cells
}

func (st *Study) config(subject Subject, r Reading, rows int) annet.Config {
	cfg := annet.Config{
		Variant: subject.Variant, Layers: subject.Layers, Hidden: subject.Hidden,
		Scaling: r.Scaling, Random: r.Random, Divisor: r.Divisor, Gain: r.Gain, Condensing: r.Condensing, CutOff: r.CutOff,
		Seed: st.Seed, Threads: st.Threads, MaxMemory: st.MaxMemory,
	}
	if subject.Variant == annet.B && len(subject.Hidden) == 0 && rows > denseRows {
		cfg.MaxMemory = min(cmp.Or(st.MaxMemory, allowance), allowance)
	}
	return cfg
}

// measure follows the main run's protocol, so that Unvaried gives its very numbers.
func measure(ctx context.Context, subject Subject, setting Setting, in samples, cfg annet.Config, task *harness.Task) ([]result.Cell, error) {
	if subject.Folds == 0 {
		cfg.Progress = task.Progress
		_, cells, err := protocol.HoldOut(ctx, in.train, in.test, cfg)
		return cells, err
	}
	plan := protocol.Plan{K: foldsPerTrial, Folds: subject.Folds, Seed: cfg.Seed, Threads: cfg.Threads, MaxMemory: cfg.MaxMemory, Work: task.Work}
	only := protocol.Setting{Name: setting.Words, Learner: func(seed uint64, threads int) annet.Learner {
		fold := cfg
		fold.Seed, fold.Threads = seed, threads
		return fold
	}}
	cell, err := plan.Evaluate(ctx, in.train, []protocol.Setting{only}, task.Progress)
	return []result.Cell{cell}, err
}
