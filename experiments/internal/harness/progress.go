package harness

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/progress"
)

const stamp = "2006-01-02 15:04:05 MST"

// A display shows one job at a time, and the time left for all of them.
type display struct {
	log          io.Writer
	jobs         int
	total, spent float64 // cost of all jobs, and of the finished ones
	began        time.Time

	number  int
	job     Job
	started time.Time
	bar     *progress.Bar

	mu       sync.Mutex
	done     float64
	advanced time.Time // when done was last reported
}

func newDisplay(w io.Writer, jobs []Job) *display {
	d := &display{log: w, jobs: len(jobs), began: time.Now()}
	for _, job := range jobs {
		d.total += job.Cost
	}
	return d
}

func (d *display) name() string { return fmt.Sprintf("[%d/%d] %s", d.number, d.jobs, d.job.ID) }

func (d *display) start(job Job) {
	d.number++
	d.job, d.started, d.done = job, time.Now(), 0
	d.bar = progress.Start(d.log, func(float64) string { return d.name() + " " + d.times(time.Now()) })
}

func (d *display) advance(done float64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if done > d.done {
		d.done, d.advanced = min(done, 1), time.Now()
		d.bar.Set(done)
	}
}

// times gives the time left: this job's from its own pace, and the later ones'
// from how well the guessed costs have held so far.
func (d *display) times(now time.Time) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	const prior = 20 // seconds for which the guesses are trusted, so that the first small jobs do not set the pace
	before, gone := d.started.Sub(d.began).Seconds(), now.Sub(d.started).Seconds()
	whole := d.job.Cost * (before + prior) / (d.spent + prior)
	if d.done > 0 {
		whole = d.advanced.Sub(d.started).Seconds() / d.done
	}
	left := whole - gone
	if left <= 0 { // overdue, so there is nothing to go by
		return Clock(gone) + " so far"
	}
	if d.number == d.jobs {
		return Clock(left) + " left"
	}
	pace := (before + gone + prior) / (d.spent + d.job.Cost*gone/(gone+left) + prior)
	return fmt.Sprintf("%s left, ~%s in all", Clock(left), Clock(left+pace*(d.total-d.spent-d.job.Cost)))
}

func (d *display) finish(reused *result.Reuse, err error) {
	d.bar.Stop()
	d.spent += d.job.Cost
	took := time.Since(d.started).Round(10 * time.Millisecond)
	switch {
	case errors.Is(err, context.Canceled):
		fmt.Fprintf(d.log, "%s stopped after %v\n", d.name(), took)
	case err != nil:
		fmt.Fprintf(d.log, "%s failed after %v\n", d.name(), took)
	case reused == nil:
		fmt.Fprintf(d.log, "%s done in %v\n", d.name(), took)
	case reused.Whole:
		fmt.Fprintf(d.log, "%s reused from %s\n", d.name(), reused.Computed.Format(stamp))
	default:
		fmt.Fprintf(d.log, "%s done in %v, partly reused from %s\n", d.name(), took, reused.Computed.Format(stamp))
	}
}

// Clock writes a time to the nearest second.
func Clock(seconds float64) string {
	return (time.Duration(min(seconds, 1e9)+0.5) * time.Second).String()
}
