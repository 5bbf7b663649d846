package table

import (
	"bytes"
	"slices"
	"strconv"
)

// maxTitleRows is how far down a header is looked for, comments aside.
const maxTitleRows = 30

// A top is how the sample begins.
type top struct {
	header int  // its index in the sample, or -1
	first  int  // the first row of data
	width  int  // cells in a row
	rowIDs bool // rows start with a name that the header has no cell for, as R writes them
}

// findTop tells titles, header and data apart. The user may have said whether
// there is a header; expect judges a row from what is known beyond the file.
func (f *file) findTop(said string, expect func(record) verdict) (top, error) {
	rows := f.sample
	width, _ := usualWidth(rows)
	t := top{header: -1, width: width}
	for t.first < len(rows)-1 && rows[t.first].comment(width) {
		t.first++
	}
	start := t.first
	judge := func(r record, i int) verdict {
		if v := expect(r); v != unsure {
			return v
		}
		return f.judge(r, rows[i+1:], width)
	}
	// Anything may stand above a sure header, except data.
	for i := start; said != "no" && i < min(len(rows), start+maxTitleRows); i++ {
		r, below := rows[i], rows[i+1:]
		if width > 2 && len(r.cells) == width-1 && r.filled() == width-1 && namesRows(below, width) {
			r.cells = append([][]byte{nil}, r.cells...)
			if v := judge(r, i); v == isHeader && judge(below[0], i+1) != isHeader || said == "yes" {
				return top{header: i, first: i + 1, width: width, rowIDs: true}, nil
			}
		}
		if r = rows[i]; len(r.cells) < usedWidth(below) || !r.fits(width) && r.used() > width && len(below) > 0 || r.comment(width) {
			continue
		}
		if len(below) > 1 && f.isWideTitle(r, below, width, expect) {
			continue
		}
		v := judge(r, i)
		if sparse(r, below) && len(below) > 1 && (r.filled() == 1 && f.isWord(r.cells[0]) || v == isHeader && judge(below[0], i+1) == isHeader) {
			continue
		}
		if v == isHeader || said == "yes" && i == start {
			return top{header: i, first: i + 1, width: width}, nil
		}
		if !sparse(r, below) || !f.isWord(r.cells[0]) {
			break
		}
	}
	// Otherwise only a lone phrase is a title.
	for t.first < len(rows)-1 && f.isTitle(rows[t.first], rows[t.first+1:], width) {
		t.first++
	}
	r := rows[t.first]
	if start > 0 && said != "no" { // NumPy writes the header as a comment.
		if names := uncomment(rows[start-1], f.delimiter); names.filled() == width && names.fits(width) && judge(names, start-1) == isHeader {
			rows[start-1].cells = names.cells
			return top{header: start - 1, first: start, width: width}, nil
		}
	}
	switch {
	case said == "yes":
		t.header, t.first = t.first, t.first+1
	case said == "" && r.fits(width) && judge(r, t.first) == unsure:
		return t, f.errorf(f.lineOf(r), "cannot tell whether %s names the columns or is data; say which with --header yes or --header no", quote(trim(r.text)))
	}
	return t, nil
}

// isTitle recognises a lone phrase. Padded to full width it might be a row with
// one cell filled, unless numbers stand below it.
func (f *file) isTitle(r record, below []record, width int) bool {
	return width > 1 && r.used() == 1 && f.isWord(r.cells[0]) &&
		(len(r.cells) == 1 || usedWidth(below) > 2 && f.tally(r, below, width).words == 1)
}

// isWideTitle tells a title with a cell for every column from a header above its
// units: the next row has the names that are expected, or this one has a figure in it.
func (f *file) isWideTitle(r record, below []record, width int, expect func(record) verdict) bool {
	next := below[0]
	if expect(r) == isHeader || f.tally(r, below[1:], width).words == 0 {
		return false
	}
	return expect(next) == isHeader ||
		slices.ContainsFunc(r.cells, isNumber) && !sparse(next, below[1:]) && f.tally(next, below[1:], width).secondHeader()
}

func uncomment(r record, d delimiter) record { return d.record(bytes.TrimLeft(r.text, "# "), 0) }

// usedWidth is the number of columns that most of the rows reach.
func usedWidth(rows []record) int {
	if len(rows) == 0 {
		return 0
	}
	used := make([]int, len(rows))
	for i, r := range rows {
		used[i] = r.used()
	}
	slices.Sort(used)
	return used[len(used)/2]
}

// sparse says whether a row has gaps that a header would not, as a title has
// once a spreadsheet has padded it.
func sparse(r record, below []record) bool {
	gaps := max(r.used(), usedWidth(below)) - r.filled()
	return gaps > 1 || gaps == 1 && len(r.cells[0]) > 0
}

// namesRows says whether every row starts with a name of its own. A number is
// one only if it is quoted or counts the rows.
func namesRows(rows []record, width int) bool {
	seen := map[string]bool{}
	for i, r := range rows {
		id := string(r.cells[0])
		if len(r.cells) != width || seen[id] || isNumber(r.cells[0]) && r.text[0] != '"' && id != strconv.Itoa(i+1) {
			return false
		}
		seen[id] = true
	}
	return slices.ContainsFunc(rows, func(r record) bool { return r.used() == width })
}
