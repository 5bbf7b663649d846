package table

import (
	"bytes"
	"iter"
	"unicode"
)

// A delimiter separates cells. The space stands for any run of spaces and tabs.
type delimiter byte

func (d delimiter) String() string {
	switch d {
	case '\t':
		return "tab"
	case ' ':
		return "space"
	}
	return string(rune(d))
}

func (d delimiter) pads(c byte) bool { return c == ' ' || c == '\t' && d != '\t' }

func (d delimiter) ends(c byte) bool { return c == byte(d) || c == '\n' || c == '\t' && d == ' ' }

// cell returns the cell that starts at text[i], without padding and quotes,
// and the index of the delimiter or line feed after it. The text ends in a
// line feed.
func (d delimiter) cell(text []byte, i int) (cell []byte, end int) {
	for d.pads(text[i]) {
		i++
	}
	closed := -1
	if end = i; text[i] == '"' {
		closed = closingQuote(text, i)
		end = max(end, closed)
	}
	for !d.ends(text[end]) {
		end++
	}
	cell = trim(text[i:end])
	if closed >= 0 && len(cell) == closed+1-i {
		if cell = trim(text[i+1 : closed]); bytes.IndexByte(cell, '"') >= 0 {
			cell = bytes.ReplaceAll(cell, []byte(`""`), []byte(`"`))
		}
	}
	return cell, end
}

// after steps over the end of a cell, and says whether the row ends there.
func (d delimiter) after(text []byte, end int) (next int, last bool) {
	if d == ' ' {
		for d.pads(text[end]) {
			end++
		}
		if text[end] != '\n' {
			return end, false
		}
	}
	return end + 1, text[end] == '\n'
}

// closingQuote finds the partner of the quote at text[open], or returns -1.
func closingQuote(text []byte, open int) int {
	for i := open + 1; ; i += 2 {
		n := bytes.IndexByte(text[i:], '"')
		if n < 0 {
			return -1
		}
		if i += n; i+1 == len(text) || text[i+1] != '"' {
			return i
		}
	}
}

// wholeRows is the length of the complete rows that text starts with. It
// follows cell's rule, that only a cell's first character opens a quote.
func (d delimiter) wholeRows(text []byte) (n int) {
	for i, plain := 0, 0; ; { // No quote is open from plain on.
		open := bytes.IndexByte(text[i:], '"')
		if open < 0 {
			open = len(text) - i
		}
		open += i
		if feed := bytes.LastIndexByte(text[i:open], '\n'); feed >= 0 {
			n = i + feed + 1
		}
		if open == len(text) {
			return n
		}
		start := open
		for start > plain && d != ' ' && d.pads(text[start-1]) {
			start--
		}
		if i = open + 1; start == 0 || d.ends(text[start-1]) {
			if i = closingQuote(text, open) + 1; i == 0 {
				return n
			}
			plain = i
		}
	}
}

// trim removes white space of any script, and invisible marks, from both ends.
func trim(b []byte) []byte {
	if n := len(b); n == 0 || b[0]-'!' <= '~'-'!' && b[n-1]-'!' <= '~'-'!' {
		return b
	}
	return bytes.TrimFunc(b, func(r rune) bool {
		return unicode.IsSpace(r) || r == 0 || r == '\x1a' || r == '\u200b' || r == '\ufeff'
	})
}

// A record is one row, split into cells. Only the rows that need a second look
// are made into records.
type record struct {
	cells      [][]byte
	text       []byte // as it stands in the file, with its line feed
	start, end int
}

// record splits the row at text[start]. It stops collecting past MaxInputs.
func (d delimiter) record(text []byte, start int) record {
	r := record{start: start, end: start}
	for last := false; !last; {
		cell, end := d.cell(text, r.end)
		if len(r.cells) <= MaxInputs+1 {
			r.cells = append(r.cells, cell)
		}
		r.end, last = d.after(text, end)
	}
	r.text = text[start:r.end]
	return r
}

// all splits the rows of text that are not blank.
func (d delimiter) all(text []byte) iter.Seq[record] {
	return func(yield func(record) bool) {
		for i := 0; i < len(text); {
			r := d.record(text, i)
			if i = r.end; !r.blank() && !yield(r) {
				return
			}
		}
	}
}

// sample splits the first rows of text that are not blank.
func (d delimiter) sample(text []byte) (rows []record) {
	for r := range d.all(text) {
		if rows = append(rows, r); len(rows) == sampleRows {
			break
		}
	}
	return rows
}

// at is cell j, or nothing if the row is shorter.
func (r record) at(j int) []byte {
	if j < len(r.cells) {
		return r.cells[j]
	}
	return nil
}

// used is the number of cells without the empty ones at the end.
func (r record) used() int {
	n := len(r.cells)
	for n > 0 && len(r.cells[n-1]) == 0 {
		n--
	}
	return n
}

// filled is the number of cells that are not empty.
func (r record) filled() (n int) {
	for _, c := range r.cells {
		n += min(1, len(c))
	}
	return n
}

// blank is true of empty lines and bare delimiters. A lone "" is how a table of
// one column writes a missing cell.
func (r record) blank() bool { return r.used() == 0 && string(r.text) != "\"\"\n" }

// fits says whether the row has so many cells, and only empty ones after them.
func (r record) fits(width int) bool { return r.used() <= width && width <= len(r.cells) }

// comment tells "# remark" from a row that starts with #N/A or #ff0000.
func (r record) comment(width int) bool {
	return r.text[0] == '#' && (!r.fits(width) || r.text[1] == ' ')
}
