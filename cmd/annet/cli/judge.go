package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/judge"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/uci/uci"
	"github.com/annet/annet/internal/shell"
)

const exportHelp = `Write a set of Table 1 as it is prepared here, and the folds of the committed results.

DIR/SET.csv has the inputs, and then the column "label". DIR/SET-folds.csv has a
row for each of its rows and a column for each of 10 trials. A cell holds the
fold, 1 to 10, in which that row is tested. No other file of those names is replaced.`

const judgeHelp = `Print your own classifier's accuracy in Table 1, and test it against each method there.

FILE is shaped like the folds that export writes, header too. A cell holds the
label predicted for that row in that trial, by a model that was trained on the
other nine folds. The last line of the output is "accuracy 97.31".

The methods' results are built into the program, so only the data set is needed.`

func exportCommand() *cobra.Command {
	var out string
	cmd := setCommand(func(cmd *cobra.Command, set *data.Set, _ []string) error {
		paths, err := judge.Export(out, set, protocol.Table1())
		if err == nil {
			fmt.Fprintln(cmd.OutOrStdout(), strings.Join(paths, "\n"))
		}
		return err
	}, "export", "uci/SET")
	cmd.Short, cmd.Long = "Write a UCI set and its folds, for your own classifier", exportHelp
	cmd.Example = "  annet export uci/pendigits --out scratch"
	cmd.Flags().StringVar(&out, "out", ".", "write the two files in `DIR`")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error { return shell.NamesFolders(cmd, "out") }
	return cmd
}

func judgeCommand() *cobra.Command {
	var name string
	cmd := setCommand(func(cmd *cobra.Command, set *data.Set, args []string) error {
		file, err := os.Open(args[1])
		if err != nil {
			return err
		}
		defer file.Close() //nolint:errcheck // only read
		cell, err := judge.Read(file, set, protocol.Table1())
		if err != nil {
			return fmt.Errorf("%s: %w", args[1], err)
		}
		if err := uci.Standing(cmd.OutOrStdout(), set.Name, cmp.Or(name, filepath.Base(args[1])), cell, protocol.Committed()); err != nil {
			return err
		}
		printAccuracy(cmd.OutOrStdout(), cell.Value)
		return nil
	}, "judge", "uci/SET", "FILE")
	cmd.Short, cmd.Long = "Score your own classifier's predictions against Table 1", judgeHelp
	cmd.Example = "  annet judge uci/pendigits scratch/predicted.csv --name 3-NN"
	cmd.Flags().StringVar(&name, "name", "", "call your method `NAME` (default: the file's name)")
	return cmd
}

// setCommand makes a command whose first argument names a set of Table 1.
func setCommand(run func(*cobra.Command, *data.Set, []string) error, name string, args ...string) *cobra.Command {
	var store data.Store
	var ids []string
	sets := make(map[string]data.Entry)
	for _, e := range data.Tables() {
		ids, sets["uci/"+e.Name] = append(ids, "uci/"+e.Name), e
	}
	cmd := &cobra.Command{Use: name + " " + strings.Join(args, " "), Args: arguments(args...)}
	shell.DataFlags(cmd, &store.Dir, &store.Offline)
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return ids, cobra.ShellCompDirectiveNoFileComp
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		entry, ok := sets[args[0]]
		if !ok {
			return fmt.Errorf("%q is not a set of Table 1: choose from %s", args[0], strings.Join(ids, ", "))
		}
		store.Progress = cmd.ErrOrStderr()
		set, err := entry.Load(cmd.Context(), store)
		if err == nil {
			err = interruptibly(cmd.Context(), func() error { return run(cmd, set, args) })
		}
		return shell.Failed(err)
	}
	return cmd
}
