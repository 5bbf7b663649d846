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

For classes it prints the confusion matrix, accuracy, balanced accuracy, F1, AUC
and log loss; for a regression RMSE, MAE and R². Beside each stands a baseline
that ignores the inputs. A label that the model has never seen counts as wrong.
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

// A measure is a row of the table that sets a model beside its baseline. Its name
// has a capital, so that a script which looks for the last line finds only that.
type measure struct {
	name, format string
	of           func(*tabular.Score) float64
}

var measures = map[table.Task][]measure{
	table.Classification: {
		{"Accuracy", "%.2f", (*tabular.Score).Accuracy}, {"Balanced accuracy", "%.2f", (*tabular.Score).BalancedAccuracy},
		{"F1", "%.2f", (*tabular.Score).F1}, {"AUC", "%.4f", (*tabular.Score).AUC}, {"Log loss", "%.4f", (*tabular.Score).LogLoss},
	},
	table.Regression: {{"RMSE", "%.6g", (*tabular.Score).RMSE}, {"MAE", "%.6g", (*tabular.Score).MAE}, {"R²", "%.4f", (*tabular.Score).R2}},
}

// printScore leaves errors to w, which is buffered and keeps them.
func printScore(w *bufio.Writer, s *tabular.Score) {
	guess, baseline := "mean", s.Baseline()
	if s.Task == table.Classification {
		guess = "majority"
		fmt.Fprintf(w, "%v\n%v\n", byClass(s), confusion(s))
	}
	t := page.Table{Columns: []page.Column{page.Words(counted(s.Rows, "row", "rows")), page.Number("model"), page.Number(guess + " baseline")}}
	for _, m := range measures[s.Task] {
		t.Add(m.name, formatted(m.format, m.of(s)), formatted(m.format, m.of(baseline)))
	}
	fmt.Fprintf(w, "%v\n", t)
}

func byClass(s *tabular.Score) page.Table {
	t := page.Table{Columns: []page.Column{page.Words("class"), page.Number("rows"), page.Number("precision"), page.Number("recall"), page.Number("F1")}}
	for _, c := range s.ByClass() {
		t.Add(printable(c.Class), strconv.Itoa(c.Rows), formatted("%.2f", c.Precision), formatted("%.2f", c.Recall), formatted("%.2f", c.F1))
	}
	return t
}

func confusion(s *tabular.Score) page.Table {
	const widest = 100
	if len(s.Classes) > widest {
		return mistakes(s)
	}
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

func formatted(format string, v float64) string {
	if math.IsNaN(v) {
		return "-"
	}
	return fmt.Sprintf(format, v)
}

// printable quotes a label that would break a line or a column, or command the terminal.
func printable(label string) string {
	if strings.ContainsFunc(label, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(label)
	}
	return label
}
