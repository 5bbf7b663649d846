package harness

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/annet/annet/experiments/result"
)

// A Runner runs jobs one at a time, so that the process's CPU time and memory are the job's own.
type Runner struct {
	Provenance result.Provenance
	Progress   Progress

	// Fetch makes a data set ready and returns its files' digests. It is called once a set.
	Fetch func(ctx context.Context, set string) (map[string]string, error)
	// Save stores the cells of a job as soon as it ends.
	Save func(cells []result.Cell) error
}

// An Outcome is what became of the jobs.
type Outcome struct {
	Cells    []result.Cell
	Failures []Failure
	Left     int // jobs not finished when the run stopped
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
	display := newDisplay(r.Progress, jobs)
	for _, job := range jobs {
		if ctx.Err() != nil {
			return out, ctx.Err()
		}
		display.start(job)
		cells, err := r.run(ctx, job, digests[job.Data], display.advance)
		display.finish(err)
		switch {
		case err != nil && ctx.Err() != nil:
			return out, ctx.Err()
		case err != nil:
			out.Failures = append(out.Failures, Failure{[]string{job.ID}, err})
		case len(cells) > 0:
			out.Cells = append(out.Cells, cells...)
			if err := r.Save(cells); err != nil {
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
				fmt.Fprintf(r.Progress.To, "going on without %s, which is not available\n", job.Data)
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

func (r Runner) run(ctx context.Context, job Job, digests map[string]string, progress func(float64)) (cells []result.Cell, err error) {
	debug.FreeOSMemory() // the last job's matrices must not add to this one's peak
	peak := watchMemory()
	defer func() {
		if p := recover(); p != nil {
			peak()
			cells, err = nil, fmt.Errorf("internal error: %v\n%s", p, debug.Stack())
		}
	}()
	cells, err = job.Run(ctx, progress)
	bytes := peak()
	if err != nil {
		return nil, err
	}
	provenance := r.Provenance
	provenance.Finished, provenance.Data = time.Now().UTC().Truncate(time.Second), digests
	for i := range cells {
		c := &cells[i]
		c.ID, c.Protocol, c.PeakBytes, c.Provenance = job.IDs()[i], job.Protocol, bytes, provenance
	}
	return cells, nil
}
