package table

import (
	"bytes"
	"io"
	"regexp"
	"runtime"
	"slices"
)

// A mode says what to do with a column's cells.
type mode uint8

const (
	asNumber mode = iota // convert plain numbers, and keep other cells as text
	asText
	skipped
)

// A block is some rows of a file. Blocks are parsed side by side, but only as
// far as plain numbers go. Other cells are left as text for whoever takes the
// blocks in order, so categories and errors do not depend on timing.
type block struct {
	text, buffer []byte
	line         int // of the first row

	values []float64  // a row after a row; NaN where the cell is text
	lines  []int      // of each row
	texts  []textCell // in the order of the file
	pairs  []pair     // LIBSVM's inputs
	ends   []int      // where each row's pairs end
	tail   tail
	err    error // the fault that follows the last row
}

type textCell struct {
	row, column int32
	text        []byte
}

// A tail is what has been seen at the end of the rows so far.
type tail struct {
	rows     int
	last     []byte // the last row
	lastLine int
	footer   error // what is wrong with the lines after it, should more rows follow
	skipped  int   // comments, footers, repeated headers and bare delimiters
}

func (f *file) nextBlock(b *block) error {
	if f.libsvm {
		return f.next(b, func(text []byte) int { return bytes.LastIndexByte(text, '\n') + 1 })
	}
	return f.next(b, f.delimiter.wholeRows)
}

// parseBlock may run for several blocks at once.
func (f *file) parseBlock(b *block) {
	width := len(f.modes)
	most := min(countLines(b.text), len(b.text)/width) + 1
	b.values = slices.Grow(b.values[:0], most*width)
	b.lines, b.texts, b.pairs, b.ends, b.tail = b.lines[:0], b.texts[:0], b.pairs[:0], b.ends[:0], tail{}
	if f.libsvm {
		b.err = f.parseLIBSVM(b)
	} else {
		b.err = f.parseRows(b)
	}
}

// accept takes a parsed block, in the file's order.
func (f *file) accept(b *block) error {
	t := &f.tail
	if len(b.lines) > 0 {
		if t.footer != nil {
			return t.footer
		}
		t.last, t.lastLine = append(t.last[:0], b.tail.last...), b.tail.lastLine
	}
	if t.rows, t.skipped = t.rows+len(b.lines), t.skipped+b.tail.skipped; t.footer == nil {
		t.footer = b.tail.footer
	}
	return b.err
}

var totalWord = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum):?$`)

// finish checks the end of the file. A word is ordinary if it is known as a
// category of the file's column j.
func (f *file) finish(ordinary func(j int, word string) bool) error {
	t := f.tail
	if t.rows == 0 {
		return f.noRows()
	}
	if len(t.last) > 0 {
		cells := f.delimiter.record(t.last, 0).cells
		if j := slices.IndexFunc(cells, func(c []byte) bool { return len(c) > 0 }); j >= 0 && totalWord.Match(cells[j]) && !ordinary(j, string(cells[j])) {
			return f.errorf(t.lastLine, "%s looks like a row of totals; delete it, or start it with \"# \"", quote(trim(t.last)))
		}
	}
	if t.skipped > 0 {
		f.notes.addf("skipped %s without data: bare delimiters, comments, a rule, a footer or a repeated header", count(t.skipped, "line", "lines"))
	}
	return nil
}

// eachBlock parses the rest of the file on all cores, and hands the blocks to
// take in order. Take may keep a block's values.
func (f *file) eachBlock(take func(*block) error) error {
	var queue []chan *block
	defer func() {
		for _, parsed := range queue {
			<-parsed
		}
	}()
	depth := min(runtime.GOMAXPROCS(0), 8) + 2
	for end := error(nil); end == nil || len(queue) > 0; {
		b := new(block)
		if end != nil || len(queue) == depth {
			b, queue = <-queue[0], queue[1:]
			if err := f.accept(b); err != nil {
				return err
			}
			if err := take(b); err != nil {
				return err
			}
			b.values = nil
		}
		if end != nil {
			continue
		}
		if end = f.nextBlock(b); end == nil {
			parsed := make(chan *block, 1)
			queue = append(queue, parsed)
			go func() {
				f.parseBlock(b)
				parsed <- b
			}()
		} else if end != io.EOF { //nolint:errorlint // nextBlock returns it bare.
			return end
		}
	}
	return nil
}
