package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/annet/tabular"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/shell"
)

const cvHelp = `Estimate by cross-validation how well a network would do on new rows.

Fills, categories, scaling and tuning are learnt from each fold's training rows
alone. Folds are stratified by class, and keep copies of a row together. With
--group they keep each group together, and with --time each trains on the past.
The output is that of score, and its last line is "accuracy 97.31" or "rmse 0.123".

--compare runs the paper's protocol instead, with every method of its Table 1
and the tuned network on the same folds, and writes a table and plots.

` + fileHelp

// validation holds the flags of cv.
type validation struct {
	learning
	comparison
	folds, trials int
}

func cvCommand() *cobra.Command {
	var v validation
	cmd := &cobra.Command{
		Use:   "cv FILE",
		Short: "Cross-validate on your own table, alone or against other methods",
		Long:  cvHelp,
		Example: `  annet cv iris.csv
  annet cv houses.csv --label price --folds 5 --trials 3
  annet cv visits.csv --group patient --balance
  annet cv letter.csv --label 1 --paper --variant b --layers 3
  annet cv iris.csv --compare --out iris-comparison`,
		Args: arguments("FILE"),
	}
	cmd.Flags().IntVar(&v.folds, "folds", 10, "split the rows into `K` folds")
	cmd.Flags().IntVar(&v.trials, "trials", 0, "repeat with `T` different splits (default 1, but 10 with --compare)")
	v.learning.flags(cmd)
	v.comparison.flags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		const mostTrials = 10_000
		switch {
		case v.folds < 2:
			return fmt.Errorf("--folds %d: want 2 or more", v.folds)
		case cmd.Flags().Changed("trials") && (v.trials < 1 || v.trials > mostTrials):
			return fmt.Errorf("--trials %d: want 1 to %d", v.trials, mostTrials)
		case v.trials > 1 && v.table.Time != "":
			return errors.New("--trials does not go with --time: there is only one way to split rows by time")
		}
		if err := errors.Join(v.learning.check(cmd), v.comparison.check(cmd)); err != nil {
			return err
		}
		t, err := readTable(cmd, args[0], v.table)
		if err != nil {
			return shell.Failed(err)
		}
		if !cmd.Flags().Changed("folds") {
			v.folds = v.mostFolds(t)
		}
		if err := v.describe(cmd.ErrOrStderr(), t); err != nil {
			return shell.Failed(err)
		}
		if v.compare {
			return shell.Failed(v.runComparison(cmd, args[0], t))
		}
		return shell.Failed(v.run(cmd, t))
	}
	return cmd
}

// mostFolds lowers the number of folds to what the rows, groups or times allow.
func (v *validation) mostFolds(t *table.Table) int {
	parts, k := t.Len(), v.folds
	if t.Times != nil {
		parts = distinct(t.Times) - 1
	} else if t.Groups != nil {
		parts = distinct(t.Groups)
	}
	// A comparison splits a training set into as many folds again.
	for k > 2 && (k > parts || v.compare && k > parts-(parts+k-1)/k) {
		k--
	}
	return k
}

func distinct[T cmp.Ordered](values []T) int {
	return len(slices.Compact(slices.Sorted(slices.Values(values))))
}

// trainingRows is about the size of the smallest training set.
func (v *validation) trainingRows(t *table.Table) int {
	if t.Times != nil {
		return max(1, t.Len()/(v.folds+1))
	}
	return t.Len() - (t.Len()+v.folds-1)/v.folds
}

// describe says what in the table will affect the folds.
func (v *validation) describe(stderr io.Writer, t *table.Table) error {
	schema, err := t.SchemaFrom(nil)
	if err != nil {
		return err
	}
	_, filled, err := t.Encode(schema, nil)
	if err != nil {
		return err
	}
	say(stderr, filled.Notes()...)
	sizes := make([]int, len(t.Classes))
	for _, label := range t.Labels {
		sizes[label]++
	}
	if rare := slices.DeleteFunc(slices.Clone(sizes), func(n int) bool { return n >= v.folds }); len(rare) > 0 && v.folds < t.Len() {
		fewest := slices.Min(rare)
		fmt.Fprintf(stderr, "%s fewer rows than there are folds, so some folds test none: %q has %d.\n",
			counted(len(rare), "class has", "classes have"), t.Classes[slices.Index(sizes, fewest)], fewest)
		if fewest == 1 {
			fmt.Fprintln(stderr, "A class's only row is always wrong, since nothing like it is left to train on.")
		}
	}
	return nil
}

func (v *validation) run(cmd *cobra.Command, t *table.Table) error {
	stderr, trials := cmd.ErrOrStderr(), max(1, v.trials)
	cfg, name := v.config(v.trainingRows(t))
	folds := fmt.Sprintf("%s of %d folds", counted(trials, "trial", "trials"), v.folds)
	if t.Times != nil {
		folds += ", each trained on the rows before it"
	}
	if t.Groups != nil {
		folds += fmt.Sprintf(", keeping each of %d groups together", distinct(t.Groups))
	}
	fmt.Fprintf(stderr, "Cross-validating %s: %s.\n", name, folds)
	progress, stop := showProgress(stderr)
	cfg.Progress = progress
	outcome, err := tabular.CrossValidate(cmd.Context(), t, v.folds, trials, cfg)
	stop()
	if err != nil {
		return inFlags(err)
	}
	if outcome.Copies > 0 {
		say(stderr, counted(outcome.Copies, "row repeats", "rows repeat")+" another, exactly or nearly, and copies were held out together")
	}
	sayWild(stderr, outcome.Wild())
	if tuning := outcome.Folds[0].Report.Tuning; tuning != nil {
		fmt.Fprintf(stderr, "Each fold tuned itself. The first chose %v.\n", tuning)
	}
	scores := make([]float64, len(outcome.Folds))
	for i, fold := range outcome.Folds {
		if scores[i] = fold.Accuracy(); t.Task == table.Regression {
			scores[i] = fold.RMSE()
		}
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	printScore(out, outcome.Pooled)
	fmt.Fprintf(out, "%d folds scored from %.4g to %.4g, with standard deviation %.3g\n",
		len(scores), slices.Min(scores), slices.Max(scores), stat.StdDev(scores, nil))
	printLastLine(out, t.Task, outcome)
	return out.Flush()
}
