package figure

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
)

// A span is the range of an axis.
type span struct{ lo, hi float64 }

// noSpan contains nothing, until it includes something.
var noSpan = span{math.Inf(1), math.Inf(-1)}

func (s *span) include(values ...float64) {
	for _, v := range values {
		s.lo, s.hi = min(s.lo, v), max(s.hi, v)
	}
}

// flat reports whether s is too narrow to be told from rounding error.
func (s span) flat() bool {
	return s.hi-s.lo <= 1e-9*max(math.Abs(s.lo), math.Abs(s.hi))+1e-300
}

// padded widens s by a fraction at each end. The result is never flat.
func (s span) padded(fraction float64) span {
	if s.lo > s.hi {
		return span{0, 1}
	}
	pad := fraction * (s.hi - s.lo)
	if s.flat() {
		pad = max(0.5, math.Abs(s.lo)/100)
	}
	return span{s.lo - pad, s.hi + pad}
}

// fraction returns how far along s the value lies.
func (s span) fraction(v float64) float64 { return (v - s.lo) / (s.hi - s.lo) }

// step returns the least 1, 2 or 5 times a power of ten that divides s into at
// most n parts.
func (s span) step(n int) float64 {
	least := (s.hi - s.lo) / float64(n) * (1 - slack)
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, m := range []float64{1, 2, 5} {
		if m*power >= least {
			return m * power
		}
	}
	return 10 * power
}

// slack, as a fraction of a step, keeps rounding error from crossing a boundary.
const slack = 1e-6

// ticks labels the multiples of step within s.
func (s span) ticks(step float64) []plot.Tick {
	power := int(math.Floor(math.Log10(step) + slack))
	largest := max(math.Abs(s.lo), math.Abs(s.hi))
	format, digits := byte('f'), max(0, -power)
	if largest >= 1e6 || largest < 1e-4 {
		format, digits = 'e', max(0, int(math.Floor(math.Log10(largest)))-power)
	}
	var ticks []plot.Tick
	for k := int64(math.Ceil(s.lo/step - slack)); float64(k) <= s.hi/step+slack; k++ {
		v := float64(k) * step
		label := strings.ReplaceAll(strconv.FormatFloat(v, format, digits, 64), "-", "−")
		ticks = append(ticks, plot.Tick{Value: min(max(v, s.lo), s.hi), Label: label})
	}
	return ticks
}

// An axis is a span and its ticks.
type axis struct {
	span
	ticks []plot.Tick
}

// linear returns an axis with as many ticks as leave room for their labels, and three at least.
func linear(s span) axis {
	const room = 54 // letters along a narrow frame
	ticks := s.ticks(s.step(9))
	for parts := 8; len(ticks)*(len(ticks[len(ticks)-1].Label)+2) > room; parts-- {
		fewer := s.ticks(s.step(parts))
		if len(fewer) < 3 {
			break
		}
		ticks = fewer
	}
	return axis{s, ticks}
}

// logarithmic returns an axis for values that are given by their logarithms to
// base ten. Unlike plot.LogScale, it has no value at which to panic.
func logarithmic(s span) axis {
	a := axis{span: span{math.Floor(s.lo), math.Ceil(s.hi)}}
	every := int(a.hi-a.lo)/9 + 1
	for power := int(a.lo); power <= int(a.hi); power++ {
		if power%every == 0 {
			label := strconv.FormatFloat(math.Pow10(power), 'g', -1, 64)
			a.ticks = append(a.ticks, plot.Tick{Value: float64(power), Label: label})
		}
		for m := 2.0; m < 10 && power < int(a.hi) && every == 1; m++ {
			a.ticks = append(a.ticks, plot.Tick{Value: float64(power) + math.Log10(m)})
		}
	}
	return a
}
