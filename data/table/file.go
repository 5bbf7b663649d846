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

	lines       *bufio.Scanner
	ahead       []string // lines that are scanned but not taken
	line, bytes int      // taken so far
	read        func() (row, error)
	close       func() error

	sample      []row    // rows that are read but not taken
	header      []string // as it would be if it came again
	names       []string // nil without a header
	nominal     []bool   // the columns that ARFF declares to hold categories
	width       int
	widest      int    // the width, if trailing delimiters were taken for empty cells
	shownOrder  string // of day and month, by the first date of the sample that has one reading
	top         int    // the line where the data start
	numberFirst bool   // the first column holds numbers, so a phrase there is no cell

	rows, blanks int   // rows so far, and the blank lines since
	last         row   // the last row so far
	totals       int   // rows that start like one of totals
	footer       error // what is wrong with the lines after the last row, should more rows follow
}

// start takes the sample and the header. Known judges a row by what the caller expects.
func (f *file) start(known func(row) verdict) (err error) {
	switch f.format {
	case formatCSV:
		f.read = f.csvRows()
	case formatARFF:
		err = f.readAttributes()
	}
	for cells := 0; err == nil && len(f.sample) < sampleRows && (max(cells, f.bytes) < sampleBytes || len(f.sample) < 8); {
		var r row
		if r, err = f.read(); len(r.cells) > MaxInputs+2 {
			return f.errorf(r.line, "the row has more than the limit of %s; a table has a row for each sample", count(MaxInputs, "column"))
		} else if err == nil {
			f.sample, f.width, cells = append(f.sample, r), max(f.width, len(r.cells)), cells+len(r.cells)
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	f.sample = mapped(f.sample, f.padded)
	if f.width = len(f.names); f.names == nil {
		if err := f.findHeader(known); err != nil {
			return err
		}
	}
	for _, name := range f.names {
		if err := f.checkWord(max(0, f.top-1), name); err != nil {
			return err
		}
	}
	return nil
}

// padded restores a row's last empty cells, which a sheet does not store.
func (f *file) padded(r row) row {
	if f.format == formatXLSX && r.cells != nil {
		r.cells = append(r.cells, make([]string, max(0, f.width-len(r.cells)))...)
	}
	return r
}

var totalWord = regexp.MustCompile(`(?i)^(# )?((grand |sub)?totals?|sum):?$`)

func (r row) isTotal() bool {
	i := slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })
	return i >= 0 && !strings.ContainsAny(r.cells[i][:1], "-0123456789") && totalWord.MatchString(r.cells[i])
}

// isComment tells "# remark" from a row that starts with #N/A or "# 2 pencil".
func (f *file) isComment(r row) bool {
	if !r.hashed() || f.predicting && f.delimiter != ' ' && (r.used() > 1 && r.fits(f.width) || slices.ContainsFunc(r.cells[1:], isFigure)) {
		return false
	}
	spaced := strings.HasPrefix(r.cells[0], "# ") || r.cells[0] == "#" && f.delimiter == ' '
	return !r.fits(f.width) || spaced && (f.numberFirst || r.isTotal() && !f.predicting)
}

// nextRows returns up to so many rows of data, and the error that follows them.
func (f *file) nextRows(most int) (rows []row, err error) {
	for end := f.bytes + MaxLineBytes; err == nil && len(rows) < most && f.bytes < end; {
		var r row
		if len(f.sample) > 0 {
			r, f.sample = f.sample[0], f.sample[1:]
		} else if r, err = f.read(); err != nil {
			return rows, f.finish(err)
		}
		if r.cells == nil {
			f.blanks++
			continue
		}
		for ; f.blanks > 0; f.blanks-- { // Blank lines count only if something follows them.
			if f.width == 1 {
				rows = append(rows, row{line: r.line - f.blanks, cells: []string{""}})
			} else {
				f.skipped("empty", r.line-f.blanks)
			}
		}
		rows, err = f.appendData(rows, f.padded(r))
	}
	return rows, err
}

func (f *file) appendData(rows []row, r row) ([]row, error) {
	phrase := r.used() == 1 && f.width > 1 && f.isWord(r.cells[0]) && strings.ContainsAny(r.cells[0], " `")
	switch {
	case r.used() == 0 && f.width > 1:
		f.skipped("empty", r.line)
	case f.isComment(r), slices.Equal(r.cells, f.header):
		f.skipped("a comment, a footer or a repeated header", r.line)
	case phrase && (len(r.cells) == 1 || f.width > 2 && (!f.predicting || f.numberFirst)):
		if f.skipped("a comment, a footer or a repeated header", r.line); f.footer == nil && (len(r.cells) == 1 || f.predicting) {
			f.footer = f.misshapen(row{line: r.line, cells: r.cells[:1]})
		}
	case !r.fits(f.width):
		return rows, f.misshapen(r)
	default:
		if f.rows, f.last = f.rows+1, r; r.isTotal() {
			f.totals++
		}
		return append(rows, r), f.footer
	}
	return rows, nil
}

func (f *file) skipped(what string, line int) {
	f.notes.add("skipped as "+what, "line "+strconv.Itoa(line))
}

func (f *file) misshapen(r row) error {
	return f.errorf(r.line, "%s has %s where the table has %d; give every cell, quote any that holds the delimiter, start a remark with #, or see %s and %s",
		r, count(len(r.cells), "cell"), f.width, option("Delimiter"), option("Skip"))
}

// finish checks the end of the file, if that is what err says.
func (f *file) finish(err error) error {
	switch {
	case !errors.Is(err, io.EOF):
	case f.rows == 0:
		return f.errorf(0, "the file has no rows of data")
	case f.totals == 1 && f.last.isTotal() && !f.predicting:
		return f.errorf(f.last.line, `%s looks like a row of totals; delete it, or start it with "# "`, f.last)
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
