package command

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/internal/shell"
)

const reproduceHelp = `Run the paper's experiments, cheapest first, and set the results beside the paper's.

A cell's id is a path, such as mnist/b-5000/test or uci/letter/b-2L. A selector
is a leading part of an id, with * for any one step. With none, all cells run.
A name that ends in -inferred is a reading chosen by looking at the paper's tables.

A selector may also name a depth or a width that the paper does not have, such as
uci/pendigits/b-4L or mnist/b-3000. That gets no verdict, and goes to scratch/.

Each cell is stored as soon as it is done, and replaces only its earlier self.
Finished folds and cells are also cached, so a stopped run carries on where it was.`

func reproduceCommand(paper report.Paper) *cobra.Command {
	var (
		flags runFlags
		quick bool
	)
	cmd := &cobra.Command{
		Use:               "reproduce [SELECTOR...]",
		Short:             "Run the paper's experiments",
		Long:              reproduceHelp,
		Example:           "  annet reproduce --quick\n  annet reproduce mnist/b-5000 'uci/*/svm-rbf' '*/a-1000-inferred'",
		ValidArgsFunction: completeSelectors(func() []harness.Job { return jobsOf(paper, harness.Settings{Quick: quick}, nil) }),
	}
	cmd.Flags().BoolVar(&quick, "quick", false, "run every experiment at a smaller size")
	flags.add(cmd)

	cmd.RunE = func(cmd *cobra.Command, selectors []string) error {
		beyond := unlisted(paper, selectors)
		s, err := flags.settings(cmd, quick || len(beyond) > 0)
		if err != nil {
			return err
		}
		s.Quick = quick
		jobs, err := harness.Select(jobsOf(paper, s, beyond), selectors)
		if err != nil && quick {
			return fmt.Errorf("%w in a quick run; --quick --list shows the ids", err)
		} else if err != nil {
			return fmt.Errorf("%w; --list shows the ids", err)
		}
		if _, err := os.Stat(filepath.Join(string(s.Out), "run_all.sh")); err == nil && len(beyond) > 0 {
			return fmt.Errorf("%s is not in the paper, and --out %s holds the committed results: name another folder", beyond[0], s.Out)
		}
		runner := flags.runner(cmd, s)
		if jobs = flags.shard.Of(jobs); len(jobs) == 0 {
			fmt.Fprintf(cmd.ErrOrStderr(), "Shard %v has nothing to do: there are fewer jobs than shards.\n", &flags.shard)
			return nil
		}
		if flags.list {
			return shell.Failed(listJobs(cmd.OutOrStdout(), runner, jobs))
		}
		return shell.Failed(reproduce(cmd.Context(), paper, runner, jobs, cmd.OutOrStdout()))
	}
	return cmd
}

// unlisted returns the selectors that match no job of a full run.
func unlisted(paper report.Paper, selectors []string) []string {
	listed := jobsOf(paper, harness.Settings{}, nil)
	return slices.DeleteFunc(slices.Clone(selectors), func(selector string) bool {
		return slices.ContainsFunc(listed, func(j harness.Job) bool { return j.Matches(selector) })
	})
}

// jobsOf returns the experiments' jobs, and those that the unlisted selectors ask for.
func jobsOf(paper report.Paper, s harness.Settings, unlisted []string) []harness.Job {
	var jobs []harness.Job
	for _, e := range paper.Experiments {
		jobs = append(jobs, e.Jobs(s)...)
		for _, selector := range unlisted {
			for step := range strings.SplitSeq(selector, "/") {
				for _, job := range e.Vary(s, step) {
					if job.Matches(selector) && !slices.ContainsFunc(jobs, func(j harness.Job) bool { return j.ID == job.ID }) {
						jobs = append(jobs, job)
					}
				}
			}
		}
	}
	return jobs
}
