package cli

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/annet/annet/annet/tabular"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/shell"
)

const (
	stdinArg, stdinName = "-", "standard input"

	fileHelp = "FILE is CSV, TSV, ARFF, LIBSVM or .xlsx, gzipped or not, or - for standard input."
)

// dialectFlags overrule what a reader would detect.
func dialectFlags(cmd *cobra.Command, d *table.Dialect) {
	flags := cmd.Flags()
	flags.StringVar(&d.Format, "format", "", "FILE is `csv|arff|libsvm|xlsx` (default detected)")
	flags.StringVar(&d.Sheet, "sheet", "", "read the sheet `NAME` of a workbook (default the only one with a table)")
	flags.StringVar(&d.Delimiter, "delimiter", "", "cells are parted by `CHAR`, or by tab or space (default detected)")
	flags.StringVar(&d.Decimal, "decimal", "", "the decimal `MARK` is . or , (default detected)")
	flags.StringVar(&d.DateOrder, "date-order", "", "01/02/2024 has the day or the month first: `dmy|mdy` (default detected)")
	flags.StringVar(&d.Header, "header", "", "whether FILE's first row names the columns: `yes|no` (default detected)")
	flags.IntVar(&d.Skip, "skip", 0, "skip `N` lines at the top of FILE")
	flags.StringSliceVar(&d.Missing, "missing", nil, "more `WORDS` that mean a missing cell")
	d.Spell = asFlag
}

// tableFlags say how to read a table to learn from.
func tableFlags(cmd *cobra.Command, o *table.Options) {
	flags := cmd.Flags()
	flags.StringVar(&o.Label, "label", "", "the `COLUMN` to predict, by name or position from 1 (default the last)")
	flags.StringVar((*string)(&o.Task), "task", "", "`classification|regression` (default inferred from the label)")
	flags.StringSliceVar(&o.Ignore, "ignore", nil, "leave out these `COLUMNS`")
	flags.StringSliceVar(&o.Use, "use", nil, "take these `COLUMNS` as inputs, though they look like IDs or free text")
	flags.StringSliceVar(&o.Categorical, "categorical", nil, "take these `COLUMNS` as categories, though they hold numbers")
	flags.StringVar(&o.Group, "group", "", "hold out together the rows that share a value in `COLUMN`, which is no input")
	flags.StringVar(&o.Time, "time", "", "hold out later rows, going by the numbers or dates in `COLUMN`")
	dialectFlags(cmd, &o.Dialect)
}

// readTable reads a table to learn from, and says what it made of it.
func readTable(cmd *cobra.Command, path string, o table.Options) (*table.Table, error) {
	var t *table.Table
	err := interruptibly(cmd.Context(), func() (err error) {
		if path == stdinArg {
			t, err = table.Read(cmd.InOrStdin(), stdinName, o)
		} else {
			t, err = table.ReadFile(path, o)
		}
		return err
	})
	if err != nil {
		return nil, withCommandLine(err)
	}
	stderr := cmd.ErrOrStderr()
	say(stderr, t.Notes...)
	task := string(t.Task)
	if t.Task == table.Classification {
		task += " into " + counted(len(t.Classes), "class", "classes")
	}
	fmt.Fprintf(stderr, "Read %s. The label is %q.\nTask: %s, because %s.\n", counted(t.Len(), "row", "rows"), t.Label, task, t.Reason)
	return t, nil
}

// modelCommand makes a command that streams the file in args[1] through the model in args[0].
func modelCommand(cmd *cobra.Command, use func(*tabular.Model, *table.Reader) error) *cobra.Command {
	var (
		dialect table.Dialect
		m       shell.Machine
	)
	dialectFlags(cmd, &dialect)
	m.ThreadsFlag(cmd)
	cmd.Args = arguments("MODEL", "FILE")
	run := func(modelPath, path string) error {
		model, err := tabular.Load(modelPath)
		if err != nil {
			return err
		}
		var r *table.Reader
		if path == stdinArg {
			r, err = table.NewReader(cmd.InOrStdin(), stdinName, model.Schema(), dialect)
		} else {
			r, err = table.Open(path, model.Schema(), dialect)
		}
		if err != nil {
			return err
		}
		defer r.Close() //nolint:errcheck // it was only read
		return use(model.WithThreads(m.Threads), r)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := dialect.Validate(); err != nil {
			return err
		}
		return failed(interruptibly(cmd.Context(), func() error { return run(args[0], args[1]) }))
	}
	return cmd
}

// interruptibly abandons do at Ctrl-C, since a read may block for ever. The program is about to exit.
func interruptibly(ctx context.Context, do func() error) error {
	done := make(chan error, 1)
	go func() { done <- do() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select { // Unless it is blocked, it stops too, and removes its unfinished output.
	case <-done:
	case <-time.After(time.Second / 4):
	}
	return ctx.Err()
}

// arguments wants exactly the named arguments.
func arguments(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("%s is missing", names[len(args)])
		case len(args) > len(names):
			return fmt.Errorf("%q is one argument too many", args[len(names)])
		}
		return nil
	}
}

func say(w io.Writer, notes ...string) {
	for _, note := range notes {
		fmt.Fprintf(w, "Note: %s.\n", note)
	}
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
