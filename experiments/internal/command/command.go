// Package command has the commands that run, report and verify a list of experiments.
package command

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/internal/report"
)

// All returns the commands.
func All(paper report.Paper) []*cobra.Command {
	return []*cobra.Command{reproduceCommand(paper), reportCommand(paper), sensitivityCommand(paper), verifyCommand(paper)}
}

// Only returns the reproduce command, with one experiment as its selector.
func Only(paper report.Paper, e report.Experiment) *cobra.Command {
	cmd := reproduceCommand(paper)
	cmd.Use, cmd.Example, cmd.Args = e.Name, "", cobra.NoArgs
	cmd.Long = fmt.Sprintf("The same as 'annet reproduce %s', which can also select single cells.", e.Name)
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return run(cmd, []string{e.Name}) }
	return cmd
}

var completeFolders = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)

// completeSelectors completes the jobs' ids one step at a time, as a shell does paths.
func completeSelectors(jobs func() []harness.Job) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		whole, depth := typed[:strings.LastIndex(typed, "/")+1], strings.Count(typed, "/")
		choices, directive := make(map[string]bool), cobra.ShellCompDirectiveNoFileComp
		for _, job := range jobs() {
			for _, id := range job.IDs() {
				steps := strings.Split(id, "/")
				if !harness.Matches(whole+"*", id) || !strings.HasPrefix(whole+steps[depth], typed) {
					continue
				}
				choice := whole + steps[depth]
				if len(steps) > depth+1 {
					choice, directive = choice+"/", directive|cobra.ShellCompDirectiveNoSpace
				}
				choices[choice] = true
			}
		}
		return slices.Sorted(maps.Keys(choices)), directive
	}
}
