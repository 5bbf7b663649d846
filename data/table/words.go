package table

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A spelling is how one file writes its cells.
type spelling struct {
	notation
	missing []string // the user's own words for a missing cell
}

// absent says whether a cell is missing in a column of any kind.
func (s spelling) absent(cell string) bool {
	switch strings.ToLower(cell) {
	case "", "?", "nan", "-nan", "#n/a", "<na>", `\n`, "nat":
		return cell != "Nan" && cell != "Nat"
	}
	return slices.ContainsFunc(s.missing, func(m string) bool { return m == cell || s.key(m) == s.key(cell) })
}

// blankWord says whether a word is missing among numbers. Among other words it
// may be North America, or no garage.
func blankWord(word string) bool {
	switch strings.ToLower(word) {
	case "na", "n/a", "n.a.", "null", "none", "nil", "-", "--", ".", "\u2013", "\u2014":
		return true
	}
	return false
}

// isWord says whether a cell is text: neither a number nor a sign of none.
func (s spelling) isWord(cell []byte) bool {
	return !isNumber(cell) && !s.absent(string(cell)) && !blankWord(string(cell))
}

// key is the same for two spellings of one category: 1 and 1.0, TRUE and true,
// an accent that is part of its letter and one that is not.
func (n notation) key(word string) string {
	if x, ok := n.parseNumber([]byte(word)); ok && x.unit == "" && math.Abs(x.value) < 1<<53 {
		return numberKey(x.value)
	}
	if strings.EqualFold(word, "true") || strings.EqualFold(word, "false") {
		return strings.ToLower(word)
	}
	return norm.NFKC.String(word)
}

func numberKey(v float64) string { return strconv.FormatFloat(v+0, 'f', -1, 64) }

// fold is the same for names that differ only in case, spacing or accents' form.
func fold(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(strings.TrimPrefix(name, "#")))), " ")
}

// checkWord refuses text that a Schema could not store as it is.
func (p place) checkWord(line int, word string) error {
	switch {
	case !utf8.ValidString(word):
		return p.errorf(line, "%s is not UTF-8 text; save the file as UTF-8", quote(word))
	case len(word) > MaxWordBytes:
		return p.errorf(line, "%s is longer than the limit of %d bytes; close an open quote, or leave free text out with %s",
			quote(word), MaxWordBytes, p.flag("--ignore"))
	}
	return nil
}

// Words that were meant as quantities, and would make poor categories.
var (
	dateLike     = regexp.MustCompile(`^(\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b|\d\d?\.?[ -]\pL{3,9}[ .,-]+\d{2,4}\b|\pL{3,9}\.? \d\d?,? \d{4}|\d\d?:\d\d)`)
	fractionLike = regexp.MustCompile(`^([^\pL\d]*|[A-Z]{3} |[A-Z]{1,2}\$ ?)\d[\d.,' ]*[.,]\d+([dDeE][-+]?\d+)?\D{0,8}$`)
	amountLike   = regexp.MustCompile(`^[^\pL\d]*\d+\D{1,8}$`)
	infinite     = regexp.MustCompile(`(?i)^[-+]?(inf(inity)?|∞|[\d.]+e\+?\d{3,})$`)
)

// notNumber says why a word cannot be read as a number, and what would mend it.
func (n notation) notNumber(word string) string {
	switch {
	case isNumber([]byte(word)) && n.mark == 0:
		return quote(word) + ` may have a decimal mark or a thousands separator; name the decimal mark with --decimal . or --decimal ,`
	case isNumber([]byte(word)):
		return quote(word) + " is not a number in a file whose decimal mark is " + quote(string(n.mark)) + "; correct it, or name the mark with --decimal"
	case infinite.MatchString(word):
		return quote(word) + " is not finite; correct it, or have it filled in with --missing=" + word
	case yearLast.MatchString(word) && n.dateOrder == "":
		return quote(word) + " looks like a date, but the file does not settle whether day or month comes first; write it as 2024-01-31"
	case dateLike.MatchString(word):
		return quote(word) + " looks like a date or a time; write it as 2024-01-31 or 2024-01-31 14:30"
	case fractionLike.MatchString(word) || amountLike.MatchString(word):
		return quote(word) + " is not a number; write it like -1234.5, with no unit or brackets"
	}
	return quote(word) + " is not a number; correct it, or have it count as missing with --missing " + argument(word)
}
