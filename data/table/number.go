package table

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/annet/annet/internal/sample"
)

// A number's unit is nothing, a currency's sign, or one of these.
const percent, date = "%", "date"

// sameScale says whether numbers in two units may share a column. A price may
// go without its sign, but 12 beside 12% could as well be 1200%.
func sameScale(a, b string) bool {
	return a == b || (a == "" || b == "") && a+b != percent && a+b != date
}

func describeUnit(unit string) string {
	return cmp.Or(map[string]string{"": "a plain number", percent: "a percentage", date: "a date"}[unit], "an amount in "+printable(unit))
}

// A number is a cell's value, with what was learnt from its spelling.
type number struct {
	value   float64 // NaN if the user calls it missing
	unit    string
	grouped bool // it has thousands separators
}

// A notation is how a file, or one of its columns, writes cells.
type notation struct {
	mark       string    // the decimal mark, if it is known
	semicolons bool      // such a file is as likely to mean 1234 by 1.234
	order      string    // of day and month, if it is known
	missing    []string  // the user's own words for a missing cell
	sentinels  []float64 // those of them that are numbers, such as -999
}

// findNotation lets the sample's cells in the given columns vote on the decimal
// mark. Only a cell with one reading has a vote: 1.5 and 1.234,5 do, and 1,234 does not.
func (f *file) findNotation(columns []int, fallback string) {
	points, commas, likelyPoints := 0, 0, 0
	f.semicolons = f.delimiter == ';'
	for _, r := range f.sample {
		f.shownOrder = cmp.Or(f.shownOrder, shownOrder(r.cells))
	}
	for i := 0; i < len(f.sample) && points+commas < 2000; i++ {
		for _, j := range columns {
			if r := f.sample[i]; strings.ContainsAny(r.at(j), ".,") && r.fits(f.width) {
				_, isPoint := parseMarked(r.at(j), ".")
				switch comma, isComma := parseMarked(r.at(j), ","); {
				case isPoint && !isComma:
					points++
				case isComma && !isPoint:
					commas++
				case isComma && comma.grouped && !f.semicolons:
					likelyPoints++
				}
			}
		}
	}
	if commas > points && 4*commas > likelyPoints { // A few commas among many cells like 1.234 are more likely slips.
		fallback = ","
	} else if points+commas > 0 || f.format == formatARFF || f.format == formatLIBSVM {
		fallback = "."
	}
	f.mark = cmp.Or(f.dialect.Decimal, fallback)
	for _, word := range f.dialect.Missing {
		f.missing = append(f.missing, key(word))
		if x, ok := f.parseNumber(key(word)); ok {
			f.sentinels = append(f.sentinels, x.value)
		}
	}
}

// parse reads a date, or a number that a fit can bear. While the decimal mark or the order of day and
// month is unknown, a cell that depends on it is neither.
func (n *notation) parse(cell string) (x number, ok bool) {
	if x, ok = n.parseNumber(cell); !ok {
		x.value, ok = parseDate(cell, n.order)
		x.unit = date
	}
	if n.missing != nil && (x.unit != date && slices.Contains(n.sentinels, x.value) || slices.Contains(n.missing, cell)) {
		x.value = math.NaN()
	}
	return x, ok && !(math.Abs(x.value) > sample.Largest)
}

func (n *notation) parseNumber(cell string) (number, bool) {
	if n.mark != "" {
		return parseMarked(cell, n.mark)
	}
	point, isPoint := parseMarked(cell, ".")
	if isPoint && !point.grouped && !n.semicolons {
		return point, true
	}
	comma, isComma := parseMarked(cell, ",")
	if !isPoint {
		return comma, isComma
	}
	return point, !isComma || point.value == comma.value
}

// isNumber says whether a cell is a number in some notation.
func isNumber(cell string) bool {
	_, point := parseMarked(cell, ".")
	_, comma := parseMarked(cell, ",")
	return point || comma
}

// parseMarked reads a number with its sign, its unit and its thousands separators.
func parseMarked(cell, mark string) (x number, ok bool) {
	if x.value, ok = parsePlain(cell, mark); ok || !strings.ContainsAny(cell, "0123456789") {
		return x, ok
	}
	cell, sign := strings.Replace(cell, "\u2212", "-", 1), ""
	if cell[0] == '-' || cell[0] == '+' {
		sign, cell = cell[:1], cell[1:]
	}
	if r, size := utf8.DecodeRuneInString(cell); unicode.Is(unicode.Sc, r) {
		x.unit, cell = string(r), trim(cell[size:])
	} else if r, size := utf8.DecodeLastRuneInString(cell); r == '%' || unicode.Is(unicode.Sc, r) {
		x.unit, cell = string(r), trim(cell[:len(cell)-size])
	}
	if sign == "" && strings.HasPrefix(cell, "-") {
		sign, cell = "-", cell[1:]
	}
	digits := ungroup(cell, mark)
	x.value, ok = parsePlain(sign+digits, mark)
	x.grouped = digits != cell
	return x, ok
}

// parsePlain is strconv's, without its infinities, hexadecimals and NaN.
func parsePlain(cell, mark string) (float64, bool) {
	for i := range len(cell) {
		if c := cell[i]; c-'0' > 9 && c != mark[0] && c != '-' && c != '+' && c|0x20 != 'e' {
			return 0, false
		}
	}
	if cell == "" { // A failure is dear, and blanks are many.
		return 0, false
	} else if mark != "." {
		cell = strings.Replace(cell, mark, ".", 1)
	}
	v, err := strconv.ParseFloat(cell, 64)
	return v, err == nil
}

// ungroup removes thousands separators, if each is followed by just three digits.
func ungroup(cell, mark string) string {
	whole, _, _ := strings.Cut(cell, mark)
	i := strings.IndexAny(whole, ".,' \u00a0\u202f\u2009\u2019")
	if i < 1 || i > 3 || cell[0] == '0' || strings.ContainsAny(cell, "eE") { // 1,234e5 has a decimal comma.
		return cell
	}
	separator, _ := utf8.DecodeRuneInString(whole[i:])
	groups := strings.Split(whole, string(separator))
	if slices.ContainsFunc(groups[1:], func(digits string) bool { return len(digits) != 3 }) {
		return cell
	}
	return strings.Join(groups, "") + cell[len(whole):]
}

// exactLimit is where float64 stops holding every whole number.
const exactLimit = 1 << 53

// valueKey is the same for all spellings of a plain number, and empty for other cells.
func (n *notation) valueKey(cell string) string {
	x, ok := n.parseNumber(cell)
	if !ok || x.unit != "" {
		return ""
	}
	if math.Abs(x.value) >= exactLimit && len(cell) <= MaxWordBytes {
		if long, ok := new(big.Rat).SetString(cell); ok {
			return long.RatString()
		}
	}
	return formatNumber(x.value)
}

func formatNumber(v float64) string { return strconv.FormatFloat(v+0, 'f', -1, 64) }

// isFraction is false of a missing cell.
func isFraction(v float64) bool { return math.Abs(v-math.Trunc(v)) > 0 }
