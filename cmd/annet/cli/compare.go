package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/annet/annet/annet/tabular"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/experiments/compare"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/shell"
)

// comparison holds the flags of cv --compare.
type comparison struct {
	compare   bool
	out       string
	ids       []string
	methods   []method.Method // those of the ids
	timeLimit time.Duration
}

func (c *comparison) flags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&c.compare, "compare", false, "run every method of the paper's Table 1 too, and write a table and plots")
	flags.StringVar(&c.out, "out", "scratch", "with --compare: write `DIR`/results/compare.md and DIR/figures")
	flags.StringSliceVar(&c.ids, "methods", nil, "with --compare: only these `METHODS` beside the tuned network (default all but the inferred readings)")
	flags.DurationVar(&c.timeLimit, "time-limit", 5*time.Minute, "with --compare: cut a method to one trial, or else skip it, if it needs over `TIME`; 0 for no limit")
}

func methodIDs() []string {
	var ids []string
	for _, m := range method.All() {
		ids = append(ids, m.ID)
	}
	return ids
}

func (c *comparison) check(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	for _, name := range []string{"out", "methods", "time-limit"} {
		if given(name) && !c.compare {
			return fmt.Errorf("--%s needs --compare", name)
		}
	}
	for _, name := range []string{"paper", "hidden"} {
		if given(name) && c.compare {
			return fmt.Errorf("--%s does not go with --compare, which runs the paper's networks and tunes their widths", name)
		}
	}
	for _, name := range []string{"time", "balance"} {
		if given(name) && c.compare {
			return fmt.Errorf("--%s does not go with --compare, whose protocol repeats random folds and weighs all rows alike", name)
		}
	}
	var err error
	if c.methods, err = compare.Methods(c.ids...); err != nil {
		return fmt.Errorf("--methods %w", err)
	}
	switch {
	case c.out == "":
		return errors.New("--out is empty: name a folder")
	case c.timeLimit < 0:
		return fmt.Errorf("--time-limit %v is negative", c.timeLimit)
	}
	return nil
}

func (v *validation) runComparison(cmd *cobra.Command, path string, t *table.Table) error {
	c, err := compare.New(t)
	if err != nil {
		return err
	}
	paper := protocol.Table1()
	trials := cmp.Or(v.trials, paper.Folds/paper.K)
	if _, err := tabular.Folds(t, v.folds, trials, v.Seed); err != nil {
		return err
	}
	c.Plan = protocol.Plan{K: v.folds, Folds: trials * v.folds, Inner: v.folds, Seed: v.Seed, Groups: t.Groups, Threads: v.ThreadCount(), MaxMemory: v.MaxMemory}
	c.TimeLimit, c.Out = v.timeLimit, result.Dir(v.out)
	if err := c.Out.Claim(`compare(-.+)?`); err != nil {
		return err
	}
	stdout, stderr := cmd.OutOrStdout(), cmd.ErrOrStderr()
	notes := []string{fmt.Sprintf("%d rows in %d classes of %q; seed %d.", t.Len(), len(t.Classes), t.Label, v.Seed), compare.Preparation}
	if t.Groups != nil {
		notes = append(notes, fmt.Sprintf("The folds, and those for tuning, kept each group of %q together.", v.table.Group))
	} else if copies, err := tabular.Copies(cmd.Context(), t); err != nil {
		return err
	} else if copies > 0 {
		notes = append(notes, counted(copies, "row repeats", "rows repeat")+" another, exactly or nearly. The paper's plain folds part them, which flatters every method.")
	}
	outcome, err := c.Run(cmd.Context(), v.methods, stderr)
	for _, f := range outcome.Failures {
		notes = append(notes, fmt.Sprintf("Not scored: %s (%v).", strings.TrimPrefix(f.Jobs[0], compare.Prefix), f.Err))
	}
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("%w with %d of %d methods to go", shell.ErrInterrupted, outcome.Left, len(v.methods))
		notes = append(notes, fmt.Sprintf("The run was %v.", err))
	}
	if len(outcome.Cells) > 0 {
		title := filepath.Base(path)
		if path == stdinArg {
			title = stdinName
		}
		if err := compare.Report(stdout, c.Out, title, outcome.Cells, notes, c.Surfaces); err != nil {
			return err
		}
		fmt.Fprintf(stderr, "\nThe table is in %s, and the plots in %s.\n", c.Out.Results("compare.md"), c.Out.Figures(""))
	}
	err = errors.Join(err, outcome.Skipped(stderr))
	if tuned, ok := result.Index(outcome.Cells)[compare.Prefix+v.methods[0].ID]; ok {
		fmt.Fprintln(stdout, "\nThe tuned network:")
		printAccuracy(stdout, tuned.Value)
	}
	return err
}
