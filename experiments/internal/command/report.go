package command

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/shell"
)

// outputs matches the names, less their extensions, of the pages and figures that a run or its report may write.
const outputs = `README|report|cells|table[1-3](-.+)?|synthetic|comparison|sensitivity(-.+)?|` +
	`figure([1-3][ab]|4|4-small|[5-7])|verdicts|(time|width|(sinc|xor|spiral)-b)-.+`

func reportCommand(paper report.Paper) *cobra.Command {
	return &cobra.Command{
		Use:     "report [DIR]",
		Short:   "Make the report, its tables and its plots again from DIR/results/results.json",
		Example: "  annet report\n  annet report scratch",
		Args:    cobra.MaximumNArgs(1),

		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := runDir(args)
			cells, err := storedCells(dir)
			if err == nil {
				err = dir.Claim(outputs)
			}
			if err != nil {
				return shell.Failed(err)
			}
			return shell.Failed(errors.Join(paper.Print(cmd.OutOrStdout(), cells), publish(paper, dir)))
		},
	}
}

// runDir returns the folder that a command's optional argument names.
func runDir(args []string) result.Dir { return result.Dir(append(args, ".")[0]) }

// publish makes every file that follows from the stored results.
func publish(paper report.Paper, dir result.Dir) error {
	_, err := dir.Store(nil, func(all []result.Cell) error {
		return errors.Join(redrawSensitivity(paper, dir), paper.Write(dir, all))
	})
	return err
}
