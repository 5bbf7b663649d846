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

// Sign is a verdict's mark in a table.
func (v Verdict) Sign() string {
	return map[Verdict]string{Reproduced: "●", Close: "○", Higher: "▲", Lower: "▼"}[v]
}

// CloseMargin is how many points an accuracy may lie from the paper's, and be close.
const CloseMargin = 2

const verdictRule = "An accuracy is reproduced if it is within 0.5 points or two binomial standard errors of the paper's, " +
	"close if it is within 2 points, and otherwise higher or lower."

// Tolerance returns how many points an accuracy may lie from the paper's, and reproduce it.
func Tolerance(paper float64, scored int) float64 {
	return max(0.5, 2*math.Sqrt(paper*(100-paper)/float64(scored)))
}

// Within reports whether a difference is no larger than the limit, rounding apart.
func Within(difference, limit float64) bool { return math.Abs(difference) <= limit+1e-9 }

// Judge gives the verdict on a cell. There is none if the paper has no such
// figure, or the cell fell short of the paper's protocol.
func (p Paper) Judge(c result.Cell) Verdict {
	paper, ok := p.Published(c.ID)
	switch d := c.Value - paper; {
	case !ok || c.Scope != result.Full:
		return None
	case Within(d, Tolerance(paper, c.Scored)):
		return Reproduced
	case Within(d, CloseMargin):
		return Close
	case d > 0:
		return Higher
	default:
		return Lower
	}
}

// A tally counts figures by their verdicts. Those without one were not run by the full protocol.
type tally map[Verdict]int

func (p Paper) tally(cells Cells, r reading, figures []Figure) tally {
	t := make(tally)
	for _, f := range figures {
		t[p.Judge(cells[f.id(r)])]++
	}
	return t
}

// phrases words each count.
func (t tally) phrases() []string {
	var counts []string
	for _, v := range verdicts {
		counts = append(counts, fmt.Sprint(t[v], " ", v))
	}
	if t[None] > 0 {
		counts = append(counts, fmt.Sprint(t[None], " not run"))
	}
	return counts
}

// Counts gives the verdicts on the cells under each reading, a line each, or nothing if no cell has one.
func (p Paper) Counts(cells []result.Cell) string {
	text, judged := fmt.Sprintf("Verdicts on the paper's %d accuracies\n", len(p.figures)), false
	for _, r := range readings {
		t := p.tally(result.Index(cells), r, p.figures)
		text += fmt.Sprintf("%s: %s.\n", r, strings.Join(t.phrases(), ", "))
		judged = judged || t[None] < len(p.figures)
	}
	if !judged {
		return ""
	}
	return text + InferredNote + "\n"
}

// InferredNote goes wherever an inferred reading is shown.
const InferredNote = "An inferred reading was chosen by looking at the published numbers."

// Signs is the key to [Verdict.Sign].
const Signs = "● reproduced, ○ close, ▲ higher, ▼ lower."
