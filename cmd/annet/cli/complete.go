package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/annet/annet/data"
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
		"data": words(sets...),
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
