package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/annet/annet/experiments/harness"
)

const reproduceHelp = `Run the paper's experiments, cheapest first, and set the results beside the paper's.

A cell's id is a path, such as mnist/b-5000/test or uci/letter/b-2L. A selector
is a leading part of an id, with * for any one step. With none, all cells run.

Each cell is stored as soon as it is done, and replaces only its earlier self.
Finished folds and cells are also cached, so a stopped run carries on where it was.`

func reproduceCommand() *cobra.Command {
	var (
		flags runFlags
		quick bool
	)
	cmd := &cobra.Command{
		Use:     "reproduce [SELECTOR...]",
		Short:   "Run the paper's experiments",
		Long:    reproduceHelp,
		Example: "  annet reproduce --quick\n  annet reproduce mnist/b-5000 'uci/*/svm-rbf'",
	}
	cmd.Flags().BoolVar(&quick, "quick", false, "run every experiment at a smaller size")
	flags.add(cmd)

	cmd.RunE = func(cmd *cobra.Command, selectors []string) error {
		run, err := flags.settings(cmd, quick)
		if err != nil {
			return err
		}
		run.Quick = quick
		jobs, err := harness.Select(run.Jobs(), selectors)
		if err != nil && quick {
			return fmt.Errorf("%w in a quick run; --quick --list shows the ids", err)
		} else if err != nil {
			return fmt.Errorf("%w; --list shows the ids", err)
		}
		runner := flags.runner(cmd, run)
		if jobs = flags.shard.Of(jobs); len(jobs) == 0 {
			fmt.Fprintf(cmd.ErrOrStderr(), "Shard %v has nothing to do: there are fewer jobs than shards.\n", &flags.shard)
			return nil
		}
		if flags.list {
			return failed(listJobs(cmd.OutOrStdout(), runner, jobs))
		}
		return failed(reproduce(cmd.Context(), run, runner, jobs, cmd.OutOrStdout(), cmd.ErrOrStderr()))
	}
	return cmd
}

// experiment is the reproduce command with its selector given.
func experiment(name string) *cobra.Command {
	cmd := reproduceCommand()
	cmd.Use, cmd.Example, cmd.Args = name, "", cobra.NoArgs
	cmd.Long = fmt.Sprintf("The same as 'annet reproduce %s', which can also select single cells.", name)
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return run(cmd, []string{name}) }
	return cmd
}
