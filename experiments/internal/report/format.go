package report

import (
	"fmt"
	"math"
	"time"
)

// Absent stands where the paper has no figure because it has no such method.
const Absent = "–"

// Shortest stands in for a time that the clock's ticks missed, since a log axis has no zero.
const Shortest = 1e-5

// Percent writes an accuracy as the paper does.
func Percent(v float64) string { return fmt.Sprintf("%.2f", v) }

// Signed never prints -0.00.
func Signed(d float64) string {
	if math.Abs(d) < 0.005 {
		return "0.00"
	}
	return fmt.Sprintf("%+.2f", d)
}

// Seconds keeps about three digits.
func Seconds(s float64) string {
	switch {
	case 0 < s && s < 0.001:
		return fmt.Sprintf("%.5f", s)
	case s < 1:
		return fmt.Sprintf("%.3f", s)
	case s < 10:
		return fmt.Sprintf("%.2f", s)
	case s < 100:
		return fmt.Sprintf("%.1f", s)
	}
	return fmt.Sprintf("%.0f", s)
}

func minute(t time.Time) string { return t.UTC().Format("2006-01-02 15:04") }
