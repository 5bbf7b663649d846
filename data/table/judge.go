package table

import (
	"bytes"
	"math"
	"slices"
)

// A verdict says what a row near the top is.
type verdict int

const (
	unsure verdict = iota
	isHeader
	isData
)

// The evidence on a row comes from comparing each cell with those below it.
type evidence struct {
	words     int       // words above numbers
	dashes    int       // dashes above numbers, as for "no unit"
	numbers   []float64 // numbers above numbers
	fractions int       // those of them above a column that has fractions
	recurring int       // words above words that are found again below
	unique    int       // words that are not, in a column whose other words repeat
	text      int       // all cells above words
}

func (f *file) tally(r record, below []record, width int) (e evidence) {
	for j, cell := range r.cells {
		numbers, words, fractions, recurs := 0, 0, false, false
		var seen map[string]bool
		for i, b := range below {
			switch c := b.at(j); {
			case b.used() > width || len(b.cells) < min(width, len(r.cells)) || numbers > 20 && words == 0 && i > 20:
			case isFigure(c):
				numbers++
				fractions = fractions || bytes.ContainsAny(bytes.TrimRight(bytes.TrimRight(c, "0"), ".,"), ".,")
			case f.isWord(c):
				if words++; seen == nil {
					seen = map[string]bool{}
				}
				seen[string(c)] = true
				recurs = recurs || bytes.Equal(c, cell) && !bytes.Equal(b.text, f.headerLike(r))
			}
		}
		switch x, _ := (notation{}).parse(cell); {
		case recurs && words > 1 || recurs && numbers == 0:
			e.text++
			e.recurring++
		case numbers > 0 && numbers >= words && isFigure(cell):
			e.numbers = append(e.numbers, x.value)
			if fractions {
				e.fractions++
			}
		case numbers > 0 && numbers >= words:
			if f.isWord(cell) {
				e.words++
			} else if string(cell) == "-" {
				e.dashes++
			}
		case words > 0 && len(cell) > 0:
			if e.text++; len(seen) < words {
				e.unique++
			}
		}
	}
	return e
}

// isFigure says whether a cell is a number or a date, even one that cannot be read.
func isFigure(cell []byte) bool { return isNumber(cell) || dateLike.Match(cell) }

// headerLike is the row's text if it has no number in it, else nil. Such a row
// found again whole may be the header of a second file that was appended.
func (f *file) headerLike(r record) []byte {
	if slices.ContainsFunc(r.cells, isNumber) || !slices.ContainsFunc(f.sample[len(f.sample)-1].cells, isNumber) {
		return nil
	}
	return r.text
}

func (e evidence) secondHeader() bool {
	return e.words > 0 && e.words+e.dashes+e.unique > 1 && len(e.numbers) == 0 && e.recurring == 0
}

// judge weighs a row against the rows below it. A row of numbers with one word
// among them is data, so that the word is reported and not taken for a name.
func (f *file) judge(r record, below []record, width int) verdict {
	if len(below) == 0 {
		if slices.ContainsFunc(r.cells, isNumber) {
			return isData
		}
		return isHeader
	}
	e := f.tally(r, below, width)
	switch {
	case e.words > len(e.numbers) && e.words > e.recurring:
		return isHeader
	case e.words > len(e.numbers):
		return unsure
	case len(e.numbers) > 0:
		return f.judgeNumbers(e, r, below)
	case e.text == 0 || 2*e.recurring > e.text:
		return isData
	case e.recurring == 0 && e.unique > 0 && (e.unique > 1 || len(below) >= 10):
		return isHeader
	}
	return unsure
}

// judgeNumbers recognises the numbers that name columns: pandas' 0, 1, 2, or
// years, or wavelengths.
func (f *file) judgeNumbers(e evidence, r record, below []record) verdict {
	x := e.numbers
	if n := len(x); n > 3 && x[n-1] == 0 && x[0] == 0 { // Inputs and label were numbered apart.
		x = x[:n-1]
	}
	if e.recurring > 0 || len(x) < 2 || !rising(x) {
		return isData
	}
	even, whole := true, true
	for i := range x {
		even = even && (i == 0 || x[i]-x[i-1] == x[1]-x[0])
		whole = whole && x[i] == math.Trunc(x[i])
	}
	counting := even && x[0] == 0 && x[1] == 1
	years := whole && x[0] >= 1800 && x[len(x)-1] <= 2200
	alike := 0 // rows below that rise as well
	for _, b := range below {
		var y []float64
		for _, c := range b.cells {
			if v, ok := f.parse(c); ok {
				y = append(y, v.value)
			}
		}
		if len(y) >= len(x) && rising(y[:len(x)]) && (len(x) > 4 || y[1]-y[0] == x[1]-x[0] || years && y[0] >= 1800 && y[len(x)-1] <= 2200) {
			alike++
		}
	}
	marked := e.words+e.unique > 0 || len(r.cells[0]) == 0
	switch {
	case 2*alike >= len(below) && !marked:
		return isData
	case len(x) >= 12 && alike == 0, len(x) >= 5 && (counting || years || even && alike == 0):
		return isHeader
	case !counting && !years, counting && len(x) == 2 && !marked:
		return isData
	case 2*e.fractions > len(x), years && alike == 0 && e.words+e.text > 0, len(r.cells[0]) == 0:
		return isHeader
	case len(x) == 2 && counting && e.words > 0:
		return isData
	}
	return unsure
}

func rising(x []float64) bool {
	for i := 1; i < len(x); i++ {
		if x[i] <= x[i-1] {
			return false
		}
	}
	return true
}
