package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/annet/annet/annet/tabular"
	"github.com/annet/annet/data/table"
)

const scoreHelp = `Compare a model's predictions with a table's labels.

For classes it prints precision, recall and the confusion matrix. A label that
the model has never seen counts as wrong. The last line is for scripts:
"accuracy 97.31", in percent, or "rmse 0.123".

` + fileHelp

func scoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "score MODEL FILE",
		Short:   "Score a model on a labelled table",
		Long:    scoreHelp,
		Example: "  annet score iris.npz test.csv\n  annet score houses.npz test.tsv.gz | tail -1",
	}
	return modelCommand(cmd, func(model *tabular.Model, r *table.Reader) error {
		s, err := model.Score(cmd.Context(), r)
		if err != nil {
			return err
		}
		stderr := cmd.ErrOrStderr()
		say(stderr, r.Notes()...)
		if s.Unlabelled > 0 {
			fmt.Fprintf(stderr, "Left out %s without a label.\n", counted(s.Unlabelled, "row", "rows"))
		}
		if unseen := s.ByClass()[len(model.Schema().Classes):]; len(unseen) > 0 {
			fmt.Fprintf(stderr, "The model has never seen %s, such as %q: such rows count as wrong.\n",
				counted(len(unseen), "label", "labels"), unseen[0].Class)
		}
		out := bufio.NewWriter(cmd.OutOrStdout())
		printScore(out, s)
		printLastLine(out, s.Task, s)
		return out.Flush()
	})
}

// printLastLine writes the line that scripts read.
func printLastLine(w io.Writer, task table.Task, s interface {
	Accuracy() float64
	RMSE() float64
}) {
	if task == table.Regression {
		fmt.Fprintf(w, "rmse %.6g\n", s.RMSE())
	} else {
		printAccuracy(w, s.Accuracy())
	}
}

func printAccuracy(w io.Writer, percent float64) { fmt.Fprintf(w, "accuracy %.2f\n", percent) }

// printScore leaves errors to w, which is buffered and keeps them.
func printScore(w *bufio.Writer, s *tabular.Score) {
	if s.Task == table.Regression {
		fmt.Fprintf(w, "rows %d\nmae %.6g\n", s.Rows, s.MAE())
		return
	}
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(columns, "class\trows\tprecision\trecall\t\n")
	for _, c := range s.ByClass() {
		fmt.Fprintf(columns, "%s\t%d\t%s\t%s\t\n", printable(c.Class), c.Rows, percentage(c.Precision), percentage(c.Recall))
	}
	const widestMatrix = 100
	if len(s.Classes) <= widestMatrix {
		printMatrix(columns, s)
	} else {
		printMistakes(columns, s)
	}
	fmt.Fprintln(columns)
	_ = columns.Flush()
}

func printMatrix(w io.Writer, s *tabular.Score) {
	fmt.Fprint(w, "\nConfusion matrix: a row for each true class, a column for each predicted one.\n\t")
	for _, class := range s.Classes {
		fmt.Fprint(w, printable(class), "\t")
	}
	for label, class := range s.Classes {
		fmt.Fprint(w, "\n", printable(class), "\t")
		for predicted := range s.Classes {
			fmt.Fprint(w, s.Confusion[tabular.Outcome{Label: label, Predicted: predicted}], "\t")
		}
	}
	fmt.Fprintln(w)
}

func printMistakes(w io.Writer, s *tabular.Score) {
	const most = 50
	mistakes := slices.DeleteFunc(slices.Collect(maps.Keys(s.Confusion)), func(o tabular.Outcome) bool { return o.Label == o.Predicted })
	slices.SortFunc(mistakes, func(a, b tabular.Outcome) int {
		return cmp.Or(s.Confusion[b]-s.Confusion[a], a.Label-b.Label, a.Predicted-b.Predicted)
	})
	fmt.Fprintf(w, "\nThe confusion matrix of %d classes is too wide to print. Its commonest mistakes:\ntrue\tpredicted\trows\t\n", len(s.Classes))
	for _, o := range mistakes[:min(most, len(mistakes))] {
		fmt.Fprintf(w, "%s\t%s\t%d\t\n", printable(s.Classes[o.Label]), printable(s.Classes[o.Predicted]), s.Confusion[o])
	}
}

func percentage(v float64) string {
	if math.IsNaN(v) {
		return "-"
	}
	return fmt.Sprintf("%.2f", v)
}

// printable quotes a label that would break a line or a column, or command the terminal.
func printable(label string) string {
	if strings.ContainsFunc(label, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(label)
	}
	return label
}
