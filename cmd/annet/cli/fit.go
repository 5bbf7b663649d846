package cli

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/annet/tabular"
	"github.com/annet/annet/internal/atomicfile"
)

const fitHelp = `Fit a network to a table, and save it with all that predict and score need.

The default is the tuned network, which chooses its settings on the rows given,
heeding --group and --time. The paper's own settings are fragile, and need --paper.

` + fileHelp

func fitCommand() *cobra.Command {
	var (
		l   learning
		out string
	)
	cmd := &cobra.Command{
		Use:   "fit FILE --model OUT",
		Short: "Fit a network to your own table",
		Long:  fitHelp,
		Example: `  annet fit iris.csv --model iris.npz
  annet fit houses.tsv.gz --label price --ignore id --model houses.npz
  annet fit digits.csv --paper --variant a --layers 3 --hidden 500 --model a.npz`,
		Args: arguments("FILE"),
	}
	cmd.Flags().StringVar(&out, "model", "", "write the model to `OUT` (required)")
	l.flags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if out == "" || out == "-" {
			return errors.New("--model must name the file to write")
		}
		if err := l.check(cmd); err != nil {
			return err
		}
		if l.paper && l.table.Time != "" {
			return errors.New("--time does nothing in fit --paper, which tunes nothing")
		}
		if sameFile(out, args[0]) {
			return fmt.Errorf("--model %s would overwrite the table itself", out)
		}
		return failed(l.fit(cmd, args[0], out))
	}
	return cmd
}

func (l *learning) fit(cmd *cobra.Command, path, out string) error {
	if err := atomicfile.Probe(out); err != nil {
		return err
	}
	// An empty file, as mktemp makes, has nothing to lose.
	if old, err := os.Stat(out); err == nil && old.Size() > 0 {
		if err := annet.CheckModelFile(out); err != nil {
			return fmt.Errorf("--model replaces only a model, so choose another name or delete the file: %w", err)
		}
	}
	t, err := readTable(cmd, path, l.table)
	if err != nil {
		return err
	}
	stderr := cmd.ErrOrStderr()
	cfg, name := l.config(t.Len())
	fmt.Fprintf(stderr, "Fitting %s.\n", name)
	progress, stop := showProgress(stderr)
	cfg.Progress = progress
	start := time.Now()
	model, err := tabular.Fit(cmd.Context(), t, cfg)
	stop()
	if err != nil {
		return inFlags(err)
	}
	elapsed := time.Since(start).Seconds()
	say(stderr, model.Filled().Notes()...)
	sayWild(stderr, model.Wild())
	if report := model.Network().Report(); report.Tuning != nil {
		fmt.Fprintf(stderr, "Chose %v.\n", report.Tuning)
	} else {
		fmt.Fprintf(stderr, "The last layer's least squares had rank %d.\n", report.Rank)
	}
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	if err := model.Save(out); err != nil {
		return err
	}
	fmt.Fprintf(stderr, "Fitted %s in %.3f s, and wrote %s.\n", counted(model.Schema().Width(), "input", "inputs"), elapsed, out)
	return nil
}

// sameFile says whether out is the file at path, which may stand for standard input.
func sameFile(out, path string) bool {
	in, err := os.Stat(path)
	if path == stdinArg {
		in, err = os.Stdin.Stat()
	}
	target, targetErr := os.Stat(out)
	return err == nil && targetErr == nil && os.SameFile(in, target)
}
