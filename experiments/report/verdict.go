package report

import (
	"fmt"
	"math"
	"strings"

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

var verdicts = []Verdict{Reproduced, Close, Higher, Lower}

// sign is a verdict's marker in the plots.
func (v Verdict) sign() string {
	return map[Verdict]string{Reproduced: "●", Close: "○", Higher: "▲", Lower: "▼"}[v]
}

const (
	closeMargin = 2    // points
	rounding    = 1e-9 // a difference of exactly a limit is inside it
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
	switch d := c.Value - paper; {
	case math.Abs(d) <= Tolerance(paper, c.Scored)+rounding:
		return Reproduced
	case math.Abs(d) <= closeMargin+rounding:
		return Close
	case d > 0:
		return Higher
	default:
		return Lower
	}
}

// A Tally counts cells by their verdicts.
type Tally map[Verdict]int

// Count judges the cells.
func Count(cells []result.Cell) Tally {
	tally := make(Tally)
	for _, c := range cells {
		tally[Judge(c)]++
	}
	return tally
}

// Judged returns how many cells have a verdict.
func (t Tally) Judged() int { return t[Reproduced] + t[Close] + t[Higher] + t[Lower] }

func (t Tally) String() string {
	var counts []string
	for _, v := range verdicts {
		counts = append(counts, fmt.Sprint(t[v], " ", v))
	}
	return strings.Join(counts, ", ")
}
