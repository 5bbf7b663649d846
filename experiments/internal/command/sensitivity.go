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
	"github.com/annet/annet/experiments/sensitivity/findings"
	"github.com/annet/annet/internal/shell"
)

const sensitivityHelp = `Vary each choice that the paper leaves open, alone, on the affordable cells,
and say whether the paper's figures lie in the range that they span.

A trial's id is CHOICE/CELL/VALUE, such as cut-off/uci/letter/b-3L/100. The choices
are scaling, distribution, gain, divisor, condensing, cut-off, sub-sampling and
radius; spectrum plots singular values, and search tries a grid of readings of
ANnet(a). A selector is a leading part of a trial's id or of a cell's, with * for
any one step. With none, all trials run.

The findings go to results/sensitivity.md, apart from the main tables.`

func sensitivityCommand(paper report.Paper) *cobra.Command {
	var (
		flags runFlags
		study sensitivity.Study
	)
	cmd := &cobra.Command{
		Use:     "sensitivity [SELECTOR...]",
		Short:   "Vary the choices that the paper leaves open",
		Long:    sensitivityHelp,
		Example: "  annet sensitivity radius\n  annet sensitivity uci/letter/b-3L 'cut-off/uci/*/a-2L'",
	}
	flags.add(cmd)
	cmd.ValidArgsFunction = completeSelectors(func() []harness.Job { return study.Jobs(sensitivity.Plan()) })
	cmd.Flags().DurationVar(&study.TimeLimit, "time-limit", 2*time.Minute, "give up a trial after `TIME`, and record that")

	cmd.RunE = func(cmd *cobra.Command, selectors []string) (err error) {
		if study.Settings, err = flags.settings(cmd, false); err != nil {
			return err
		}
		if study.TimeLimit <= 0 {
			return fmt.Errorf("--time-limit %v: want a time above zero, such as 90s or 5m", study.TimeLimit)
		}
		plan, err := sensitivity.Select(sensitivity.Plan(), selectors)
		if err != nil {
			return fmt.Errorf("%w; --list shows the ids", err)
		}
		runner, jobs := flags.runner(cmd, study.Settings), flags.shard.Of(study.Jobs(plan))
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
		_, err := findings.File(dir).Store(pending, func([]result.Cell) error { return nil })
		pending, stored = nil, time.Now()
		return err
	}
	runner.Save = func(cells []result.Cell) error {
		if pending = append(pending, cells...); time.Since(stored) < storeInterval {
			return nil
		}
		return store()
	}
	if err := dir.Create(); err != nil {
		return err
	}
	main, err := dir.Load() // a damaged file should be known before the work, not after
	if err = errors.Join(err, store()); err != nil {
		return err
	}

	outcome, err := run(ctx, runner, jobs)
	err = errors.Join(err, store(), publish(paper, dir), findings.Print(stdout, outcome.Cells, main))
	if len(outcome.Cells) > 0 {
		fmt.Fprintf(stderr, "\nThe findings are in %s.\n", findings.PagePath(dir))
	}
	for _, path := range outcome.Drawn {
		fmt.Fprintf(stderr, "Singular values are plotted in %s.\n", path)
	}
	return errors.Join(err, outcome.Skipped(stderr))
}

// redrawSensitivity makes the page and its plots from the stored trials, if there are any.
func redrawSensitivity(_ report.Paper, dir result.Dir) error {
	trials, err := findings.File(dir).Load()
	if err != nil || len(trials) == 0 {
		return err
	}
	main, err := dir.Load()
	if err != nil {
		return err
	}
	return findings.Write(dir, trials, main)
}
