package harness

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// Progress says where and how to show progress.
type Progress struct {
	To       io.Writer
	Terminal bool // draw a bar; otherwise write plain lines
}

const (
	barSteps    = 1000
	logInterval = 30 * time.Second
)

// A display shows one job at a time, and the time left for all of them.
type display struct {
	Progress
	jobs         int
	total, spent float64 // cost of all jobs, and of the finished ones
	began        time.Time

	mu              sync.Mutex
	number          int
	job             Job
	started, logged time.Time
	bar             *progressbar.ProgressBar
}

func newDisplay(p Progress, jobs []Job) *display {
	d := &display{Progress: p, jobs: len(jobs), began: time.Now()}
	for _, job := range jobs {
		d.total += job.Cost
	}
	return d
}

func (d *display) name() string { return fmt.Sprintf("[%d/%d] %s", d.number, d.jobs, d.job.ID) }

func (d *display) start(job Job) {
	d.number++
	d.job, d.started, d.logged = job, time.Now(), time.Now()
	if d.Terminal {
		d.bar = progressbar.NewOptions(barSteps,
			progressbar.OptionSetWriter(d.To),
			progressbar.OptionSetDescription(d.name()),
			progressbar.OptionSetWidth(10),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd(),
			progressbar.OptionThrottle(200*time.Millisecond),
			progressbar.OptionSetRenderBlankState(true))
	}
}

func (d *display) advance(done float64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !(done > 0) {
		return
	}
	done = min(done, 1)
	status := d.name() + ", " + d.left(done)
	if d.Terminal {
		d.bar.Describe(status)
		_ = d.bar.Set(int(done * (barSteps - 1))) // a bar that cannot be drawn harms nothing
	} else if time.Since(d.logged) >= logInterval {
		d.logged = time.Now()
		fmt.Fprintf(d.To, "%s (%.0f%% done)\n", status, 100*done)
	}
}

// left extrapolates this job from its own pace, and the later ones from how
// the guessed costs have held so far.
func (d *display) left(done float64) string {
	job := time.Since(d.started).Seconds() * (1 - done) / done
	text := seconds(job).String() + " left"
	if d.number < d.jobs {
		const prior = 20 // seconds for which the guesses are trusted, so that the first small jobs do not set the pace
		pace := (time.Since(d.began).Seconds() + prior) / (d.spent + done*d.job.Cost + prior)
		text += fmt.Sprintf(", about %v in all", seconds(job+pace*(d.total-d.spent-d.job.Cost)))
	}
	return text
}

func (d *display) finish(err error) {
	if d.Terminal {
		_ = d.bar.Clear()
	}
	d.spent += d.job.Cost
	status := "done in"
	if errors.Is(err, context.Canceled) {
		status = "stopped after"
	} else if err != nil {
		status = "failed after"
	}
	fmt.Fprintf(d.To, "%s %s %v\n", d.name(), status, time.Since(d.started).Round(10*time.Millisecond))
}

func seconds(s float64) time.Duration { return time.Duration(min(s, 1e9)+0.5) * time.Second }
