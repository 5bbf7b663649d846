package cli

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/paper"
	"github.com/annet/annet/experiments/result"
)

const reproduceHelp = `Run the paper's experiments, cheapest first, and set the results beside the paper's.

A cell's id is a path, such as mnist/b-5000/test or uci/letter/b-2L. A selector
is a leading part of an id, with * for any one step. With none, all cells run.

Each cell is stored as soon as it is done, and replaces only its earlier self.`

func reproduceCommand() *cobra.Command {
	var (
		run            paper.Run
		out, maxMemory string
		list           bool
	)
	cmd := &cobra.Command{
		Use:     "reproduce [SELECTOR...]",
		Short:   "Run the paper's experiments",
		Long:    reproduceHelp,
		Example: "  annet reproduce --quick\n  annet reproduce mnist/b-5000 'uci/*/svm-rbf'",
	}
	flags := cmd.Flags()
	flags.BoolVar(&run.Quick, "quick", false, "run every experiment at a smaller size")
	flags.StringVar(&out, "out", "", "write `DIR`/results and DIR/figures (default ., but scratch with --quick or another seed)")
	flags.Uint64Var(&run.Seed, "seed", paper.DefaultSeed, "seed `N` for folds, noise and random weights")
	flags.IntVar(&run.Threads, "threads", 0, "use `N` threads (default all cores)")
	flags.StringVar(&maxMemory, "max-memory", "", "skip fits that need over `SIZE`, such as 4GB (default what the machine has)")
	flags.BoolVar(&list, "list", false, "list the selected cells in running order, and run nothing")
	storeFlags(cmd, &run.Data)

	cmd.RunE = func(cmd *cobra.Command, selectors []string) (err error) {
		const mostThreads = 4096
		if run.Threads < 0 || run.Threads > mostThreads {
			return fmt.Errorf("--threads %d: want 1 to %d, or 0 for all cores", run.Threads, mostThreads)
		} else if run.Threads == 0 {
			run.Threads = runtime.GOMAXPROCS(0)
		}
		if flags.Changed("max-memory") {
			if run.MaxMemory, err = humanize.ParseBytes(maxMemory); err != nil || run.MaxMemory == 0 {
				return fmt.Errorf("--max-memory %q: want a size above zero, such as 500MB or 4GiB", maxMemory)
			}
		}
		if flags.Changed("out") && out == "" {
			return errors.New("--out is empty: name a folder")
		}
		run.Out, run.Data.Progress = outputDir(out, run), cmd.ErrOrStderr()

		jobs, err := harness.Select(run.Jobs(), selectors)
		if err != nil && run.Quick {
			return fmt.Errorf("%w in a quick run; --quick --list shows the ids", err)
		} else if err != nil {
			return fmt.Errorf("%w; --list shows the ids", err)
		}
		if list {
			return failed(listJobs(cmd.OutOrStdout(), jobs))
		}
		return failed(reproduce(cmd.Context(), run, jobs, cmd.OutOrStdout(), cmd.ErrOrStderr()))
	}
	return cmd
}

// outputDir keeps runs that differ from the committed one away from its files.
func outputDir(out string, run paper.Run) result.Dir {
	switch {
	case out != "":
		return result.Dir(out)
	case run.Quick || run.Seed != paper.DefaultSeed:
		return "scratch"
	}
	return "."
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

func listJobs(w io.Writer, jobs []harness.Job) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, job := range jobs {
		for _, id := range job.IDs() {
			fmt.Fprintf(table, "%s\t%s\n", id, job.Protocol)
		}
	}
	return table.Flush()
}
