package table

import (
	"errors"
	"slices"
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

const formatCSV, formatARFF, formatLIBSVM, formatXLSX = "csv", "arff", "libsvm", "xlsx"

// A Dialect says how a file is written. A field left empty is detected.
type Dialect struct {
	Format    string   // "csv" (any delimiter), "arff", "libsvm" or "xlsx"
	Sheet     string   // the name of a workbook's sheet
	Delimiter string   // one character, "tab", or "space" for runs of spaces and tabs
	Decimal   string   // "." or ","
	DateOrder string   // "dmy" or "mdy"
	Header    string   // "yes" or "no"
	Skip      int      // lines to drop from the top
	Missing   []string // further spellings of a missing cell

	// Spell words the settings that errors and notes advise, so that a program
	// can name its own flags. By default they are fields, as in Decimal: ",".
	Spell func(Setting) string
}

// Options say how to read a training file. A column is given by its name or
// else by its position, counted from 1, or from the end if negative.
type Options struct {
	Dialect
	Label       string   // by default the last column that is not ignored
	Ignore      []string // columns to leave out
	Use         []string // columns to take as inputs, though they look like IDs or free text
	Categorical []string // columns of categories, whatever they look like
	Group       string   // a column whose rows belong together if their cells are the same; it is no input
	Time        string   // a column of numbers or dates that puts the rows in order
	Task        Task     // by default inferred from the label
	MaxMemory   uint64   // bytes; by default the machine's
}

// Validate reports a field with a value that means nothing.
func (d Dialect) Validate() error {
	errs := []error{
		d.oneOf("Format", d.Format, formatCSV, formatARFF, formatLIBSVM, formatXLSX), d.oneOf("Decimal", d.Decimal, ".", ","),
		d.oneOf("DateOrder", d.DateOrder, dayFirst, monthFirst), d.oneOf("Header", d.Header, "yes", "no"),
	}
	if d.Delimiter != "" && delimiterNamed(d.Delimiter) == 0 {
		errs = append(errs, errors.New(advise(d.Spell, "%s must be tab, space or one punctuation mark, not %q", option("Delimiter"), d.Delimiter)))
	}
	if d.Skip < 0 {
		errs = append(errs, errors.New(advise(d.Spell, "%s must not be negative, but is %d", option("Skip"), d.Skip)))
	}
	return errors.Join(errs...)
}

// Validate reports a field with a value that means nothing.
func (o Options) Validate() error {
	return errors.Join(o.oneOf("Task", string(o.Task), string(Regression), string(Classification)), o.Dialect.Validate())
}

func (d Dialect) oneOf(field, value string, allowed ...string) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return errors.New(advise(d.Spell, `%s must be "%s", not %q`, option(field), strings.Join(allowed, `" or "`), value))
}
