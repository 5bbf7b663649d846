package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/paper"
	"github.com/annet/annet/experiments/sensitivity"
)

// addCompletions teaches the shell the values of the flags and arguments of root's commands.
func addCompletions(root *cobra.Command) {
	words := func(choices ...string) cobra.CompletionFunc {
		return cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	}
	folders := cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	flags := map[string]cobra.CompletionFunc{
		"task": words("classification", "regression"), "methods": listOf(methodIDs),
		"format": words("csv", "libsvm"), "header": words("yes", "no"),
		"delimiter": words(",", ";", "|", "tab", "space"), "decimal": words(".", ","),
		"out": folders, "data": folders, "cache": folders, "against": folders,
	}
	for _, name := range strings.Fields("label ignore categorical missing skip layers hidden folds trials seed threads max-memory shard time-limit") {
		flags[name] = cobra.NoFileCompletions
	}
	var sets []string
	for _, entry := range data.Catalogue() {
		sets = append(sets, entry.Name)
	}
	args := map[string]cobra.CompletionFunc{
		"reproduce": selectors(cellIDs), "sensitivity": selectors(trialIDs),
		"data": words(sets...), "report": folders, "verify": folders,
	}
	for _, cmd := range root.Commands() {
		if cmd.ValidArgsFunction == nil {
			cmd.ValidArgsFunction = args[cmd.Name()]
		}
		for name, complete := range flags {
			_ = cmd.RegisterFlagCompletionFunc(name, complete) // it fails where there is no such flag
		}
	}
}

func cellIDs(cmd *cobra.Command) []string {
	quick, _ := cmd.Flags().GetBool("quick")
	return jobIDs(paper.Run{Quick: quick, Threads: 1}.Jobs())
}

func trialIDs(*cobra.Command) []string {
	return jobIDs(new(sensitivity.Study).Jobs(sensitivity.Plan()))
}

func jobIDs(jobs []harness.Job) []string {
	var ids []string
	for _, job := range jobs {
		ids = append(ids, job.IDs()...)
	}
	return ids
}

// selectors completes the ids one step at a time, as a shell does paths.
func selectors(ids func(*cobra.Command) []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		whole := typed[:strings.LastIndex(typed, "/")+1]
		want := strings.Split(typed, "/")
		last := len(want) - 1
		choices, directive := make(map[string]bool), cobra.ShellCompDirectiveNoFileComp
		for _, id := range ids(cmd) {
			steps := strings.Split(id, "/")
			if len(steps) <= last || !strings.HasPrefix(steps[last], want[last]) ||
				!slices.EqualFunc(want[:last], steps[:last], func(w, s string) bool { return w == "*" || w == s }) {
				continue
			}
			choice := whole + steps[last]
			if len(steps) > len(want) {
				choice, directive = choice+"/", directive|cobra.ShellCompDirectiveNoSpace
			}
			choices[choice] = true
		}
		return slices.Sorted(maps.Keys(choices)), directive
	}
}

// listOf completes the last word of a list with commas.
func listOf(words func() []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		var choices []string
		for _, word := range words() {
			if choice := typed[:strings.LastIndex(typed, ",")+1] + word; strings.HasPrefix(choice, typed) {
				choices = append(choices, choice)
			}
		}
		return choices, cobra.ShellCompDirectiveNoFileComp
	}
}
