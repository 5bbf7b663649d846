package table

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"
)

// delimiterNamed returns 0 if there is none of that name. The space stands for any run of spaces and tabs.
func delimiterNamed(name string) rune {
	if len(name) == 1 && strings.ContainsAny(name, ",;|\t :~^!@&*/\\=_\x01\x1f") {
		return rune(name[0])
	}
	return map[string]rune{"tab": '\t', `\t`: '\t', "space": ' '}[name]
}

func delimiterName(d rune) string {
	return cmp.Or(map[rune]string{'\t': "tab", ' ': "space"}[d], strings.Trim(string(d), "\x00"))
}

// A csvRows hands encoding/csv one line at a time, and so knows each row's text.
type csvRows struct {
	*file
	parser *csv.Reader
	text   []byte
	handed int // bytes of it
}

func (f *file) csvRows() func() (row, error) {
	c := &csvRows{file: f}
	c.parser = csv.NewReader(c)
	c.parser.Comma, c.parser.FieldsPerRecord, c.parser.TrimLeadingSpace = f.delimiter, -1, f.delimiter == ' '
	return c.next
}

func (c *csvRows) takeLine() error {
	if len(c.text) > MaxLineBytes {
		return io.EOF
	}
	line, err := c.nextLine()
	if c.delimiter == ' ' {
		line = bytes.TrimSpace(bytes.ReplaceAll(line, []byte("\t"), []byte(" ")))
	}
	if err == nil {
		c.text = append(append(c.text, line...), '\n')
	}
	return err
}

// Read is for the parser alone.
func (c *csvRows) Read(p []byte) (n int, err error) {
	if c.handed == len(c.text) {
		err = c.takeLine()
	}
	n = copy(p, c.text[c.handed:])
	c.handed += n
	return n, err
}

func (c *csvRows) next() (r row, err error) {
	c.text, c.handed = c.text[:0], 0
	if err = c.takeLine(); err != nil || len(bytes.Trim(c.text, " \n\x00\x1a")) == 0 {
		return row{line: c.line}, err
	}
	r = row{line: c.line, quoted: c.text[0] == '"'}
	r.cells, err = c.parser.Read()
	_, misquoted := errors.AsType[*csv.ParseError](err)
	if misquoted && c.line == r.line {
		r.cells, misquoted = looseCells(string(c.text), c.delimiter)
		err = nil
	}
	if misquoted || c.line > r.line && c.swallowsRows(r) {
		return r, c.errorf(r.line, "a quote opens in this row and does not close with its cell; close it or remove it")
	}
	for j, cell := range r.cells {
		if cell != "" && (!visible(cell[0]) || !visible(cell[len(cell)-1])) {
			r.cells[j] = trim(cell)
		}
	}
	return r, err
}

func visible(ascii byte) bool { return '!' <= ascii && ascii <= '~' }

// swallowsRows tells two stray quotes from a cell of several lines: each line is as wide as the row.
func (c *csvRows) swallowsRows(r row) bool {
	for line := range bytes.Lines(c.text) {
		if bytes.Count(line, []byte{byte(c.delimiter)}) != len(r.cells)-1 {
			return false
		}
	}
	return len(r.cells)+c.line-r.line > 3
}

// looseCells splits a line that is not strict CSV, with a 5" nail or a space after a closing quote.
func looseCells(line string, delimiter rune) (cells []string, unclosed bool) {
	open := ""
	for piece := range strings.SplitSeq(line, string(delimiter)) {
		cell := trim(open + piece)
		switch {
		case strings.HasPrefix(cell, `"`) && strings.Count(cell, `"`)%2 == 1:
			open += piece + string(delimiter)
		case len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"':
			open, cells = "", append(cells, strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`))
		case cell != "" || delimiter != ' ':
			open, cells = "", append(cells, cell)
		}
	}
	return cells, open != ""
}

var sepLine = regexp.MustCompile(`^"?sep=(.)"?[,;\t]*$`)

// findDelimiter takes the one that the user or Excel's first line names. Otherwise it
// picks the one that gives most rows the same width, and leaves fewest cells with
// another delimiter in them. So 1,5;2,5 has two cells.
func (f *file) findDelimiter() rune {
	const candidates = "\t;|, "
	named := delimiterNamed(f.dialect.Delimiter)
	if m := sepLine.FindStringSubmatch(f.ahead[0]); m != nil {
		named, f.ahead, f.line = cmp.Or(named, delimiterNamed(m[1])), f.ahead[1:], f.line+1
	}
	best, bestScore := ',', 0.0
	for _, d := range candidates {
		var rows []row
		next := (&file{ahead: f.ahead, lines: bufio.NewScanner(new(bytes.Buffer)), delimiter: d}).csvRows()
		for r, err := next(); !errors.Is(err, io.EOF); r, err = next() {
			if r.cells != nil {
				rows = append(rows, r)
			}
		}
		width, score := usualWidth(rows)
		if width < 2 || named != 0 {
			continue
		}
		cells, clean := 0.0, 0.0
		for _, r := range rows {
			for _, cell := range r.cells {
				if cells++; !strings.ContainsAny(cell, candidates[:4]) || isNumber(cell) || strings.ContainsRune(cell, d) || len(r.cells) != width {
					clean++
				}
			}
		}
		if score += clean / cells / 2; d == ' ' { // Spaces are in titles, names and dates too.
			score -= 0.45
		}
		if score > bestScore {
			best, bestScore = d, score
		}
	}
	return cmp.Or(named, best)
}

// usualWidth is the commonest number of cells, and the share of rows with it.
// Later rows weigh more, as titles come first, and comments next to nothing.
func usualWidth(rows []row) (width int, share float64) {
	weights, total := map[int]float64{}, 0.0
	for i, r := range rows {
		weight, n := float64(min(i+2, mostTitles)), len(r.cells)
		if r.hashed() {
			weight /= 1e6
		} else if n == 1 {
			weight /= 4
		}
		weights[n] += weight
		if total += weight; weights[n] >= weights[width] {
			width = n
		}
	}
	return width, weights[width] / total
}
