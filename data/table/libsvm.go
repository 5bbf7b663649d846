package table

import (
	"bytes"
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
)

// A pair is LIBSVM's index:value.
type pair struct {
	index int
	value float64
}

var (
	libsvmPairs = regexp.MustCompile(`^([^\s,;|"]+\s+|[\d,]+\s+)?(qid:\d+\s+)?-?\d+:[^\s,;|:]+(\s|$)`)
	clockOnly   = regexp.MustCompile(`^\S+\s+\d\d?:\d\d(\s+[^\s:]+)+$`)
)

// looksLikeLIBSVM says whether the first line that is more than a number goes
// on with index:value.
func looksLikeLIBSVM(head []byte) bool {
	for line := range bytes.Lines(head) {
		line, _, _ = bytes.Cut(line, []byte{'#'})
		if line = trim(line); len(line) > 0 && !isNumber(line) {
			line = line[:min(len(line), 1000)]
			return libsvmPairs.Match(line) && !clockOnly.Match(line)
		}
	}
	return false
}

// parseLIBSVM leaves each row's label, which may be empty, as its one cell.
func (f *file) parseLIBSVM(b *block) error {
	line := b.line - 1
	for text := range bytes.Lines(b.text) {
		line++
		text, _, _ = bytes.Cut(text, []byte{'#'})
		if text = trim(text); len(text) == 0 {
			continue
		}
		var label []byte
		field, first := 0, len(b.pairs)
		for token := range bytes.FieldsSeq(text) {
			field++
			index, value, isPair := bytes.Cut(token, []byte{':'})
			switch {
			case field == 1 && !isPair:
				if label = token; bytes.IndexByte(label, ',') >= 0 {
					return f.errorf(line, "%s is several labels, and a row may have only one; if this is not LIBSVM, use --format csv", quote(label))
				}
			case string(index) != "qid":
				p, problem := f.parsePair(index, value)
				if problem != "" {
					return place{file: f.file, column: field}.errorf(line, "in %s, %s", quote(token), problem)
				}
				b.pairs = append(b.pairs, p)
			}
		}
		row := b.pairs[first:]
		slices.SortFunc(row, func(p, q pair) int { return cmp.Compare(p.index, q.index) })
		for k := 1; k < len(row); k++ {
			if row[k].index == row[k-1].index {
				return f.errorf(line, "index %d is given twice; keep one", row[k].index)
			}
		}
		b.texts = append(b.texts, textCell{row: int32(len(b.lines)), text: label})
		b.values, b.lines, b.ends = append(b.values, math.NaN()), append(b.lines, line), append(b.ends, len(b.pairs))
	}
	return nil
}

func (f *file) parsePair(index, value []byte) (p pair, problem string) {
	if len(index) == 0 || leadingDigits(index) < len(index) || len(value) == 0 {
		return p, "LIBSVM needs index:value, as in 3:0.5; if this is not LIBSVM, use --format csv"
	}
	var err error
	if p.index, err = strconv.Atoi(string(index)); err != nil || p.index > MaxInputs {
		return p, "the index is past the limit of " + count(MaxInputs, "", "inputs") + ", as rows are held dense; renumber or select the features"
	}
	var ok bool
	if p.value, ok = plainNumber(value, '.'); ok && len(f.missing) == 0 {
		return p, ""
	}
	if word := string(value); f.absent(word) || blankWord(word) {
		p.value = math.NaN()
	} else if !ok {
		return p, f.notNumber(word)
	}
	return p, ""
}

// rowPairs returns the inputs of the block's row i.
func (b *block) rowPairs(i int) []pair {
	if i == 0 {
		return b.pairs[:b.ends[0]]
	}
	return b.pairs[b.ends[i-1]:b.ends[i]]
}

// readLIBSVM keeps the rows sparse until it is known that they fit when dense.
// The columns are named by their indices, from 0 only if that occurs, and the
// label comes last.
func (l *loader) readLIBSVM() error {
	if l.options.Label != "" {
		return l.errorf(0, "a LIBSVM file has its label first on each line; leave out --label")
	}
	label := newColumn(place{l.file.file, 1, "label"}, l.spelling)
	label.makeLabel()
	var blocks []block
	lowest, highest := 1, 0
	err := l.eachBlock(func(b *block) (err error) {
		for _, c := range b.texts {
			if b.values[c.row], err = label.read(c.text, b.lines[c.row]); err != nil {
				return err
			}
		}
		for _, p := range b.pairs {
			lowest, highest = min(lowest, p.index), max(highest, p.index)
		}
		blocks = append(blocks, block{values: b.values, pairs: b.pairs, ends: b.ends})
		b.pairs, b.ends = nil, nil
		return l.checkSize(highest + 2 - lowest)
	})
	if err != nil {
		return err
	}
	for index := lowest; index <= highest; index++ {
		l.names = append(l.names, strconv.Itoa(index))
		l.columns = append(l.columns, newColumn(l.column(index-lowest), l.spelling))
	}
	l.names, l.columns = append(l.names, label.name), append(l.columns, label)
	width := len(l.columns)
	for k, b := range blocks {
		dense := make([]float64, len(b.values)*width)
		for i, y := range b.values {
			row := dense[i*width : (i+1)*width]
			for _, p := range b.rowPairs(i) {
				row[p.index-lowest] = p.value
			}
			row[width-1] = y
			l.rows = append(l.rows, row)
		}
		blocks[k] = block{}
	}
	for _, c := range l.columns[:width-1] {
		c.numbers = len(l.rows)
	}
	return l.assignRoles()
}
