// Package uci is §5.1: every method of Table 1 on the same folds of each set.
package uci

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/internal/images"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/internal/variant"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
)

// Experiment gives Table 1 and Figure 5.
var Experiment = New(data.Tables(), method.All())

const name = "uci"

var samples = images.Samples{Data: images.Entry("optdigits"), Figure: 5, Prefix: name + "/"}

// A table has a column for each set and a row for each method.
type table struct {
	sets    []data.Entry
	methods []method.Method
}

// New returns the experiment on any sets and methods. The paper need have no figure for them.
func New(sets []data.Entry, methods []method.Method) report.Experiment {
	t := table{sets, methods}
	return report.Experiment{
		Name: name, Title: "UCI sets",
		Jobs:  func(s harness.Settings) []harness.Job { return append(t.jobs(s, methods...), samples.Job(s)) },
		Vary:  t.vary,
		Terms: t.terms(), Published: t.figures(), Claims: []report.Claim{t.comparable()},
		Section: t.section,
		Details: []report.Detail{
			{File: "table1.md", Title: "Table 1: the UCI sets, in detail", Excerpt: true, More: t.detail},
			{File: "comparison.md", Title: "ANnet against the comparison methods", More: t.comparison},
		},
	}
}

func id(set data.Entry, method string) string { return name + "/" + set.Name + "/" + method }

func (t table) jobs(s harness.Settings, methods ...method.Method) []harness.Job {
	var jobs []harness.Job
	for _, set := range t.sets {
		for _, m := range methods {
			jobs = append(jobs, job(s, set, m))
		}
	}
	return jobs
}

// vary knows b-4L, whose width is settled as in the paper, and b-300 or b-300-4L, whose width is given.
func (t table) vary(s harness.Settings, network string) []harness.Job {
	if m, ok := method.Lookup(network); ok {
		return t.jobs(s, m)
	}
	n, ok := variant.Parse(network)
	if !ok || n.Width == 0 {
		return nil
	}
	return t.jobs(s, method.Method{ID: network, Grid: method.Grid("h=%d", func(_ int, seed uint64, threads int) annet.Learner {
		return n.Config(harness.Settings{Seed: seed, Threads: threads})
	}, n.Width)})
}

// What a quick run keeps of the protocol.
const quickRows, quickInner = 2000, 2

func job(s harness.Settings, set data.Entry, m method.Method) harness.Job {
	plan, scope := protocol.Table1(), result.Full
	plan.Seed, plan.Threads, plan.MaxMemory = s.Seed, s.Threads, s.MaxMemory
	job := harness.Job{ID: id(set, m.ID), Data: set, Protocol: fmt.Sprintf("%d trials of %d folds", plan.Folds/plan.K, plan.K)}
	job.Cost, job.Memory = harness.Foretell(protocol.Committed(), job.ID, id(set, m.InferredOf))
	switch _, printed := published(set, m); {
	case s.Quick:
		plan.Folds, plan.Inner, scope = plan.K, quickInner, result.Quick
		job.Protocol = fmt.Sprintf("partial, one trial of %d folds on %d rows, with short grids", plan.K, quickRows)
		job.Cost, job.Memory = min(job.Cost/20, 2), min(job.Memory, 150e6)
		if m.Quick != nil {
			m.Grid = m.Quick
		}
	case m.Slow && !printed:
		plan.Folds, scope = plan.K, result.Reduced
		job.Protocol = fmt.Sprintf("reduced to one trial of %d folds", plan.K)
	}
	// More threads fit more folds at once, up to a cap.
	job.Memory = min(job.Memory*uint64(max(2, s.Threads))/2, job.Memory+1.5e9)

	job.Run = func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		rows, err := set.Load(ctx, s.Data)
		if err != nil {
			return nil, err
		}
		if s.Quick {
			rows = subset(rows, quickRows, s.Seed)
		}
		plan.Work = task.Work
		cell, err := plan.Evaluate(ctx, rows, m.Grid, task.Progress)
		cell.Scope = scope
		return []result.Cell{cell}, err
	}
	return job
}

// subset returns at most so many rows, at random. The first rows would not do: Nursery is sorted.
func subset(set *data.Set, rows int, seed uint64) *data.Set {
	chosen := rand.New(rand.NewPCG(seed, 0)).Perm(len(set.Labels))[:min(rows, len(set.Labels))]
	slices.Sort(chosen)
	return set.Rows(chosen)
}
