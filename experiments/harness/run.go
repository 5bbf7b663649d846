package harness

import (
	"context"
	"fmt"
	"io"
	"maps"
	"runtime/debug"
	"slices"
	"time"

	"github.com/annet/annet/experiments/cache"
	"github.com/annet/annet/experiments/result"
)

// A Runner runs jobs one at a time, so that the process's CPU time and memory are the job's own.
type Runner struct {
	Provenance result.Provenance
	Progress   io.Writer

	// Fetch makes a data set ready and returns its files' digests. It is called once a set.
	Fetch func(ctx context.Context, set string) (map[string]string, error)
	// Save stores the cells of a job as soon as it ends.
	Save func(cells []result.Cell) error

	// Cache, if set, keeps finished jobs and pieces of jobs, and gives them back.
	Cache     *cache.Cache
	Out       result.Dir // where the jobs draw
	Settings  string     // whatever changes the jobs without changing their ids, protocols, data or seed
	MaxMemory uint64     // the jobs' limit; 0: what the machine has
}

// An Outcome is what became of the jobs.
type Outcome struct {
	Cells    []result.Cell
	Failures []Failure
	Drawn    []string // the paths of the figures of jobs that only draw
	Reused   int      // jobs taken from the cache, whole or in part
	Left     int      // jobs not finished when the run stopped
}

// A Failure is an error, and the jobs that it kept from finishing.
type Failure struct {
	Jobs []string
	Err  error
}

// Run runs the jobs in order. A job that fails does not stop the rest. Only
// cancellation or a failure to save does, and is the error returned.
func (r Runner) Run(ctx context.Context, jobs []Job) (Outcome, error) {
	var out Outcome
	jobs, digests := r.fetch(ctx, jobs, &out)
	out.Left = len(jobs)
	r.Cache.Prune(time.Now())
	for i, job := range jobs {
		if r.State(job, digests[job.Data]) == Done {
			jobs[i].Cost = 0 // or it would pass for a very fast machine
		}
	}
	display := newDisplay(r.Progress, jobs)
	for _, job := range jobs {
		if ctx.Err() != nil {
			return out, ctx.Err()
		}
		display.start(job)
		made, reused, err := r.obtain(ctx, job, digests[job.Data], display.advance)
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
func (r Runner) fetch(ctx context.Context, jobs []Job, out *Outcome) (ready []Job, digests map[string]map[string]string) {
	digests = make(map[string]map[string]string)
	failure := make(map[string]int) // index in out.Failures, by set
	for _, job := range jobs {
		if _, tried := digests[job.Data]; !tried && job.Data != "" {
			var err error
			if digests[job.Data], err = r.Fetch(ctx, job.Data); err != nil && ctx.Err() == nil {
				fmt.Fprintf(r.Progress, "going on without %s, which is not available\n", job.Data)
				failure[job.Data] = len(out.Failures)
				out.Failures = append(out.Failures, Failure{Err: err})
			}
		}
		if i, failed := failure[job.Data]; failed {
			out.Failures[i].Jobs = append(out.Failures[i].Jobs, job.ID)
		} else {
			ready = append(ready, job)
		}
	}
	return ready, digests
}

// obtain takes a job's row from the cache, or else computes it and stores it there.
func (r Runner) obtain(ctx context.Context, job Job, digests map[string]string, progress func(float64)) (row, *result.Reuse, error) {
	key := r.key(job, digests)
	if old := new(row); r.Cache.Get(key, old) {
		return r.restore(*old)
	}
	task := NewTask(r.Out)
	task.Progress, task.Work = progress, &Work{pieces: r.Cache.Sub(key)}
	cells, peak, err := measure(ctx, job, task)
	if err != nil {
		return row{}, nil, err
	}
	provenance := r.Provenance
	provenance.Finished, provenance.Data = now(), digests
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
