package table

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/annet/annet/internal/sample"
)

// trim removes white space of any script, and invisible marks, from both ends.
func trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\x00\x1a\u200b\ufeff", r) })
}

// absent says whether a cell is missing in a column of any kind.
func (n *notation) absent(cell string) bool {
	switch strings.ToLower(cell) {
	case "", "?", "nan", "-nan", "#n/a", "<na>", `\n`, "nat":
		return cell != "Nan" && cell != "Nat"
	}
	if n.missing == nil {
		return false
	}
	x, ok := n.parse(cell)
	return ok && math.IsNaN(x.value) || slices.Contains(n.missing, key(cell))
}

// blankWord says whether a word is missing among numbers. Among other words it may be North America, or no garage.
func blankWord(word string) bool {
	return slices.Contains([]string{"na", "n/a", "n.a.", "null", "none", "nil", "-", "--", ".", "\u2013", "\u2014"}, strings.ToLower(word))
}

// isWord says whether a cell is text: neither a figure nor a sign of none.
func (n *notation) isWord(cell string) bool {
	return !isFigure(cell) && !n.absent(cell) && !blankWord(cell)
}

// isFigure says whether a cell is a number or a date, even one that cannot be read.
func isFigure(cell string) bool { return isNumber(cell) || dateLike.MatchString(cell) }

// key is the same for TRUE and true, and for an accent that is part of its letter and one that is not.
func key(word string) string {
	if strings.EqualFold(word, "true") || strings.EqualFold(word, "false") {
		return strings.ToLower(word)
	}
	return norm.NFKC.String(word)
}

// fold is the same for names that differ only in case, spacing or accents' form.
func fold(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(strings.TrimPrefix(name, "#")))), " ")
}

// nameForms are the ways to compare columns' names, the strictest first.
var nameForms = []func(string) string{strings.TrimSpace, fold}

// checkWord refuses text that a Schema could not store as it is.
func (p place) checkWord(line int, word string) *Error {
	switch {
	case !utf8.ValidString(word):
		return p.errorf(line, "%s is not UTF-8 text; save the file as UTF-8", quote(word))
	case len(word) > MaxWordBytes:
		return p.errorf(line, "%s is longer than the limit of %d bytes", quote(word), MaxWordBytes)
	}
	return nil
}

// Words that were meant as quantities, and would make poor categories.
var (
	dateLike     = regexp.MustCompile(`^((\d\d?|\d{4})[-/.]\d\d?[-/.]\d{2,4}(\b|T)|\d\d?\.?[ -]\pL{3,9}[ .,-]+\d{2,4}\b|\pL{3,9}\.? \d\d?,? \d{4}|\d\d?:\d\d)`)
	fractionLike = regexp.MustCompile(`^([^\pL\d]*|[A-Z]{3} |[A-Z]{1,2}\$ ?)\d+(,\d\d)*([.,' ]\d{3})*[.,]\d+([dDeE][-+]?\d+)?\D{0,8}$`)
	amountLike   = regexp.MustCompile(`^[^\pL\d]*\d+\D{1,8}$`)
	infinite     = regexp.MustCompile(`(?i)^[-+]?(inf(inity)?|∞|[\d.]+e\+?([5-9]\d|\d{3,}))$`)
)

// A field reads the numbers of one column, in a training file or any other.
type field struct {
	place
	notation
	unit    string
	grouped bool // some number has had thousands separators
}

// number returns NaN for a missing cell.
func (f *field) number(text string, line int) (float64, *Error) {
	if f.unit == "" && f.missing == nil && f.mark != "" { // Nearly every cell of a large file ends here.
		if v, ok := parsePlain(text, f.mark); ok && math.Abs(v) <= sample.Largest {
			return v, nil
		}
	}
	switch x, ok := f.parse(text); {
	case ok && (x.unit == f.unit || sameScale(x.unit, f.unit) || math.IsNaN(x.value)):
		f.grouped = f.grouped || x.grouped
		return x.value, nil
	case ok:
		return 0, f.errorf(line, "%s is %s, where the column has had %s; write them all one way", quote(text), describeUnit(x.unit), describeUnit(f.unit))
	case f.absent(text) || blankWord(text):
		return math.NaN(), nil
	}
	return 0, f.notNumber(text, line)
}

// notNumber says why a word cannot be read as a number. The error's Fix has the likeliest
// setting, unless only an edit would do the cell justice.
func (f *field) notNumber(text string, line int) *Error {
	missing := Setting{"Missing", text}
	_, day := parseDate(text, dayFirst)
	_, month := parseDate(text, monthFirst)
	x, _ := f.parseNumber(text)
	switch q := quote(text); {
	case infinite.MatchString(text) || math.Abs(x.value) > sample.Largest:
		return f.errorf(line, "%s is beyond the limit of ±%g; correct it, or have it count as missing with %s", q, sample.Largest, missing).fixedBy(missing)
	case isNumber(text) && f.mark == "":
		point, comma := Setting{"Decimal", "."}, Setting{"Decimal", ","}
		err := f.errorf(line, "%s may have a decimal mark or a thousands separator; name the decimal mark with %s or %s", q, point, comma)
		return err.fixedBy(map[bool]Setting{false: point, true: comma}[f.semicolons])
	case isNumber(text):
		return f.errorf(line, "%s is not a number in a file whose decimal mark is %q; correct it, or name the mark with %s", q, f.mark, option("Decimal"))
	case (day || month) && f.order == "":
		dmy := Setting{"DateOrder", dayFirst}
		return f.errorf(line, "%s may have the day or the month first; say which with %s or %s", q, dmy, Setting{"DateOrder", monthFirst}).fixedBy(dmy)
	case day || month:
		return f.errorf(line, "%s cannot have %s, as the column's dates do; correct it, or name the file's order with %s", q, describeOrder(f.order), option("DateOrder"))
	case dateLike.MatchString(text):
		return f.errorf(line, "%s looks like a date or a time; write it as 2024-01-31 or 2024-01-31 14:30", q)
	case fractionLike.MatchString(text) || amountLike.MatchString(text):
		return f.errorf(line, "%s is not a number; write it like -1234.5, with no unit or brackets", q)
	case printable(text) != text:
		return f.errorf(line, "%s is not a number; correct it", q)
	}
	return f.errorf(line, "%s is not a number; correct it, or have it count as missing with %s", quote(text), missing).fixedBy(missing)
}
