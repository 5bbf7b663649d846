package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/experiments/sensitivity"
	"github.com/annet/annet/internal/shell"
)

const sensitivityHelp = `Try other readings of the paper than the main run's, on a few of its folds.

A trial's id is GROUP/CELL/VALUE, such as cut-off/uci/letter/b-3L/100. These groups
vary one open choice: scaling, distribution, gain, divisor, condensing, cut-off,
sub-sampling and radius. These try a list of readings of one method: class-factor,
search, three-layers, svm-poly, b-open and b-folds. spectrum plots singular values.
A selector is a leading part of a trial's id or of a cell's, with * for any one
step. With none, all trials run.

The findings go to results/sensitivity.md, apart from the main tables.`

func sensitivityCommand(paper report.Paper) *cobra.Command {
	var (
		flags runFlags
		study sensitivity.Study
	)
	cmd := &cobra.Command{
		Use:     "sensitivity [SELECTOR...]",
		Short:   "Try other readings of the paper than the main run's",
		Long:    sensitivityHelp,
		Example: "  annet sensitivity radius\n  annet sensitivity uci/letter/b-3L 'cut-off/uci/*/a-2L'",
	}
	flags.add(cmd)
	cmd.ValidArgsFunction = completeSelectors(func() []harness.Job { all, _ := study.Jobs(); return all })
	cmd.Flags().DurationVar(&study.TimeLimit, "time-limit", 0, "skip a trial that takes more than `TIME` (default no limit)")

	cmd.RunE = func(cmd *cobra.Command, selectors []string) (err error) {
		if study.Settings, err = flags.settings(cmd, false); err != nil {
			return err
		}
		if study.TimeLimit < 0 {
			return fmt.Errorf("--time-limit %v: want a time above zero, such as 90s or 5m", study.TimeLimit)
		}
		jobs, err := study.Jobs(selectors...)
		if err != nil {
			return fmt.Errorf("%w; --list shows the ids", err)
		}
		runner, jobs := flags.runner(cmd, study.Settings), flags.shard.Of(jobs)
		if flags.list {
			return shell.Failed(listJobs(cmd.OutOrStdout(), runner, jobs))
		}
		return shell.Failed(runTrials(cmd.Context(), paper, runner, jobs, cmd.OutOrStdout(), cmd.ErrOrStderr()))
	}
	return cmd
}

// runTrials runs the jobs, and then reports whatever was done.
func runTrials(ctx context.Context, paper report.Paper, runner harness.Runner, jobs []harness.Job, stdout, stderr io.Writer) error {
	// Trials are many and short, and each is safe in the cache, so the file is rewritten only now and then.
	const storeInterval = 10 * time.Second
	var (
		dir     = runner.Out
		pending []result.Cell
		stored  time.Time
	)
	store := func() error {
		_, err := sensitivity.File(dir).Store(pending, func([]result.Cell) error { return nil })
		pending, stored = nil, time.Now()
		return err
	}
	runner.Save = func(cells []result.Cell) error {
		if pending = append(pending, cells...); time.Since(stored) < storeInterval {
			return nil
		}
		return store()
	}
	if err := dir.Claim(outputs); err != nil {
		return err
	}
	_, err := dir.Load() // a damaged file should be known before the work, not after
	if err = errors.Join(err, store()); err != nil {
		return err
	}

	outcome, err := run(ctx, runner, jobs)
	err = errors.Join(err, store(), publish(paper, dir), sensitivity.Print(stdout, outcome.Cells, paper.Published))
	if len(outcome.Cells) > 0 {
		fmt.Fprintf(stderr, "\nThe findings are in %s.\n", sensitivity.PagePath(dir))
	}
	return errors.Join(err, outcome.Skipped(stderr))
}

// redrawSensitivity makes the page and its plots from the stored trials, if there are any.
func redrawSensitivity(paper report.Paper, dir result.Dir) error {
	trials, err := sensitivity.File(dir).Load()
	if err != nil || len(trials) == 0 {
		return err
	}
	return sensitivity.Write(dir, trials, paper.Published)
}
