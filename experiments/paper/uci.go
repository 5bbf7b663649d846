package paper

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
)

// UCISets are the columns of Table 1.
var UCISets = [...]string{"nursery", "letter", "optdigits", "pendigits"}

// The paper's protocol, and what a quick run keeps of it.
const (
	trials, folds = 10, 10

	quickRows, quickInner = 2000, 2
)

// uci is §5.1: every method of Table 1 on the same folds of each set.
func (r Run) uci() []harness.Job {
	jobs := []harness.Job{r.pictures("uci/optdigits", "optdigits", "5", "Optdigits")}
	for i, set := range UCISets {
		for _, m := range method.All() {
			jobs = append(jobs, r.uciJob(set, m, uciLoads[m.ID][i]))
		}
	}
	return jobs
}

// UCIPlan returns the paper's protocol for Table 1.
func (r Run) UCIPlan() protocol.Plan {
	return protocol.Plan{K: folds, Folds: trials * folds, Inner: folds, Seed: r.Seed, Threads: r.Threads, MaxMemory: r.MaxMemory}
}

func (r Run) uciJob(name string, m method.Method, l load) harness.Job {
	plan, l := r.UCIPlan(), r.onUCI(l)
	scope, words := result.Full, fmt.Sprintf("%d trials of %d folds", trials, folds)
	switch {
	case r.Quick:
		plan.Folds, plan.Inner = folds, quickInner
		if m.Quick != nil {
			m.Grid = m.Quick
		}
		scope, words = result.Quick, fmt.Sprintf("partial, one trial of %d folds on %d rows, with short grids", folds, quickRows)
	case m.Slow && (m.Kind == method.Tuned || name != UCISets[0]):
		plan.Folds = folds
		scope, words = result.Reduced, fmt.Sprintf("reduced to one trial of %d folds", folds)
	}
	run := func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		set, err := r.Data.UCI(ctx, name)
		if err != nil {
			return nil, err
		}
		if r.Quick {
			set = subset(set, quickRows, r.Seed)
		}
		plan.Work = task.Work
		cell, err := plan.Evaluate(ctx, set, m.Grid, task.Progress)
		cell.Scope = scope
		return []result.Cell{cell}, err
	}
	return harness.Job{ID: "uci/" + name + "/" + m.ID, Data: name, Protocol: words, Cost: l.seconds, Memory: l.bytes(), Run: run}
}

// subset returns so many rows at random. The first rows would not do: Nursery is sorted.
func subset(set *data.Set, rows int, seed uint64) *data.Set {
	chosen := rand.New(rand.NewPCG(seed, 0)).Perm(len(set.Labels))[:rows]
	slices.Sort(chosen)
	return set.Rows(chosen)
}
