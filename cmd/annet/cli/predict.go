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
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet/tabular"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/atomicfile"
)

const predictHelp = `Write a model's prediction for each row of a table, as CSV.

There is one line a row, and no header unless a flag adds columns.
FILE's columns are matched by name, in any order, and its label may be absent.
It is read as a stream, so it can be of any length.

` + fileHelp

// prediction holds the flags of predict.
type prediction struct {
	probabilities, scores, raw bool
	level                      float64 // of the interval; 0 for none
	keep                       []string
	out                        string
	quoted                     int // cells that would have been formulas
}

func predictCommand() *cobra.Command {
	var p prediction
	cmd := &cobra.Command{
		Use:   "predict MODEL FILE",
		Short: "Predict the label of each row of a table",
		Long:  predictHelp,
		Example: `  annet predict iris.npz new.csv > labels.csv
  annet predict houses.npz new.xlsx --keep id --interval 0.9 --out prices.csv
  cat new.csv | annet predict iris.npz - --probabilities`,
	}
	flags := cmd.Flags()
	flags.BoolVar(&p.probabilities, "probabilities", false, "add a column for each class's probability")
	flags.Float64Var(&p.level, "interval", 0, "add bounds that hold a `SHARE` of new targets, such as 0.9")
	flags.BoolVar(&p.scores, "scores", false, "add a column for each class's output, which any model has")
	flags.StringSliceVar(&p.keep, "keep", nil, "copy these `COLUMNS` of FILE, such as an ID, before the prediction")
	flags.StringVar(&p.out, "out", stdinArg, "write to `OUT`, all or nothing; - is standard output")
	flags.BoolVar(&p.raw, "raw", false, "write text exactly, even if a spreadsheet would take it for a formula")
	cmd.PreRunE = func(_ *cobra.Command, args []string) error {
		if cmd.Flags().Changed("interval") && !(0 < p.level && p.level < 1) {
			return fmt.Errorf("--interval %g: want a share between 0 and 1, such as 0.9", p.level)
		} else if p.out == "" {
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
		numbers, err := p.numbers(batch)
		if err != nil {
			return err
		}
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
			record = p.asText(record)
			for _, block := range numbers {
				for _, v := range block.RawRowView(i) {
					record = append(record, strconv.FormatFloat(v, 'g', -1, 64))
				}
			}
			_ = out.Write(record)
		}
		out.Flush()
		return out.Error()
	})
}

// numbers returns the columns that follow the text.
func (p *prediction) numbers(batch tabular.Predictions) (blocks []*mat.Dense, err error) {
	if p.probabilities {
		probabilities, err := batch.Probabilities()
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, probabilities)
	}
	if p.scores || batch.Labels == nil {
		blocks = append(blocks, batch.Scores)
	}
	if p.level > 0 {
		lower, upper, err := batch.Interval(p.level)
		if err != nil {
			return nil, fmt.Errorf("--interval: %w", err)
		}
		blocks = append(blocks, mat.NewDense(len(lower), 1, lower), mat.NewDense(len(upper), 1, upper))
	}
	return blocks, nil
}

// header is nil if the prediction is the only column. It refuses columns that the model cannot give.
func (p *prediction) header(model *tabular.Model, r *table.Reader) ([]string, error) {
	classes := model.Classes()
	switch {
	case classes == nil && (p.scores || p.probabilities):
		return nil, errors.New("--probabilities and --scores are for classes, but the model is a regression: try --interval 0.9")
	case classes != nil && p.level > 0:
		return nil, errors.New("--interval is for a regression, but the model predicts classes: try --probabilities")
	case (p.probabilities || p.level > 0) && !model.Network().Calibrated():
		return nil, errors.New("this model gives no probabilities or intervals, since it is one of the paper's networks or an older annet wrote it: fit it again, without --paper")
	}
	header, err := r.Keep(p.keep...)
	header = append(header, "prediction")
	forEachClass := func(prefix string) {
		for _, class := range classes {
			header = append(header, prefix+class)
		}
	}
	if p.probabilities {
		forEachClass("p_")
	}
	if p.scores {
		forEachClass("score_")
	}
	if p.level > 0 {
		header = append(header, "lower", "upper")
	}
	if len(header) == 1 {
		return nil, err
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
