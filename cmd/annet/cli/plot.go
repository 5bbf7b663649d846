package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/annet/annet/annet/tabular"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/figure"
)

const plotHelp = `Draw a model of one or two numeric inputs, with the labelled rows of a table as points.

For two inputs the picture is the decision regions, or a regression's surface.
For one it is the fitted curve, or each class's score.

` + fileHelp

func plotCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "plot MODEL FILE --out PICTURE",
		Short: "Draw a model's decision surface or curve",
		Long:  plotHelp,
		Example: `  annet fit spirals.csv --model spirals.npz
  annet plot spirals.npz spirals.csv --out spirals.png`,
	}
	cmd.Flags().StringVar(&out, "out", "", "write to `PICTURE`, which ends in .png, .svg or .pdf (required)")
	_ = cmd.RegisterFlagCompletionFunc("out", cobra.FixedCompletions(figure.Formats, cobra.ShellCompDirectiveFilterFileExt)) // the flag exists
	cmd.PreRunE = func(_ *cobra.Command, args []string) error {
		if !slices.Contains(figure.Formats, figure.FormatOf(out)) {
			return fmt.Errorf("--out must name a file that ends in one of .%s", strings.Join(figure.Formats, ", ."))
		}
		if sameFile(out, args[0]) || sameFile(out, args[1]) {
			return fmt.Errorf("--out %s would overwrite what is to be drawn", out)
		}
		return nil
	}
	return modelCommand(cmd, func(model *tabular.Model, r *table.Reader) error {
		p := picture{model: model}
		if err := p.findInputs(); err != nil {
			return err
		}
		if err := p.read(r); err != nil {
			return err
		}
		panel, err := p.panel(cmd.Context(), filepath.Base(cmd.Flags().Arg(0)))
		if err != nil {
			return err
		}
		if err := figure.Save(out, panel); err != nil {
			return err
		}
		say(cmd.ErrOrStderr(), r.Notes()...)
		fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s.\n", out)
		return nil
	})
}
