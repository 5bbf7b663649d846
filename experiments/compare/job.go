package compare

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/result"
)

// Run runs the methods in turn. One that fails, or is too large or too slow, does not stop the rest.
func (c *Comparison) Run(ctx context.Context, methods []method.Method, progress io.Writer) (harness.Outcome, error) {
	oneTrial := fmt.Sprintf("one trial of %d folds", c.Plan.K)
	words := oneTrial
	if trials := c.Plan.Folds / c.Plan.K; trials > 1 {
		words = fmt.Sprintf("%d trials of %d folds", trials, c.Plan.K)
	}
	jobs := make([]harness.Job, len(methods))
	for i, m := range methods {
		jobs[i] = harness.Job{ID: Prefix + m.ID, Protocol: words, Cost: 1, Run: func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
			cell, err := c.evaluate(ctx, m, task.Progress)
			return []result.Cell{cell}, err
		}}
	}
	runner := harness.Runner{Log: progress}
	outcome, err := runner.Run(ctx, jobs)
	for i, cell := range outcome.Cells {
		if cell.Scope == result.Reduced {
			outcome.Cells[i].Protocol = fmt.Sprintf("reduced to %s, as more would take over %v", oneTrial, c.TimeLimit)
		}
	}
	return outcome, err
}

// evaluate runs every trial or, if that is too slow, the first alone. The tuned network always finishes that one.
func (c *Comparison) evaluate(ctx context.Context, m method.Method, progress func(float64)) (result.Cell, error) {
	plan, set := c.task(m)
	for scope := result.Full; ; scope, plan.Folds = result.Reduced, plan.K {
		most, last := c.TimeLimit, plan.Folds == plan.K
		if last && m.Kind == method.Tuned {
			most = 0
		}
		limited, watched, stop := limit(ctx, most, progress)
		cell, err := plan.Evaluate(limited, set, m.Grid, watched)
		stop()
		switch cause := context.Cause(limited); {
		case err == nil:
			cell.Scope = scope
			return c.illustrated(ctx, m, cell), nil
		case !errors.Is(cause, ErrTooSlow):
			return cell, err
		case last:
			return cell, cause
		}
	}
}

func (c *Comparison) illustrated(ctx context.Context, m method.Method, cell result.Cell) result.Cell {
	if !c.planar() {
		return cell
	}
	if err := c.drawSurface(ctx, m, cell); err != nil {
		cell.Notes = append(cell.Notes, "no decision surface: "+err.Error())
	}
	return cell
}

// ErrTooSlow says that a method was given up for the time limit.
var ErrTooSlow = errors.New("too slow for --time-limit")

// limit ends the context after so long, or sooner once the progress shows that twice as long would not do.
func limit(ctx context.Context, most time.Duration, progress func(float64)) (_ context.Context, watched func(float64), stop func()) {
	if most <= 0 {
		return ctx, progress, func() {}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	start := time.Now()
	timer := time.AfterFunc(most, func() { cancel(fmt.Errorf("%w %v", ErrTooSlow, most)) })
	watched = func(done float64) {
		progress(done)
		if gone := time.Since(start); gone > most/10 && gone.Seconds() > 2*done*most.Seconds() {
			cancel(fmt.Errorf("%w %v: %.1f%% done after %v", ErrTooSlow, most, 100*done, gone.Round(time.Second)))
		}
	}
	return ctx, watched, func() { timer.Stop(); cancel(nil) }
}
