package cli

import (
	"encoding/csv"
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/annet/annet/annet/tabular"
	"github.com/annet/annet/data/table"
)

const predictHelp = `Write a model's prediction for each row of a table, as CSV on standard output.

There is one line a row, and no header unless --scores adds columns to name.
FILE's columns are matched by name, in any order, and its label may be absent.
It is read as a stream, so it can be of any length.

` + fileHelp

func predictCommand() *cobra.Command {
	var scores bool
	cmd := &cobra.Command{
		Use:   "predict MODEL FILE",
		Short: "Predict the label of each row of a table",
		Long:  predictHelp,
		Example: `  annet predict iris.npz new.csv > labels.csv
  cat new.csv | annet predict iris.npz - --scores`,
	}
	cmd.Flags().BoolVar(&scores, "scores", false, "add a header, and a column for each class's score (not a probability)")
	return modelCommand(cmd, func(model *tabular.Model, r *table.Reader) error {
		var header []string
		if scores {
			if model.Classes() == nil {
				return errors.New("--scores is for classes, but the model is a regression")
			}
			header = []string{"prediction"}
			for _, class := range model.Classes() {
				header = append(header, "score_"+class)
			}
		}
		out := csv.NewWriter(cmd.OutOrStdout())
		err := model.Predict(cmd.Context(), r, func(p tabular.Predictions) error {
			if header != nil { // not before there is a row to go under it
				_ = out.Write(header) // the writer keeps its error
				header = nil
			}
			return writePredictions(out, p, scores)
		})
		if err == nil {
			say(cmd.ErrOrStderr(), r.Notes()...)
		}
		return err
	})
}

// writePredictions writes numbers with the fewest digits that read back exactly.
func writePredictions(out *csv.Writer, p tabular.Predictions, scores bool) error {
	var record []string
	for i := range p.Scores.RawMatrix().Rows {
		record = record[:0]
		if p.Labels != nil {
			record = append(record, p.Labels[i])
		}
		if p.Labels == nil || scores {
			for _, v := range p.Scores.RawRowView(i) {
				record = append(record, strconv.FormatFloat(v, 'g', -1, 64))
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}
