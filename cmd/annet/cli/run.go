package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"
	"golang.org/x/term"

	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/paper"
	"github.com/annet/annet/experiments/report"
	"github.com/annet/annet/experiments/result"
)

var errInterrupted = errors.New("interrupted")

// reproduce runs the jobs, storing each one's cells, and then reports whatever was done.
func reproduce(ctx context.Context, run paper.Run, runner harness.Runner, jobs []harness.Job, stdout, stderr io.Writer) error {
	// Find out now, and not after the first long fit, if its result could not be kept.
	if err := run.Out.Create(); err != nil {
		return err
	}
	if _, err := run.Out.Store(nil, func([]result.Cell) error { return nil }); err != nil {
		return err
	}

	var passed []string
	runner.Save = func(cells []result.Cell) error {
		ids, err := run.Out.Store(cells, func(all []result.Cell) error {
			// The report can be made again at any time, so it must not end hours of fitting.
			if err := writeReport(run.Out, all); err != nil {
				fmt.Fprintf(stderr, "warning: the results are stored, but the report is behind: %v\n", err)
			}
			return nil
		})
		passed = append(passed, ids...)
		return err
	}
	outcome, err := runner.Run(ctx, jobs)
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("%w with %d of %d jobs to go", errInterrupted, outcome.Left, len(jobs))
	}
	if err != nil {
		err = fmt.Errorf("%w\nThe same command, without --fresh, carries on from the cache", err)
	}

	if len(outcome.Cells) > 0 {
		err = errors.Join(err, report.Print(stdout, outcome.Cells), publish(run.Out))
		if run.Quick && slices.ContainsFunc(jobs, func(j harness.Job) bool { return j.Data != "" }) {
			fmt.Fprintln(stdout, "\nThis quick run is partial: it cuts the UCI protocol short,\nand has no image network wider than 1000.")
		}
		fmt.Fprintf(stderr, "\nThe report is %s, or %s for a browser.\n", run.Out.Results("README.md"), run.Out.Results("report.html"))
	}
	if len(outcome.Drawn) > 0 {
		fmt.Fprintf(stderr, "The data sets' own images, which the report leaves out, are in %s.\n", strings.Join(outcome.Drawn, ", "))
	}
	if outcome.Reused > 0 {
		fmt.Fprintf(stderr, "%d of %d jobs reused cached work, with its original times; --fresh reuses none.\n", outcome.Reused, len(jobs))
	}
	if len(passed) > 0 {
		fmt.Fprintln(stderr, wrap("Not stored, because a larger run's results are there: "+strings.Join(passed, ", ")))
	}
	return errors.Join(err, listFailures(stderr, outcome.Failures, len(jobs)))
}

func writeReport(dir result.Dir, cells []result.Cell) (err error) {
	defer harness.Recover(&err)
	return report.Write(dir, cells)
}

// listFailures says what was skipped and why.
func listFailures(w io.Writer, failures []harness.Failure, jobs int) error {
	skipped := 0
	for _, f := range failures {
		fmt.Fprintf(w, "\n%s\n%v\n", wrap("Skipped "+strings.Join(f.Jobs, ", ")+":"), f.Err)
		skipped += len(f.Jobs)
	}
	if skipped == 0 {
		return nil
	}
	fmt.Fprintln(w)
	return fmt.Errorf("incomplete: skipped %d of %d jobs", skipped, jobs)
}

func wrap(text string) string { return wordwrap.WrapString(text, 80) }

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}
