package harness

import (
	"context"
	"fmt"
	"io"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/annet/annet/experiments/internal/cache"
	"github.com/annet/annet/experiments/result"
)

// A Runner runs jobs one at a time, so that the process's CPU time and memory are the job's own.
type Runner struct {
	Settings
	Log   io.Writer
	Cache *cache.Cache                    // if set, keeps finished jobs and pieces of jobs, and gives them back
	Save  func(cells []result.Cell) error // if set, stores the cells of a job as soon as it ends
}

// Run runs the jobs in order. A job that fails does not stop the rest. Only
// cancellation or a failure to save does, and is the error returned.
func (r Runner) Run(ctx context.Context, jobs []Job) (Outcome, error) {
	out := Outcome{Jobs: len(jobs)}
	jobs = r.fetch(ctx, jobs, &out)
	out.Left = len(jobs)
	r.Cache.Prune(time.Now())
	for i, job := range jobs {
		if r.State(job) == Done {
			jobs[i].Cost = 0 // or it would pass for a very fast machine
		}
	}
	display := newDisplay(r.Log, jobs)
	for _, job := range jobs {
		if ctx.Err() != nil {
			return out, ctx.Err()
		}
		display.start(job)
		made, reused, err := r.obtain(ctx, job, display.advance)
		display.finish(reused, err)
		if reused != nil {
			out.Reused++
		}
		switch {
		case err != nil && ctx.Err() != nil:
			return out, ctx.Err()
		case err != nil:
			out.Failures = append(out.Failures, Failure{[]string{job.ID}, err})
		case len(made.Cells) == 0:
			for _, name := range slices.Sorted(maps.Keys(made.Figures)) {
				out.Drawn = append(out.Drawn, r.Out.Figures(name))
			}
		default:
			out.Cells = append(out.Cells, made.Cells...)
			if r.Save == nil {
				break
			}
			if err := r.Save(made.Cells); err != nil {
				return out, fmt.Errorf("saving %s: %w", job.ID, err)
			}
		}
		out.Left--
	}
	return out, nil
}

// fetch gets all the data before any work, so that a missing set is known at
// once and not hours in. It returns the jobs that can run.
func (r Runner) fetch(ctx context.Context, jobs []Job, out *Outcome) (ready []Job) {
	tried := map[string]bool{"": true}
	failure := make(map[string]int) // index in out.Failures, by set
	for _, job := range jobs {
		set := job.Data.Name
		if !tried[set] {
			tried[set] = true
			if _, err := job.Data.Fetch(ctx, r.Data); err != nil && ctx.Err() == nil {
				fmt.Fprintf(r.Log, "going on without %s, which is not available\n", set)
				failure[set] = len(out.Failures)
				out.Failures = append(out.Failures, Failure{Err: err})
			}
		}
		if i, failed := failure[set]; failed {
			out.Failures[i].Jobs = append(out.Failures[i].Jobs, job.ID)
		} else {
			ready = append(ready, job)
		}
	}
	return ready
}

// obtain takes a job's row from the cache, or else computes it and stores it there.
func (r Runner) obtain(ctx context.Context, job Job, progress func(float64)) (row, *result.Reuse, error) {
	key := r.key(job)
	if old := new(row); r.Cache.Get(key, old) {
		return r.restore(*old)
	}
	task := NewTask(r.Out)
	task.Progress, task.Work = progress, &Work{pieces: r.Cache.Sub(key)}
	cells, peak, err := measure(ctx, job, task)
	if err != nil {
		return row{}, nil, err
	}
	provenance := here()
	provenance.Finished, provenance.Threads, provenance.Seed, provenance.Data = now(), r.Threads, r.Seed, job.digests()
	for i := range cells {
		c := &cells[i]
		c.ID, c.Protocol, c.PeakBytes, c.Reused, c.Provenance = job.IDs()[i], job.Protocol, peak, task.Work.reused, provenance
	}
	finished := row{provenance.Finished, cells, task.figures}
	if task.Work.reused != nil {
		finished.Computed = task.Work.reused.Computed
	}
	if ctx.Err() == nil { // or the job may have taken the interruption for a finding
		r.keep(key, finished)
	}
	return finished, task.Work.reused, nil
}

var here = sync.OnceValue(result.Here)

// measure runs a job, and finds its peak memory.
func measure(ctx context.Context, job Job, task *Task) (cells []result.Cell, peak uint64, err error) {
	debug.FreeOSMemory() // the last job's matrices must not add to this one's peak
	stop := watchMemory()
	defer func() { peak = stop() }()
	defer Recover(&err)
	cells, err = job.Run(ctx, task)
	return cells, 0, err
}

// Recover turns a panic into an error, so that a bug in one job does not end the run. Defer it.
func Recover(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("internal error: %v\n%s", p, debug.Stack())
	}
}
