package table

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"regexp"
	"slices"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const blockBytes = 1 << 20

// A source hands out a file's text in blocks of whole rows. Every line ends in
// a line feed, the last too.
type source struct {
	place
	r       io.Reader
	pending []byte // read, but not handed out
	line    int    // the number of pending's first line
	afterCR bool
	eof     bool
}

// openSource reads enough of a file to tell how it is written.
func openSource(r io.Reader, name string) (*source, error) {
	s := &source{place: place{file: name}, line: 1}
	buffered := bufio.NewReaderSize(r, 1<<16)
	r = buffered
	magic, err := buffered.Peek(2)
	if err == nil && string(magic) == "\x1f\x8b" {
		r, err = gzip.NewReader(r)
	} else if errors.Is(err, io.EOF) {
		err = nil
	}
	if err != nil {
		return nil, s.readError(err)
	}
	s.r = transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	if err := s.fill(blockBytes); err != nil {
		return nil, err
	}
	if what := foreign(s.pending); what != "" {
		return nil, s.errorf(0, "this is %s", what)
	}
	for !s.eof && len(s.pending) <= MaxLineBytes && countLines(s.pending) < 2*maxTitleRows {
		if err := s.fill(2 * len(s.pending)); err != nil {
			return nil, err
		}
	}
	if !s.eof && countLines(s.pending) == 0 {
		return nil, s.tooLong()
	}
	return s, nil
}

var foreignFormats = []struct {
	start *regexp.Regexp
	what  string
}{
	{regexp.MustCompile(`^PK\x03\x04`), "a zip archive or a spreadsheet such as .xlsx, not text; unpack it, or save the sheet as CSV"},
	{regexp.MustCompile(`^(BZh\d1AY&SY|.7zXZ\x00)`), "compressed, but not with gzip; unpack it first"},
	{regexp.MustCompile(`^(PAR1\x15|.NUMPY|%PDF-)`), "a Parquet, NumPy or PDF file, not text; save the table as CSV"},
	{regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`), "JSON; save the table as CSV"},
	{regexp.MustCompile(`(?i)^\s*<(!doctype|html|\?xml|table)`), "HTML or XML; save the table as CSV"},
	{regexp.MustCompile(`\x00[^\x00]*\x00[^\x00]*\x00`), "binary, or UTF-16 without a byte-order mark; save the table as CSV in UTF-8"},
}

// foreign describes a file that was given by mistake.
func foreign(head []byte) string {
	for _, f := range foreignFormats {
		if f.start.Match(head[:min(len(head), 1024)]) {
			return f.what
		}
	}
	return ""
}

// fill reads until size bytes are pending or the file ends.
func (s *source) fill(size int) error {
	s.pending = slices.Grow(s.pending, max(0, size+1-len(s.pending)))
	for !s.eof && len(s.pending) < size {
		free := s.pending[len(s.pending):size]
		n, err := s.r.Read(free)
		s.pending = s.pending[:len(s.pending)+s.unifyLineEnds(free[:n])]
		if s.eof = errors.Is(err, io.EOF); err != nil && !s.eof {
			return s.readError(err)
		}
	}
	if n := len(s.pending); s.eof && n > 0 && s.pending[n-1] != '\n' {
		s.pending = append(s.pending, '\n')
	}
	return nil
}

// unifyLineEnds turns CRLF and CR into LF in place, and returns the new length.
func (s *source) unifyLineEnds(b []byte) (n int) {
	for rest := b; len(rest) > 0; {
		if s.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		var line []byte
		line, rest, s.afterCR = bytes.Cut(rest, []byte{'\r'})
		n += copy(b[n:], line)
		if s.afterCR {
			b[n] = '\n'
			n++
		}
	}
	return n
}

// head is the whole lines that are pending.
func (s *source) head() []byte { return s.pending[:bytes.LastIndexByte(s.pending, '\n')+1] }

// drop discards the first n pending bytes.
func (s *source) drop(n int) {
	s.line += countLines(s.pending[:n])
	s.pending = s.pending[n:]
}

// skip discards n lines.
func (s *source) skip(n int) error {
	for ; n > 0 && len(s.pending) > 0; n-- {
		end := bytes.IndexByte(s.pending, '\n')
		if end < 0 {
			return s.tooLong()
		}
		if s.drop(end + 1); bytes.IndexByte(s.pending, '\n') < 0 {
			if err := s.fill(MaxLineBytes); err != nil {
				return err
			}
		}
	}
	return s.fill(blockBytes)
}

// next puts the next rows into b, or returns io.EOF. The length of the whole
// rows that some text starts with is whole(text).
func (s *source) next(b *block, whole func([]byte) int) error {
	for size := blockBytes; ; size *= 2 {
		if err := s.fill(size); err != nil {
			return err
		}
		if len(s.pending) == 0 {
			return io.EOF
		}
		n := whole(s.pending[:min(size, len(s.pending))])
		switch {
		case n > 0:
			b.text, b.line = s.pending[:n], s.line
			s.drop(n)
			if len(s.pending) < blockBytes { // Trade buffers, so that only the broken row is copied.
				b.buffer, s.pending = b.text, append(b.buffer[:0], s.pending...)
			} else {
				b.buffer = append(b.buffer[:0], b.text...)
				b.text = b.buffer
			}
			return nil
		case s.eof && size >= len(s.pending), size >= MaxLineBytes && countLines(s.pending[:size]) > 0:
			return s.errorf(s.line, "a quote opens in this row and never closes; close it or remove it")
		case size >= MaxLineBytes:
			return s.tooLong()
		}
	}
}

func (s *source) tooLong() error {
	return s.errorf(s.line, "the line is longer than the limit of %s; a table has one row a line", humanize.IBytes(MaxLineBytes))
}

func (s *source) readError(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return s.errorf(0, "the file is cut short (%w); copy or compress it again", err)
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return s.errorf(0, "cannot be read: %w", err)
}

func countLines(text []byte) int { return bytes.Count(text, []byte{'\n'}) }
