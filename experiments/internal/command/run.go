package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
	"github.com/annet/annet/internal/shell"
)

// reproduce runs the jobs, storing each one's cells, and then reports whatever was done.
func reproduce(ctx context.Context, paper report.Paper, runner harness.Runner, jobs []harness.Job, stdout io.Writer) error {
	// Find out now, and not after the first long fit, if its result could not be kept.
	dir, stderr := runner.Out, runner.Log
	if err := dir.Claim(outputs); err != nil {
		return err
	}
	if _, err := dir.Store(nil, func([]result.Cell) error { return nil }); err != nil {
		return err
	}

	write := func(all []result.Cell) (err error) {
		defer harness.Recover(&err)
		return paper.Write(dir, all)
	}
	var passed []string
	runner.Save = func(cells []result.Cell) error {
		ids, err := dir.Store(cells, func(all []result.Cell) error {
			// The report can be made again at any time, so it must not end hours of fitting.
			if err := write(all); err != nil {
				fmt.Fprintf(stderr, "warning: the results are stored, but the report is behind: %v\n", err)
			}
			return nil
		})
		passed = append(passed, ids...)
		return err
	}
	outcome, err := run(ctx, runner, jobs)
	skipped := outcome.Skipped(stderr) // first, or its advice would push the results off the screen

	if len(outcome.Cells) > 0 {
		err = errors.Join(err, paper.Print(stdout, outcome.Cells), publish(paper, dir))
		if runner.Quick && slices.ContainsFunc(jobs, func(j harness.Job) bool { return j.Data.Name != "" }) {
			fmt.Fprintln(stdout, "\nThis quick run is partial: it cuts cross-validation short, and leaves out the wider networks.")
		}
		fmt.Fprintf(stderr, "\nThe report is %s, or %s for a browser.\n", dir.Results("README.md"), dir.Results("report.html"))
	}
	if len(outcome.Drawn) > 0 {
		fmt.Fprintf(stderr, "The data sets' own images, which the report leaves out, are in %s.\n", strings.Join(outcome.Drawn, ", "))
	}
	if len(passed) > 0 {
		fmt.Fprintln(stderr, page.Wrap("Not stored, because a larger run's results are there: "+strings.Join(passed, ", ")))
	}
	return errors.Join(err, skipped)
}

// run runs the jobs, and says what was reused and how to carry on if the run stops.
func run(ctx context.Context, runner harness.Runner, jobs []harness.Job) (harness.Outcome, error) {
	outcome, err := runner.Run(ctx, jobs)
	if outcome.Reused > 0 {
		fmt.Fprintf(runner.Log, "%d of %d jobs reused cached work, with its original times; --fresh reuses none.\n", outcome.Reused, len(jobs))
	}
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("%w with %d of %d jobs to go", shell.ErrInterrupted, outcome.Left, len(jobs))
	}
	if err != nil {
		err = fmt.Errorf("%w\nThe same command, without --fresh, carries on from the cache", err)
	}
	return outcome, err
}
