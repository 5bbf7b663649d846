package cli

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/annet/annet/annet/tabular"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/atomicfile"
)

const predictHelp = `Write a model's prediction for each row of a table, as CSV.

There is one line a row, and no header unless --keep or --scores adds columns.
FILE's columns are matched by name, in any order, and its label may be absent.
It is read as a stream, so it can be of any length.

` + fileHelp

// prediction holds the flags of predict.
type prediction struct {
	scores, raw bool
	keep        []string
	out         string
	quoted      int // cells that would have been formulas
}

func predictCommand() *cobra.Command {
	var p prediction
	cmd := &cobra.Command{
		Use:   "predict MODEL FILE",
		Short: "Predict the label of each row of a table",
		Long:  predictHelp,
		Example: `  annet predict iris.npz new.csv > labels.csv
  annet predict houses.npz new.xlsx --keep id --out prices.csv
  cat new.csv | annet predict iris.npz - --scores`,
	}
	flags := cmd.Flags()
	flags.BoolVar(&p.scores, "scores", false, "add a column for each class's score (not a probability)")
	flags.StringSliceVar(&p.keep, "keep", nil, "copy these `COLUMNS` of FILE, such as an ID, before the prediction")
	flags.StringVar(&p.out, "out", stdinArg, "write to `OUT`, all or nothing; - is standard output")
	flags.BoolVar(&p.raw, "raw", false, "write text exactly, even if a spreadsheet would take it for a formula")
	cmd.PreRunE = func(_ *cobra.Command, args []string) error {
		if p.out == "" {
			return errors.New("--out is empty: name a file")
		} else if p.out != stdinArg && (sameFile(p.out, args[0]) || sameFile(p.out, args[1])) {
			return fmt.Errorf("--out %s would overwrite the model or the table", p.out)
		}
		return nil
	}
	return modelCommand(cmd, func(model *tabular.Model, r *table.Reader) (err error) {
		write := func(w io.Writer) error { return p.write(cmd.Context(), csv.NewWriter(w), model, r) }
		if p.out == stdinArg {
			err = write(cmd.OutOrStdout())
		} else {
			err = atomicfile.Write(p.out, write)
		}
		if err != nil {
			return err
		}
		if say(cmd.ErrOrStderr(), r.Notes()...); p.quoted > 0 {
			say(cmd.ErrOrStderr(), "put ' before "+counted(p.quoted, "cell", "cells")+" that a spreadsheet would run as a formula; --raw gives the exact text")
		}
		return nil
	})
}

// write gives numbers the fewest digits that read back exactly. The writer keeps its errors.
func (p *prediction) write(ctx context.Context, out *csv.Writer, model *tabular.Model, r *table.Reader) error {
	header, err := p.header(model, r)
	if err != nil {
		return err
	}
	return model.Predict(ctx, r, func(batch tabular.Predictions) error {
		if header != nil { // not before there is a row to go under it
			_ = out.Write(p.asText(header))
			header = nil
		}
		var record []string
		for i := range batch.Scores.RawMatrix().Rows {
			if record = record[:0]; batch.Kept != nil {
				record = append(record, batch.Kept[i]...)
			}
			if batch.Labels != nil {
				record = append(record, batch.Labels[i])
			}
			if record = p.asText(record); batch.Labels == nil || p.scores {
				for _, v := range batch.Scores.RawRowView(i) {
					record = append(record, strconv.FormatFloat(v, 'g', -1, 64))
				}
			}
			_ = out.Write(record)
		}
		out.Flush()
		return out.Error()
	})
}

// header is nil if the prediction is the only column.
func (p *prediction) header(model *tabular.Model, r *table.Reader) ([]string, error) {
	if p.scores && model.Classes() == nil {
		return nil, errors.New("--scores is for classes, but the model is a regression")
	}
	header, err := r.Keep(p.keep...)
	if p.scores || header != nil {
		header = append(header, "prediction")
	}
	if p.scores {
		for _, class := range model.Classes() {
			header = append(header, "score_"+class)
		}
	}
	return header, err
}

// signed matches what a spreadsheet leaves alone, though it starts with a sign: a number, or signs alone.
var signed = regexp.MustCompile(`^[-+]([-+/]*|\p{Sc}?[\d.,' ]+([eE][-+]?\d+)? ?[%\p{Sc}]?)$`)

// asText puts an apostrophe before each cell that a spreadsheet would run as a formula.
func (p *prediction) asText(cells []string) []string {
	for i, cell := range cells {
		if !p.raw && cell != "" && (cell[0] == '=' || cell[0] == '@' || (cell[0] == '+' || cell[0] == '-') && !signed.MatchString(cell)) {
			cells[i], p.quoted = "'"+cell, p.quoted+1
		}
	}
	return cells
}
