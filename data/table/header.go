package table

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// mostTitles is how far down a header is looked for, comments aside.
const mostTitles = 30

// A verdict says what a row near the top is.
type verdict int

const (
	unsure verdict = iota
	isHeader
	isData
)

var rule = regexp.MustCompile(`^[\s,;|:+]*[-=][-=\s,;|:+]*$`)

// findHeader tells titles, header and data apart, and leaves the data in the sample.
func (f *file) findHeader(known func(row) verdict) error {
	rows := slices.DeleteFunc(slices.Clone(f.sample), func(r row) bool { return r.used() == 0 && !r.quoted })
	comments := max(0, slices.IndexFunc(rows, func(r row) bool { return !r.hashed() }))
	rows = rows[:min(len(rows), comments+topRows)]
	f.width, _ = usualWidth(rows)
	header, first := f.pickHeader(rows, known)
	if header >= 0 {
		if first = header + 1; first < len(rows) && rule.MatchString(strings.Join(rows[first].cells, ",")) {
			f.skipped("a rule under the header", rows[first].line)
			first++
		}
	}
	if first >= len(rows) {
		return f.errorf(0, "the file has no rows of data")
	}
	r, below, titles := rows[first], rows[first+1:], first
	f.top, f.numberFirst = r.line, 2*len(indices(rows[first:], func(r row) bool { return isFigure(r.cells[0]) })) > len(below)
	switch e := f.weigh(r, below); {
	case header < 0 && f.dialect.Header == "" && r.fits(f.width) && cmp.Or(known(r), f.judge(r, below)) == unsure:
		return f.errorf(r.line, "cannot tell whether %s names the columns or is data; say which with %s or %s", r, Setting{"Header", "yes"}, Setting{"Header", "no"})
	case header >= 0 && len(below) > 1 && e.words > 0 && len(r.filled()) > 1 && len(e.numbers)+e.recurring == 0 && !f.isComment(r):
		return f.errorf(r.line, "%s looks like a second header or a row of units; delete it, or drop the lines above it with %s", r, Setting{"Skip", strconv.Itoa(r.line - 1)})
	case header >= 0:
		titles, f.header, f.top = header, rows[header].cells, rows[first-1].line+1
		f.names = slices.Clone(f.header)
		if f.names[0] = strings.TrimPrefix(f.names[0], "# "); slices.ContainsFunc(f.names, isNumber) {
			f.notes.add(advise(f.spell, "line %d is read as the header, though it has numbers; if it is data, use %s", rows[header].line, Setting{"Header", "no"}))
			f.header = nil // A row like it may be data.
		}
	}
	if titles > 0 {
		f.notes.add("skipped " + count(titles, "line") + " above the table, from " + rows[0].String())
	} else if header < 0 { // They may be the first rows, whose cells are all missing.
		for line := f.sample[0].line; line < f.top; line++ {
			f.skipped("empty", line)
		}
	}
	f.sample = slices.DeleteFunc(f.sample, func(r row) bool { return r.line < f.top })
	used := max(1, row{cells: f.names}.used()) // Trailing delimiters make no column.
	for _, r := range f.sample {
		if len(r.cells) == f.width && (f.names == nil || r.used() <= len(f.names)) {
			used = max(used, r.used())
		}
	}
	f.widest, f.width, f.names = max(used, f.width), used, f.names[:min(used, len(f.names))]
	return nil
}

// pickHeader returns the header, or -1, and the first row that is neither a comment
// nor a lone phrase. Anything but data may stand above a header.
func (f *file) pickHeader(rows []row, known func(row) verdict) (header, first int) {
	header, first = -1, len(rows)
	used := slices.Sorted(slices.Values(mapped(rows, row.used)))
	for i := 0; i < len(rows) && i-first < mostTitles; i++ {
		r, below := rows[i], rows[i+1:]
		if r.cells[0] == "#" && len(r.cells) == f.width+1 && f.delimiter == ' ' { // as NumPy writes a header
			r.cells = r.cells[1:]
		} else if f.width > 2 && len(r.cells) == f.width-1 && len(r.filled()) == f.width-1 && namesRows(below) { // as R does
			r.cells = append([]string{""}, r.cells...)
		}
		filled, reach := r.filled(), used[len(used)/2]
		if r.hashed() && !r.fits(f.width) || len(below) > 0 && len(filled) == 1 && f.width > 1 && f.isWord(filled[0]) &&
			(len(r.cells) == 1 || reach > 2 && f.weigh(r, below).words == 1) {
			continue
		}
		if first = min(first, i); f.dialect.Header == "no" {
			return -1, first
		}
		if len(r.cells) < reach || r.used() > f.width && len(below) > 0 {
			continue
		}
		gaps := slices.Contains(r.cells[1:max(1, reach)], "")
		if cmp.Or(known(r), f.judge(r, below)) == isHeader && (len(filled) > 1 || !gaps) {
			// A header with gaps or figures may be a title, if a better one follows.
			doubtful := gaps || r.hashed() || slices.ContainsFunc(filled, isFigure) || len(below) > 0 && known(below[0]) == isHeader
			if rows[i], header = r, i; !doubtful || known(r) == isHeader {
				break
			}
		} else if !f.isWord(r.cells[0]) || !gaps && (header >= 0 || f.weigh(r, below).words == 0) {
			break
		}
	}
	if header < 0 && f.dialect.Header == "yes" && first < len(rows) {
		header = first
	}
	return header, first
}

