package table

import (
	"bytes"
	"io"
	"regexp"
	"slices"
)

// sampleRows is how many rows decide on the delimiter and the header.
const sampleRows = 200

// A file is a source whose way of writing is known.
type file struct {
	*source
	spelling
	libsvm    bool
	delimiter delimiter
	sample    []record // the first rows that are not blank
	header    []byte   // its line, if that would be recognised when repeated
	names     []string // nil without a header
	modes     []mode   // one for each column
	notes     notes
	tail      tail
}

var sepLine = regexp.MustCompile(`^"?sep=(.)"?[,;\t]*\n`)

// openFile settles the format and the delimiter.
func openFile(r io.Reader, name string, d Dialect) (*file, error) {
	s, err := openSource(r, name)
	if err != nil {
		return nil, err
	}
	if err := s.skip(d.Skip); err != nil {
		return nil, err
	}
	f := &file{source: s, spelling: spelling{missing: d.Missing}}
	if err := f.skipPreamble(); err != nil {
		return nil, err
	}
	if len(trim(s.pending)) == 0 {
		return nil, f.errorf(0, "the file is empty")
	}
	if d.Decimal != "" {
		f.mark = d.Decimal[0]
	}
	if d.Format == formatLIBSVM || d.Format == "" && d.Delimiter == "" && looksLikeLIBSVM(s.head()) {
		f.beLIBSVM()
		return f, nil
	}
	f.delimiter, _ = delimiterNamed(d.Delimiter)
	if m := sepLine.FindSubmatch(s.head()); m != nil {
		if said, ok := delimiterNamed(string(m[1])); ok && f.delimiter == 0 {
			f.delimiter = said
		}
		s.drop(len(m[0]))
	}
	if f.delimiter == 0 {
		f.delimiter = sniffDelimiter(s.head())
	}
	return f, f.split(f.delimiter)
}

// skipPreamble drops blank lines and plain comments, which may outnumber the
// sample. It keeps the last comment, which may be the header.
func (f *file) skipPreamble() error {
	for {
		end, keep := 0, 0
		for line := range bytes.Lines(f.head()) {
			if line[0] == '#' && (line[1] == ' ' || line[1] == '#' || !bytes.ContainsAny(line, "\t;|, ")) {
				f.tail.skipped += min(1, end-keep)
				keep = end
			} else if line[0] != '\n' {
				break
			} else if keep == end {
				keep++
			}
			end += len(line)
		}
		if keep == 0 {
			return nil
		}
		f.drop(keep)
		if err := f.fill(blockBytes); err != nil {
			return err
		}
	}
}

func (f *file) beLIBSVM() { f.libsvm, f.mark, f.modes = true, '.', []mode{asText} }

// split takes the sample, with the given delimiter.
func (f *file) split(d delimiter) error {
	f.delimiter, f.semicolons = d, d == ';'
	f.sample = d.sample(f.head())
	if len(f.sample) == 0 {
		return f.noRows()
	}
	if r := slices.IndexFunc(f.sample, func(r record) bool { return len(r.cells) > MaxInputs+1 }); r >= 0 {
		return f.errorf(f.lineOf(f.sample[r]), "the row has more than the limit of %s; a table has a row for each sample", count(MaxInputs, "", "columns"))
	}
	return nil
}

func (f *file) noRows() error { return f.errorf(0, "the file has no rows of data") }

// lineOf is the line of a record of the sample.
func (f *file) lineOf(r record) int { return f.line + countLines(f.pending[:r.start]) }
