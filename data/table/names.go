package table

import (
	"bytes"
	"regexp"
	"slices"
	"unicode"
)

// rule is a line drawn under the header.
var rule = regexp.MustCompile(`^[\s,;|:+]*[-=][-=\s,;|:+]*$`)

// begin takes the names, and moves the source to the first row of data. The
// sample's cells are valid until the first block is read.
func (f *file) begin(t top) error {
	if t.header >= 0 && t.first < len(f.sample) && rule.Match(f.sample[t.first].text) {
		t.first++
		f.tail.skipped++
	}
	if t.first >= len(f.sample) {
		return f.noRows()
	}
	above := t.first
	if t.header >= 0 {
		above = t.header
		h := f.sample[t.header]
		if t.rowIDs {
			f.names = []string{""}
		}
		for j, cell := range h.cells {
			if err := (place{f.file, j + 1, ""}).checkWord(f.lineOf(h), string(cell)); err != nil {
				return err
			}
			f.names = append(f.names, string(cell))
		}
		if bytes.ContainsFunc(h.text, unicode.IsLetter) {
			f.header = bytes.Clone(h.text)
		}
		if slices.ContainsFunc(h.cells, isNumber) {
			f.notes.addf("line %d is read as the header, though it has numbers; if it is data, use --header no", f.lineOf(h))
		}
		if next := f.sample[t.first]; len(f.sample) > t.first+2 && f.tally(next, f.sample[t.first+1:], t.width).secondHeader() {
			return f.errorf(f.lineOf(next), "%s looks like a second header or a row of units; delete it, or drop the lines above it with --skip %d",
				quote(trim(next.text)), f.lineOf(next)-1)
		}
	}
	if above > 0 {
		f.notes.addf("skipped %s above the table, from %s", count(above, "line", "lines"), quote(trim(f.sample[0].text)))
	}
	f.sample = f.sample[t.first:]
	f.drop(f.sample[0].start)
	return nil
}

// width is the number of columns, without those that trailing delimiters make.
func (f *file) width(t top) int {
	width := 0
	for j, name := range f.names {
		if name != "" {
			width = j + 1
		}
	}
	for r := range f.delimiter.all(f.head()) { // The last column may be empty throughout the sample.
		if width >= t.width {
			break
		}
		if len(r.cells) == t.width && !r.comment(t.width) && (f.names == nil || r.used() <= len(f.names)) {
			width = max(width, r.used())
		}
	}
	f.names = f.names[:min(len(f.names), width)]
	return max(width, 1)
}

// column is the place of the file's column j.
func (f *file) column(j int) place {
	p := place{file: f.file, column: j + 1}
	if j < len(f.names) {
		p.name = f.names[j]
	}
	return p
}
