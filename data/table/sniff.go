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

func (f *file) beLIBSVM() { f.libsvm, f.mark, f.modes = true, '.', []mode{asText} }

// split takes the sample, with the given delimiter.
func (f *file) split(d delimiter) error {
	f.delimiter, f.semicolons = d, d == ';'
	f.sample = d.records(f.head(), sampleRows)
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

// sniffDelimiter picks the delimiter that gives most rows the same width, and
// leaves fewest cells with another delimiter in them. So 1,5;2,5 has two cells.
func sniffDelimiter(head []byte) delimiter {
	const candidates = "\t;|, "
	if long := 1 << 16; len(head) > long { // A few long rows say as much as many.
		for lines := 0; long < len(head) && lines < 8; lines++ {
			long += bytes.IndexByte(head[long:], '\n') + 1
		}
		head = head[:long]
	}
	best, bestScore := delimiter(','), 0.0
	for _, d := range []delimiter(candidates) {
		if bytes.IndexByte(head, byte(d)) < 0 {
			continue
		}
		rows := d.records(head, sampleRows)
		width, share := usualWidth(rows)
		if width < 2 {
			continue
		}
		cells, clean := 0, 0
		for _, r := range rows {
			for _, c := range r.cells {
				if len(r.cells) == width {
					cells++
					if !bytes.ContainsAny(c, candidates[:4]) || isNumber(c) || bytes.IndexByte(c, byte(d)) >= 0 {
						clean++
					}
				}
			}
		}
		score := share + 0.5*float64(clean)/float64(cells)
		if d == ' ' { // Spaces are in titles, names and dates too.
			score -= 0.45
		}
		if score > bestScore {
			best, bestScore = d, score
		}
	}
	return best
}

// usualWidth is the commonest number of cells, and the share of rows with it.
// Later rows weigh more, as titles come first.
func usualWidth(rows []record) (width int, share float64) {
	weights, total := map[int]float64{}, 0.0
	for i, r := range rows {
		weight := float64(min(i+2, maxTitleRows))
		if r.text[0] == '#' || len(r.cells) == 1 {
			weight /= 4
		}
		n := len(r.cells)
		weights[n] += weight
		if total += weight; weights[n] >= weights[width] {
			width = n
		}
	}
	return width, weights[width] / total
}

// sniffDecimal lets the pending rows vote on the decimal mark. Only a cell with
// one reading has a vote: 1.5 and 1.234,5 do, and 1,234 does not.
func (f *file) sniffDecimal() {
	if f.mark != 0 {
		return
	}
	const enough = 2000
	points, commas, head := 0, 0, f.head()
	likelyPoints := 0
	for i := 0; i < len(head) && points+commas < enough; {
		r := f.delimiter.record(head, i)
		if i = r.end; r.comment(len(f.modes)) || !r.fits(len(f.modes)) {
			continue
		}
		for j, cell := range r.cells[:len(f.modes)] {
			if f.modes[j] == skipped || !bytes.ContainsAny(cell, ".,") {
				continue
			}
			_, isPoint := parseMarked(cell, '.')
			comma, isComma := parseMarked(cell, ',')
			switch {
			case isPoint && !isComma:
				points++
			case isComma && !isPoint:
				commas++
			case isComma && comma.grouped && !f.semicolons:
				likelyPoints++
			}
		}
	}
	// A few commas among many cells like 1.234 are more likely slips.
	if commas > points && 4*commas > likelyPoints {
		f.mark = ','
	} else if points+commas > 0 {
		f.mark = '.'
	}
}
