package table

import (
	"bufio"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A file hands out the rows of a table, whatever its format.
type file struct {
	place
	notation
	dialect    Dialect
	format     string
	delimiter  rune
	predicting bool // every row with content must be answered
	notes      notes

	lines *bufio.Scanner
	ahead []string // lines that are scanned but not taken
	line  int      // the last that was taken
	read  func() (row, error)
	close func() error

	sample  []row // rows that are read but not taken
	header  row
	names   []string // nil without a header
	nominal []bool   // the columns that ARFF declares to hold categories
	width   int
	widest  int // the width, if trailing delimiters were taken for empty cells

	rows, nextAt int   // rows so far, and the line after the last
	numberFirst  bool  // the first column holds numbers
	last         row   // the last row so far
	totals       int   // rows that start like one of totals
	footer       error // what is wrong with the lines after it, should more rows follow
}

// start takes the sample and the header. Known judges a row by what the caller expects.
func (f *file) start(known func(row) verdict) error {
	switch f.format {
	case formatCSV:
		f.read = f.csvRows()
	case formatARFF:
		if err := f.readAttributes(); err != nil {
			return err
		}
	}
	for size := 0; len(f.sample) < sampleRows && (size < sampleBytes || len(f.sample) < 8); {
		r, err := f.read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if len(r.cells) > MaxInputs+2 {
			return f.errorf(r.line, "the row has more than the limit of %s; a table has a row for each sample", count(MaxInputs, "column"))
		}
		f.sample, size = append(f.sample, r), size+max(len(r.text), len(r.cells))
	}
	if f.format == formatXLSX { // A sheet does not store a row's last empty cells.
		for _, r := range f.sample {
			f.width = max(f.width, len(r.cells))
		}
		f.sample = mapped(f.sample, f.padded)
	}
	if f.width = len(f.names); f.names == nil {
		if err := f.findHeader(known); err != nil {
			return err
		}
	}
	for _, name := range f.names {
		if err := f.checkWord(f.header.line, name); err != nil {
			return err
		}
	}
	return nil
}

func (f *file) padded(r row) row {
	r.cells = append(r.cells, make([]string, max(0, f.width-len(r.cells)))...)
	return r
}

var totalWord = regexp.MustCompile(`(?i)^(# )?((grand |sub)?totals?|sum):?$`)

func (r row) isTotal() bool {
	i := slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })
	return i >= 0 && !strings.ContainsAny(r.cells[i][:1], "-0123456789") && totalWord.MatchString(r.cells[i])
}

// isComment tells "# remark" from a row that starts with #N/A or "# 2 pencil".
func (f *file) isComment(r row) bool {
	if !strings.HasPrefix(r.text, "#") || f.predicting && f.delimiter != ' ' && (r.used() > 1 && r.fits(f.width) || slices.ContainsFunc(r.cells[1:], isFigure)) {
		return false
	}
	return !r.fits(f.width) || strings.HasPrefix(r.text, "# ") && (f.numberFirst || r.isTotal())
}

// next returns the next row of data, or io.EOF.
func (f *file) next() (r row, err error) {
	for {
		if len(f.sample) == 0 {
			if r, err = f.read(); err != nil {
				return r, f.finish(err)
			}
			f.sample = append(f.sample, r)
		}
		r = f.sample[0]
		for f.nextAt > 0 && f.nextAt < r.line { // Blank lines came between.
			if f.nextAt++; f.width == 1 {
				return row{line: f.nextAt - 1, cells: []string{""}}, nil
			}
			f.skipped("empty", f.nextAt-1)
		}
		if f.sample = f.sample[1:]; f.nextAt > 0 {
			f.nextAt = r.end()
		}
		if keep, err := f.holdsData(&r); keep || err != nil {
			return r, err
		}
	}
}

func (f *file) holdsData(r *row) (bool, error) {
	if f.format == formatXLSX {
		*r = f.padded(*r)
	}
	phrase := r.used() == 1 && f.width > 1 && f.isWord(r.cells[0]) && strings.ContainsAny(r.cells[0], " `")
	switch {
	case r.used() == 0 && f.width > 1:
		f.skipped("empty", r.line)
	case r.used() == 0 && r.text != `""` && f.nextAt > 0:
		f.nextAt = r.line // It is a missing cell only if a row follows.
	case f.isComment(*r), f.header.text != "" && r.text == f.header.text:
		f.skipped("a comment, a footer or a repeated header", r.line)
	case phrase && (len(r.cells) == 1 || f.width > 2 && (!f.predicting || f.numberFirst)):
		if f.skipped("a comment, a footer or a repeated header", r.line); f.footer == nil && (len(r.cells) == 1 || f.predicting) {
			f.footer = f.misshapen(row{r.line, r.text, r.cells[:1]})
		}
	case f.swallowsRows(*r):
		return false, f.unclosed(*r)
	case !r.fits(f.width):
		return false, f.misshapen(*r)
	default:
		if f.rows, f.last = f.rows+1, *r; r.isTotal() {
			f.totals++
		}
		return true, f.footer
	}
	return false, nil
}

func (f *file) skipped(what string, line int) {
	f.notes.add("skipped as "+what, "line "+strconv.Itoa(line))
}

func (f *file) misshapen(r row) error {
	return f.errorf(r.line, "%s has %s where the table has %d; give every cell, quote any that holds the delimiter, start a remark with #, or see %s and %s",
		quote(r.text), count(len(r.cells), "cell"), f.width, option("Delimiter"), option("Skip"))
}

// finish checks the end of the file, if that is what err says.
func (f *file) finish(err error) error {
	switch {
	case !errors.Is(err, io.EOF):
	case f.rows == 0:
		return f.errorf(0, "the file has no rows of data")
	case f.totals == 1 && f.last.isTotal() && !f.predicting:
		return f.errorf(f.last.line, `%s looks like a row of totals; delete it, or start it with "# "`, quote(f.last.text))
	}
	return err
}

// columnAt is the place of the file's column j.
func (f *file) columnAt(j int) place {
	return place{file: f.file, name: row{cells: f.names}.at(j), column: j + 1, spell: f.spell}
}

// find returns the column that an option names.
func (f *file) find(s Setting) (int, error) {
	position, err := strconv.Atoi(s.Value)
	if position < 0 {
		position += f.width + 1
	}
	for _, form := range nameForms {
		switch found := indices(f.names, func(name string) bool { return form(name) == form(s.Value) }); {
		case len(found) > 1:
			return 0, f.errorf(0, "%s: columns %d and %d both have that name; rename one, or give a position", s, found[0]+1, found[1]+1)
		case len(found) == 1:
			return found[0], nil
		}
	}
	switch {
	case err == nil && position >= 1 && position <= f.width && f.format != formatLIBSVM:
		return position - 1, nil
	case f.names == nil:
		return 0, f.errorf(0, "%s: the file has no header, so give a position from 1 to %d", s, f.width)
	}
	return 0, f.errorf(0, "%s: no such column; the %d columns are %s", s, f.width, listNames(f.names))
}

func indices[T any](all []T, wanted func(T) bool) (found []int) {
	for i, v := range all {
		if wanted(v) {
			found = append(found, i)
		}
	}
	return found
}