// namesRows says whether every row starts with a name of its own. A number is one only if it is quoted or counts the rows.
func namesRows(rows []row) bool {
	for i, r := range rows {
		if isNumber(r.cells[0]) && !r.quoted && r.cells[0] != strconv.Itoa(i+1) {
			return false
		}
	}
	return slices.ContainsFunc(rows, func(r row) bool { return r.used() == len(r.cells) }) && !repeats(mapped(rows, func(r row) string { return r.cells[0] }))
}

// The evidence on a row comes from comparing each cell with those below it.
type evidence struct {
	words     int       // words above figures
	numbers   []float64 // figures above figures
	recurring int       // words that come again below
	fresh     int       // words above other words
	unique    int       // those of them in a column whose other words repeat
}

func (f *file) weigh(r row, below []row) (e evidence) {
	// A row of words that comes again whole, among numbers, is the header of a file that was appended.
	appended := len(below) > 0 && !slices.ContainsFunc(r.cells, isNumber) && slices.ContainsFunc(below[len(below)-1].cells, isNumber)
	below = slices.DeleteFunc(slices.Clone(below), func(b row) bool {
		return b.used() > f.width || len(b.cells) < min(f.width, len(r.cells)) || appended && slices.Equal(b.cells, r.cells)
	})
	for j, cell := range r.cells {
		figures, words, seen := 0, 0, map[string]bool{}
		for i := 0; i < len(below) && (figures < 20 || words > 0); i++ {
			if c := below[i].at(j); isFigure(c) {
				figures++
			} else if f.isWord(c) {
				words, seen[c] = words+1, true
			}
		}
		switch x, _ := f.parse(cell); {
		case seen[cell] && (words > 1 || figures == 0):
			e.recurring++
		case figures >= max(1, words) && isFigure(cell):
			e.numbers = append(e.numbers, x.value)
		case figures >= max(1, words) && f.isWord(cell):
			e.words++
		case figures < words && cell != "":
			if e.fresh++; len(seen) < words {
				e.unique++
			}
		}
	}
	return e
}

// judge weighs a row against the rows below it. A row of numbers with one word
// among them is data, so that the word is reported and not taken for a name.
func (f *file) judge(r row, below []row) verdict {
	switch e := f.weigh(r, below); {
	case len(below) == 0 && !slices.ContainsFunc(r.cells, isFigure), e.words > max(len(e.numbers), e.recurring):
		return isHeader
	case e.words > len(e.numbers):
		return unsure
	case len(e.numbers) > 1 && e.recurring == 0:
		return f.judgeNumbers(e, r.cells[0] == "", below)
	case len(e.numbers) > 0, e.fresh == 0, e.recurring > e.fresh:
		return isData
	case e.recurring == 0 && e.unique > 0 && (e.unique > 1 || len(below) >= 10):
		return isHeader
	}
	return unsure
}

// judgeNumbers recognises the numbers that name columns: pandas' 0, 1, 2, or years, or
// wavelengths. They rise along the row, as most rows below do not.
func (f *file) judgeNumbers(e evidence, indexed bool, below []row) verdict {
	x := e.numbers
	if n := len(x); n > 3 && x[n-1] == 0 && x[0] == 0 { // Inputs and label were numbered apart.
		x = x[:n-1]
	}
	n := len(x)
	counting, years := x[0] == 0 && x[n-1] == float64(n-1), x[0] >= 1800 && x[n-1] <= 2200
	numbering := (counting || years) && !slices.ContainsFunc(x, isFraction)
	if !rising(x) || !numbering && n < 5 {
		return isData
	}
	fractions := false
	alike := len(indices(below, func(b row) bool {
		y := mapped(slices.DeleteFunc(b.filled(), f.isWord), func(cell string) float64 { v, _ := f.parse(cell); return v.value })
		fractions = fractions || slices.ContainsFunc(y, isFraction)
		return len(y) >= n && rising(y[:n]) && (n > 4 || y[1]-y[0] == x[1]-x[0])
	}))
	switch even := x[n-1]-x[0] == float64(n-1)*(x[1]-x[0]); {
	case e.words+e.unique == 0 && !indexed && (2*alike >= len(below) || counting && n == 2):
		return isData
	case numbering && (indexed || n >= 5 || counting && fractions || years && alike == 0 && e.words+e.fresh > 0), alike == 0 && n >= 5 && (even || n >= 12):
		return isHeader
	case numbering:
		return unsure
	}
	return isData
}

func rising(x []float64) bool { up, _ := steps(x); return up == len(x)-1 }
