package report

import (
	"math"

	"github.com/annet/annet/experiments/result"
)

// A Verdict says how an accuracy stands to the paper's.
type Verdict string

// The verdicts.
const (
	None       Verdict = ""
	Reproduced Verdict = "reproduced"
	Close      Verdict = "close"
	Higher     Verdict = "higher"
	Lower      Verdict = "lower"
)

const verdictRule = "Verdict: reproduced, within 0.5 points or two binomial standard errors of the paper; " +
	"close, within 2 points; else higher or lower."

// Tolerance returns how many points an accuracy may lie from the paper's, and reproduce it.
func Tolerance(paper float64, scored int) float64 {
	return max(0.5, 2*math.Sqrt(paper*(100-paper)/float64(scored)))
}

// Judge gives the verdict on a cell. There is none if the paper has no such
// figure, or the cell fell short of the paper's protocol.
func Judge(c result.Cell) Verdict {
	paper, ok := published[c.ID]
	if !ok || c.Scope != result.Full {
		return None
	}
	const rounding = 1e-9 // a difference of exactly 0.5 or 2 is inside the limit
	switch d := c.Value - paper; {
	case math.Abs(d) <= Tolerance(paper, c.Scored)+rounding:
		return Reproduced
	case math.Abs(d) <= 2+rounding:
		return Close
	case d > 0:
		return Higher
	default:
		return Lower
	}
}
