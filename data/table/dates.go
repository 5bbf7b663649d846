package table

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

var isoLayouts = []string{
	time.DateOnly, time.DateTime, time.RFC3339, "2006-01-02T15:04:05",
	"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04", "2006-01-02T15:04", "2006/01/02",
}

// isoDate returns the days since 1970 of a date that starts with its year.
func isoDate(cell []byte) (days float64, ok bool) {
	if len(cell) < 10 || leadingDigits(cell) != 4 || cell[4] != cell[7] {
		return 0, false
	}
	return parseDays(string(cell), isoLayouts...)
}

func parseDays(text string, layouts ...string) (days float64, ok bool) {
	for _, layout := range layouts {
		if t, err := time.ParseInLocation(layout, text, time.UTC); err == nil {
			return (float64(t.Unix()) + float64(t.Nanosecond())/1e9) / 86400, true
		}
	}
	return 0, false
}

// The two readings of 01/02/2024.
const (
	dayFirst   = "2/1/2006"
	monthFirst = "1/2/2006"
)

var (
	namedMonths = []string{"2 Jan 2006", "2 January 2006", "2/Jan/2006", "Jan 2, 2006", "January 2, 2006"}
	slashes     = strings.NewReplacer("-", "/", ".", "/")
	yearLast    = regexp.MustCompile(`^\d\d?[-/.]\d\d?[-/.]\d{4}`)
)

// localDate is isoDate for a date that ends with its year, and then perhaps a time.
func (n notation) localDate(cell []byte) (days float64, ok bool) {
	if !dateLike.Match(cell) {
		return 0, false
	}
	layouts := namedMonths
	switch {
	case !yearLast.Match(cell):
	case n.dateOrder != "":
		layouts = []string{n.dateOrder}
	case slices.Contains(cell[:3], '.'):
		layouts = []string{dayFirst}
	}
	text := slashes.Replace(string(cell))
	for _, layout := range layouts {
		if days, ok = parseDays(text, layout, layout+" 15:04", layout+" 15:04:05", layout+" 3:04 PM", layout+" 3:04:05 PM"); ok {
			break
		}
	}
	return days, ok
}

// sniffDateOrder takes the order of day and month from the pending rows, if some
// date has only one reading and none has only the other.
func (f *file) sniffDateOrder() {
	var columns []int
	for j, m := range f.modes {
		if m != skipped && slices.ContainsFunc(f.sample, func(r record) bool { return len(r.at(j)) >= 8 && yearLast.Match(r.at(j)) }) {
			columns = append(columns, j)
		}
	}
	if columns == nil {
		return
	}
	days, months := false, false
	for r := range f.delimiter.all(f.head()) {
		for _, j := range columns {
			text := slashes.Replace(string(yearLast.Find(r.at(j))))
			_, day := parseDays(text, dayFirst)
			_, month := parseDays(text, monthFirst)
			days, months = days || day && !month, months || month && !day
		}
	}
	if days && !months {
		f.dateOrder = dayFirst
	} else if months && !days {
		f.dateOrder = monthFirst
	}
}
