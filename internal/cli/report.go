package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/annet/annet/experiments/report"
	"github.com/annet/annet/experiments/result"
)

func reportCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "report [DIR]",
		Short:   "Make the report, its tables and its plots again from DIR/results/results.json",
		Example: "  annet report\n  annet report scratch",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := result.Dir(".")
			if len(args) > 0 {
				dir = result.Dir(args[0])
			}
			cells, err := dir.Load()
			if err != nil {
				return failed(err)
			}
			if len(cells) == 0 {
				return failed(fmt.Errorf("no results in %s: run 'annet reproduce' first", dir.File()))
			}
			return failed(errors.Join(report.Print(cmd.OutOrStdout(), cells), publish(dir)))
		},
	}
}

// publish makes every file that follows from the stored results.
func publish(dir result.Dir) error {
	_, err := dir.Store(nil, func(all []result.Cell) error {
		return errors.Join(redrawSensitivity(dir), report.Write(dir, all))
	})
	return err
}
