package table

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A unit is what is written with a number: nothing, "%", a currency's sign, or
// the form of a date.
type unit = string

const (
	percent unit = "%"
	date    unit = "date"
)

// sameScale says whether numbers in two units may share a column. A price may
// go without its sign, but 12 beside 12% could as well be 1200%.
func sameScale(a, b unit) bool {
	return a == b || (a == "" || b == "") && a+b != percent && a+b != date
}

func describeUnit(u unit) string {
	switch u {
	case "":
		return "a plain number"
	case percent:
		return "a percentage"
	case date:
		return "a date"
	}
	return "an amount in " + printable(u)
}

// A number is a cell's value, with what was learnt from its spelling.
type number struct {
	value   float64
	unit    unit
	grouped bool // it has thousands separators
}

// A notation is how one file writes numbers.
type notation struct {
	mark       byte   // the decimal mark; 0 if the file has not shown it
	semicolons bool   // such a file is as likely to mean 1234 by 1.234
	dateOrder  string // dayFirst or monthFirst, if the file has shown which
}

// plainMark is the mark that scanDecimal may take at face value.
func (n notation) plainMark() int {
	switch {
	case n.mark != 0:
		return int(n.mark)
	case n.semicolons:
		return -1
	}
	return '.'
}

// parse reads a cell in any accepted spelling. While the decimal mark or the
// order of day and month is unknown, a cell that depends on it is not a number.
func (n notation) parse(cell []byte) (number, bool) {
	if x, ok := n.parseNumber(cell); ok {
		return x, true
	}
	days, ok := n.localDate(cell)
	return number{value: days, unit: date}, ok
}

func (n notation) parseNumber(cell []byte) (number, bool) {
	if n.mark != 0 {
		return parseMarked(cell, n.mark)
	}
	point, isPoint := parseMarked(cell, '.')
	comma, isComma := parseMarked(cell, ',')
	if !isPoint {
		return comma, isComma
	}
	return point, !isComma || point.value == comma.value || !point.grouped && !n.semicolons
}

// isNumber says whether a cell is a number in some notation.
func isNumber(cell []byte) bool {
	_, point := parseMarked(cell, '.')
	if point {
		return true
	}
	_, comma := parseMarked(cell, ',')
	return comma
}

func parseMarked(cell []byte, mark byte) (n number, ok bool) {
	if n.value, ok = plainNumber(cell, int(mark)); ok {
		return n, true
	}
	if days, ok := isoDate(cell); ok {
		return number{value: days, unit: date}, true
	}
	cell, sign := cutSign(cell)
	if r, size := utf8.DecodeRune(cell); unicode.Is(unicode.Sc, r) {
		if n.unit, cell = string(r), trim(cell[size:]); sign > 0 {
			cell, sign = cutSign(cell)
		}
	} else if r, size := utf8.DecodeLastRune(cell); r == '%' || unicode.Is(unicode.Sc, r) {
		n.unit, cell = string(r), trim(cell[:len(cell)-size])
	}
	if len(cell) == 0 || cell[0] == '-' || cell[0] == '+' {
		return n, false
	}
	var buffer [40]byte
	digits := ungroup(buffer[:0], cell, mark)
	n.value, ok = plainNumber(digits, int(mark))
	n.value, n.grouped = sign*n.value, len(digits) < len(cell)
	return n, ok
}

func cutSign(cell []byte) (rest []byte, sign float64) {
	switch r, size := utf8.DecodeRune(cell); r {
	case '-', '\u2212':
		return cell[size:], -1
	case '+':
		return cell[size:], 1
	}
	return cell, 1
}

// ungroup appends cell to dst without its thousands separators. It leaves any
// that is not followed by just three digits, so that the cell fails to parse.
func ungroup(dst, cell []byte, mark byte) []byte {
	n := leadingDigits(cell)
	separator, size := utf8.DecodeRune(cell[n:])
	if n < 1 || n > 3 || cell[0] == '0' || separator == rune(mark) || !strings.ContainsRune(".,' \u00a0\u202f\u2009\u2019", separator) {
		return cell
	}
	between := cell[n : n+size]
	dst, cell = append(dst, cell[:n]...), cell[n:]
	for bytes.HasPrefix(cell, between) && leadingDigits(cell[size:]) == 3 {
		dst, cell = append(dst, cell[size:size+3]...), cell[size+3:]
	}
	if bytes.ContainsAny(cell, "eE") { // 1,234e5 has a decimal comma.
		return nil
	}
	return append(dst, cell...)
}

func leadingDigits(b []byte) (n int) {
	for n < len(b) && b[n]-'0' <= 9 {
		n++
	}
	return n
}
