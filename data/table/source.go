package table

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// How a file is written is judged by a sample of at most so many rows and bytes,
// and its delimiter and header by the sample's first rows.
const sampleRows, sampleBytes, topRows = 20_000, 1 << 20, 200

// foreign matches the start of JSON, HTML, XML, and most binary files.
var foreign = regexp.MustCompile(`(?i)^(BZh\d1AY&SY|PAR1\x15|%PDF-|\s*((\[\s*)?\{\s*"|<(!doctype|html|\?xml|table)))|(\x00[^\x00]*){3}`)

// openFile settles a file's format and delimiter.
func openFile(r io.Reader, name string, d Dialect) (*file, error) {
	f := &file{place: place{file: name, spell: d.Spell}, dialect: d, format: d.Format, close: func() error { return nil }}
	raw := bufio.NewReaderSize(r, 1<<18)
	if magic, _ := raw.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(raw)
		if err != nil {
			return nil, f.unreadable(err)
		}
		raw = bufio.NewReader(unzipped)
	}
	if magic, _ := raw.Peek(4); f.format == formatXLSX || string(magic) == "PK\x03\x04" {
		return f, f.openSheet(raw)
	}
	f.lines = bufio.NewScanner(raw)
	if first, _ := raw.Peek(1); string(first) >= "\xef" { // It may start a byte-order mark.
		f.lines = bufio.NewScanner(transform.NewReader(raw, unicode.BOMOverride(transform.Nop)))
	}
	f.lines.Buffer(make([]byte, 1<<16), MaxLineBytes)
	f.lines.Split(anyLineEnd())
	for f.line < d.Skip && f.lines.Scan() {
		f.line++
	}
	for size, rows := 0, 0; rows < topRows && (size < sampleBytes || len(f.ahead) < 8) && f.lines.Scan(); {
		line := f.lines.Text()
		if f.ahead, size = append(f.ahead, line), size+len(line)+1; line != "" && line[0] != '#' && line[0] != '%' {
			rows++
		}
	}
	head := strings.Join(f.ahead, "\n")
	switch {
	case foreign.MatchString(head[:min(len(head), 1024)]):
		return nil, f.errorf(0, "this is JSON, HTML or binary, such as an old .xls or an archive; save the table as .xlsx, or as CSV in UTF-8")
	case f.lines.Err() != nil:
		return nil, f.unreadable(f.lines.Err())
	case trim(head) == "":
		return nil, f.errorf(0, "the file is empty")
	case f.format == "" && arffStart.MatchString(head):
		f.format = formatARFF
	case f.format == "" && d.Delimiter == "" && looksLikeLIBSVM(f.ahead):
		f.format = formatLIBSVM
	case cmp.Or(f.format, formatCSV) == formatCSV:
		f.format, f.delimiter = formatCSV, f.findDelimiter()
	}
	return f, nil
}

// anyLineEnd splits at LF, CRLF and the lone CR that Excel writes on a Mac.
func anyLineEnd() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 && bytes.IndexByte(data[searched:], '\r') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		n, line, err := bufio.ScanLines(data, atEOF)
		if cr := bytes.IndexByte(data[:cmp.Or(n, len(data))], '\r'); cr >= 0 && cr+1 < len(data) && data[cr+1] != '\n' {
			return cr + 1, data[:cr], nil
		}
		return n, line, err
	}
}

// nextLine returns io.EOF after the last. The next call overwrites the line.
func (f *file) nextLine() (line []byte, err error) {
	switch {
	case len(f.ahead) > 0:
		line, f.ahead = []byte(f.ahead[0]), f.ahead[1:]
	case f.lines.Scan() && f.lines.Err() == nil:
		line = f.lines.Bytes()
	default:
		return nil, f.unreadable(cmp.Or(f.lines.Err(), io.EOF))
	}
	f.line, f.bytes = f.line+1, f.bytes+len(line)+1
	return line, nil
}

func (f *file) unreadable(err error) error {
	switch {
	case errors.Is(err, io.EOF):
		return err
	case errors.Is(err, bufio.ErrTooLong):
		return f.errorf(f.line+len(f.ahead)+1, "the line is longer than the limit of %d MiB; a table has one row a line", MaxLineBytes>>20)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return f.errorf(0, "the file is cut short; copy or compress it again")
	}
	return f.wrap(0, err)
}

// A row is a line of a file, or several if a cell has line breaks. A blank line has no cells.
type row struct {
	line   int
	cells  []string
	quoted bool // it starts with a quote
}

func (r row) String() string { return quote(strings.Join(r.cells, ",")) }

func (r row) hashed() bool { return !r.quoted && strings.HasPrefix(r.at(0), "#") }

// at is cell j, or nothing if the row is shorter.
func (r row) at(j int) string {
	if j < len(r.cells) {
		return r.cells[j]
	}
	return ""
}

// used is the number of cells without the empty ones at the end.
func (r row) used() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// filled lists the cells that are not empty.
func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

// fits says whether the row has so many cells, and only empty ones after them.
func (r row) fits(width int) bool { return r.used() <= width && width <= len(r.cells) }
