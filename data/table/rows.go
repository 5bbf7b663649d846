package table

import (
	"bytes"
	"math"
	"slices"
)

// parseRows parses a block of delimited text, up to its first fault.
func (f *file) parseRows(b *block) error {
	text, d, width := b.text, f.delimiter, len(f.modes)
	mark := f.plainMark()
	unquotedMark := mark
	if mark == int(d) {
		unquotedMark = -1
	}
	// A number that the user calls missing, such as -999, has to be seen as text.
	var sentinels []float64
	for _, word := range f.missing {
		if x, ok := f.parse([]byte(word)); ok {
			sentinels = append(sentinels, x.value)
		}
	}
	quoted := bytes.IndexByte(text, '"') >= 0
	for i, line := 0, b.line; i < len(text); {
		if text[i] == '\n' {
			i, line = i+1, line+1
			continue
		}
		start, texts := i, len(b.texts)
		row := b.values[len(b.values) : len(b.values)+width]
		j, filled, last := 0, 0, false
		for ; j < width && !last; j++ {
			if f.modes[j] == asNumber && sentinels == nil {
				if v, end := scanDecimal(text, i, unquotedMark); end > i && d.ends(text[end]) {
					row[j] = v
					filled++
					i, last = d.after(text, end)
					continue
				}
			}
			cell, end := d.cell(text, i)
			i, last = d.after(text, end)
			filled += min(1, len(cell))
			if row[j] = math.NaN(); f.modes[j] == skipped {
				continue
			}
			if f.modes[j] == asNumber {
				if v, ok := plainNumber(cell, mark); ok && !slices.Contains(sentinels, v) {
					row[j] = v
					continue
				}
			}
			b.texts = append(b.texts, textCell{int32(len(b.lines)), int32(j), cell})
		}
		if !last && text[i] == '\n' { // a trailing delimiter
			i, last = i+1, true
		}
		if quoted && f.swallowsRows(text[start:i]) {
			b.texts = b.texts[:texts]
			return f.errorf(line, "a quote opens in this row and takes in the next; close it or remove it")
		}
		keep := true
		if j < width || !last || filled == 0 || text[start] == '#' || bytes.Equal(text[start:i], f.header) {
			r := d.record(text, start)
			var err error
			if keep, err = f.irregular(r, line, &b.tail); err != nil {
				b.texts = b.texts[:texts]
				return err
			}
			i = r.end
		}
		if !keep || b.tail.footer != nil {
			if b.texts = b.texts[:texts]; keep {
				return b.tail.footer
			}
		} else {
			b.values, b.lines = b.values[:len(b.values)+width], append(b.lines, line)
			b.tail.last, b.tail.lastLine = text[start:i], line
		}
		if line++; quoted {
			line += countLines(text[start : i-1])
		}
	}
	return nil
}

// swallowsRows tells a stray quote from a cell of several lines: the quotes do
// not pair off, or each line would make a row by itself.
func (f *file) swallowsRows(row []byte) bool {
	lines, width := countLines(row[:len(row)-1])+1, len(f.modes)
	if lines == 1 {
		return false
	}
	if bytes.Count(row, []byte{'"'})%2 == 1 {
		return true
	}
	for line := range bytes.Lines(row) {
		if bytes.Count(line, []byte{byte(f.delimiter)}) != width-1 {
			return false
		}
	}
	return width > 2 || lines > 2
}

// irregular decides on a row that does not have just the expected cells.
func (f *file) irregular(r record, line int, t *tail) (keep bool, err error) {
	width := len(f.modes)
	switch {
	case r.blank():
		t.skipped += min(1, len(r.cells)-1)
		return false, nil
	case r.comment(width), bytes.Equal(r.text, f.header):
		t.skipped++
		return false, nil
	case r.fits(width):
		return true, nil
	}
	fix := "add the missing cells, even if empty, or start a remark with #"
	if len(r.cells) > width {
		fix = "quote any cell that holds the delimiter"
	}
	err = f.errorf(line, "%s has %s where the table has %d, with %s as the delimiter; %s, or see --delimiter and --skip",
		quote(trim(r.text)), count(len(r.cells), "cell", "cells"), width, quote(f.delimiter.String()), fix)
	if len(r.cells) > 1 || !f.isWord(r.cells[0]) || !bytes.ContainsAny(r.cells[0], " `") {
		return false, err
	}
	if t.skipped++; t.footer == nil {
		t.footer = err
	}
	return false, nil
}
