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

	"github.com/spf13/cobra"

	"github.com/annet/annet/annet/tabular"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/page"
)

const scoreHelp = `Compare a model's predictions with a table's labels.

For classes it prints precision, recall and the confusion matrix. A label that
the model has never seen counts as wrong, and it is an error if all are such.
The last line is for scripts: "accuracy 97.31", in percent, or "rmse 0.123".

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
	classes := page.Table{Columns: []page.Column{page.Words("class"), page.Number("rows"), page.Number("precision"), page.Number("recall")}}
	for _, c := range s.ByClass() {
		classes.Add(printable(c.Class), strconv.Itoa(c.Rows), percentage(c.Precision), percentage(c.Recall))
	}
	const widestMatrix = 100
	if len(s.Classes) <= widestMatrix {
		fmt.Fprintf(w, "%v\n%v\n", classes, confusion(s))
	} else {
		fmt.Fprintf(w, "%v\n%v\n", classes, mistakes(s))
	}
}

func confusion(s *tabular.Score) page.Table {
	t := page.Table{Title: "Confusion matrix: a row for each true class, a column for each predicted one.", Columns: []page.Column{page.Words("class")}}
	for label, class := range s.Classes {
		row := []string{printable(class)}
		for predicted := range s.Classes {
			row = append(row, strconv.Itoa(s.Confusion[tabular.Outcome{Label: label, Predicted: predicted}]))
		}
		t.Columns = append(t.Columns, page.Number(printable(class)))
		t.Add(row...)
	}
	return t
}

func mistakes(s *tabular.Score) page.Table {
	const most = 50
	wrong := slices.DeleteFunc(slices.Collect(maps.Keys(s.Confusion)), func(o tabular.Outcome) bool { return o.Label == o.Predicted })
	slices.SortFunc(wrong, func(a, b tabular.Outcome) int {
		return cmp.Or(s.Confusion[b]-s.Confusion[a], a.Label-b.Label, a.Predicted-b.Predicted)
	})
	t := page.Table{
		Title:   fmt.Sprintf("The confusion matrix of %d classes is too wide to print. Its commonest mistakes:", len(s.Classes)),
		Columns: []page.Column{page.Words("true"), page.Words("predicted"), page.Number("rows")},
	}
	for _, o := range wrong[:min(most, len(wrong))] {
		t.Add(printable(s.Classes[o.Label]), printable(s.Classes[o.Predicted]), strconv.Itoa(s.Confusion[o]))
	}
	return t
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
