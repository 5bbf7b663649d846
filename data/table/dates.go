package table

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
)

// The two readings of 01/02/2024.
const dayFirst, monthFirst = "dmy", "mdy"

var (
	dayLayouts   = []string{"2006/1/2", "2 Jan 2006", "2 January 2006", "2/Jan/2006", "Jan 2, 2006", "January 2, 2006"}
	orderLayouts = map[string][]string{dayFirst: {"2/1/2006"}, monthFirst: {"1/2/2006"}}
	clockLayouts = []string{"15:04:05", "15:04", "15:04:05Z07:00", "15:04:05Z0700", "15:04:05Z07", "15:04:05 Z0700", "15:04:05 UTC", "3:04 PM", "3:04:05 PM"}
	slashes      = strings.NewReplacer("-", "/", ".", "/")
	yearLast     = regexp.MustCompile(`^\d\d?[-/.]\d\d?[-/.]\d{4}`)
)

// parseDate returns the days since 1970, in UTC unless the cell names a zone.
func parseDate(cell, order string) (days float64, ok bool) {
	if len(cell) < 8 || len(cell) > 50 {
		return 0, false
	}
	var clock time.Duration
	if before, _, timed := strings.Cut(cell, ":"); timed {
		i := strings.LastIndexAny(before, "T ")
		t, ok := parseTime(cell[i+1:], clockLayouts)
		if !ok || i < 0 {
			return 0, false
		}
		cell, clock = cell[:i], t.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC))
	}
	t, ok := parseTime(slashes.Replace(cell), slices.Concat(orderLayouts[order], dayLayouts))
	t = t.Add(clock)
	return (float64(t.Unix()) + float64(t.Nanosecond())/1e9) / 86400, ok
}

func parseTime(text string, layouts []string) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

func describeOrder(order string) string {
	return map[string]string{dayFirst: "the day first", monthFirst: "the month first"}[order]
}

func hasYearLast(cell string) bool {
	return len(cell) >= 8 && strings.ContainsAny(cell[3:6], "-/.") && yearLast.MatchString(cell)
}

// shownOrder is the order of day and month in the first date that has just one reading.
func shownOrder(cells []string) string {
	for _, cell := range cells {
		if hasYearLast(cell) {
			_, day := parseDate(cell, dayFirst)
			if _, month := parseDate(cell, monthFirst); day != month {
				return map[bool]string{true: dayFirst, false: monthFirst}[day]
			}
		}
	}
	return ""
}

// orderOf is the order that the user names for a column's dates, or that they show, or else
// that the file's do. Failing all, dots mean day first, and the rest stay unknown.
func (f *file) orderOf(cells []string) string {
	i := slices.IndexFunc(cells, hasYearLast)
	if i < 0 {
		return ""
	}
	dotted := map[bool]string{true: dayFirst}[strings.Contains(cells[i][:3], ".")]
	return cmp.Or(f.dialect.DateOrder, shownOrder(cells), f.shownOrder, dotted)
}
