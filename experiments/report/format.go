package report

import (
	"fmt"
	"math"
	"time"

	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
)

// absent stands where the paper has no figure because it has no such method.
const absent = "–"

func percent(v float64) string { return fmt.Sprintf("%.2f", v) }

// signed never prints -0.00.
func signed(d float64) string {
	if math.Abs(d) < 0.005 {
		return "0.00"
	}
	return fmt.Sprintf("%+.2f", d)
}

// seconds keeps about three digits.
func seconds(s float64) string {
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

func cpuPerFit(c result.Cell) float64 { return c.Training.CPU / float64(c.Fits) }

func deviation(c result.Cell) string {
	if sd, ok := protocol.Spread(c); ok {
		return percent(sd)
	}
	return ""
}

// sideBySide returns the paper's accuracy, ours and the difference. Table 1's
// OM is the only accuracy in the paper's tables without a figure.
func sideBySide(c result.Cell) (paper, ours, difference string) {
	p, ok := published[c.ID]
	switch {
	case ok:
		return percent(p), percent(c.Value), signed(c.Value - p)
	case isTuned(c):
		return absent, percent(c.Value), ""
	}
	return "OM", percent(c.Value), ""
}
