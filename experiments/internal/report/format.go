package report

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/annet/annet/experiments/result"
)

// Absent stands where the paper has no figure because it has no such method.
const Absent = "–"

// Plotted is a cell's CPU seconds a fit, for a log axis, which has no zero. The system counts
// CPU time in ticks of about 10 ms, so the wall time stands in for work that fell between two.
func Plotted(c result.Cell) float64 {
	return max(cmp.Or(c.Training.CPU, c.Training.Wall)/float64(max(c.Fits, 1)), 1e-6)
}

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
