package table

import (
	"fmt"
	"strings"
)

// Limits on a file. Past one of them, reading stops with an [Error].
const (
	MaxLineBytes        = 16 << 20 // one row
	MaxWordBytes        = 1000     // a name, a category or a class
	MaxInputs           = 50_000   // columns of the file or of the matrix, and a LIBSVM index
	MaxCategories       = 1000     // in one column
	MaxForcedCategories = 10_000   // in one column of Options.Categorical
	MaxClasses          = 1000
)

// A Task is what the label asks of a model.
type Task string

// The tasks.
const (
	Regression     Task = "regression"
	Classification Task = "classification"
)

const (
	formatCSV    = "csv"
	formatLIBSVM = "libsvm"
)

// A Dialect says how a file is written. A field left empty is detected.
type Dialect struct {
	Format    string   // "csv" (any delimiter) or "libsvm"
	Delimiter string   // one character, "tab", or "space" for runs of spaces and tabs
	Decimal   string   // "." or ","
	Header    string   // "yes" or "no"
	Skip      int      // lines to drop from the top
	Missing   []string // further spellings of a missing cell
}

// Options say how to read a training file. A column is given by its name or
// else by its position, counted from 1, or from the end if negative.
type Options struct {
	Dialect
	Label       string   // by default the last column that is not ignored
	Ignore      []string // columns to leave out
	Categorical []string // columns of categories, whatever they look like
	Task        Task     // by default inferred from the label
	MaxMemory   uint64   // bytes; by default the machine's
}

// Validate reports a field with a value that means nothing.
func (d Dialect) Validate() error {
	if _, ok := delimiterNamed(d.Delimiter); !ok {
		return fmt.Errorf("--delimiter must be tab, space or one punctuation mark, not %q", d.Delimiter)
	}
	switch {
	case d.Format != "" && d.Format != formatCSV && d.Format != formatLIBSVM:
		return fmt.Errorf("--format must be csv or libsvm, not %q", d.Format)
	case d.Decimal != "" && d.Decimal != "." && d.Decimal != ",":
		return fmt.Errorf(`--decimal must be "." or ",", not %q`, d.Decimal)
	case d.Header != "" && d.Header != "yes" && d.Header != "no":
		return fmt.Errorf("--header must be yes or no, not %q", d.Header)
	case d.Skip < 0:
		return fmt.Errorf("--skip must not be negative, but is %d", d.Skip)
	}
	return nil
}

// Validate reports a field with a value that means nothing.
func (o Options) Validate() error {
	if o.Task != "" && o.Task != Regression && o.Task != Classification {
		return fmt.Errorf("--task must be regression or classification, not %q", o.Task)
	}
	return o.Dialect.Validate()
}

// delimiterNamed returns 0 for the empty name.
func delimiterNamed(name string) (d delimiter, ok bool) {
	switch name {
	case "":
		return 0, true
	case "tab", `\t`:
		return '\t', true
	case "space":
		return ' ', true
	}
	return delimiter(name[0]), len(name) == 1 && strings.IndexByte(",;|\t :~^!@&*/\\=_\x01\x1f", name[0]) >= 0
}
