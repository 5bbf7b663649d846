package uci

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/internal/standings"
	"github.com/annet/annet/experiments/internal/variant"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/result"
)

// The paper's Table 1. FFnet ran out of memory on all but the first set.
var (
	printedSets = []string{"nursery", "letter", "optdigits", "pendigits"}
	printedRows = map[string][]float64{
		"rm":       {90.93, 74.14, 95.32, 95.73},
		"terrp":    {96.46, 88.20, 98.16, 99.27},
		"terrm":    {91.69, 78.42, 96.81, 97.28},
		"svm-poly": {91.61, 77.22, 95.52, 94.50},
		"svm-rbf":  {98.24, 97.14, 99.13, 99.52},
		"ffnet":    {98.89},
		"a-2L":     {92.01, 90.38, 97.41, 98.88},
		"a-3L":     {89.03, 52.33, 93.69, 91.94},
		"b-2L":     {95.67, 91.79, 96.82, 99.54},
		"b-3L":     {92.19, 69.29, 99.06, 98.36},
	}
)

// paperWidths is from the text of §5.1.
const paperWidths = "For ANnet(a) the paper chose h=500, except h=80 for three layers on Nursery."

// printedRow returns the paper's row for a method under either reading, if it has one.
func printedRow(m method.Method) []float64 { return printedRows[cmp.Or(m.InferredOf, m.ID)] }

func published(set data.Entry, m method.Method) (float64, bool) {
	if i := slices.Index(printedSets, set.Name); 0 <= i && i < len(printedRow(m)) {
		return printedRow(m)[i], true
	}
	return 0, false
}

// figures gives each inferred row the role of having chosen its reading: all were picked with this table in view.
func (t table) figures() []report.Figure {
	var all []report.Figure
	for _, m := range t.methods {
		for _, set := range t.sets {
			value, ok := published(set, m)
			if !ok || m.InferredOf != "" {
				continue
			}
			f := report.Figure{ID: id(set, m.ID), Value: value, Family: report.Family{Place: 4, Name: "The comparison methods"}}
			f.Method, f.Label = m.Title, strings.TrimPrefix(m.Title, "ANnet")+", "+set.Title
			if n, ok := variant.Parse(m.ID); ok {
				f.Family = n.Family()
			}
			for _, other := range t.methods {
				if other.InferredOf == m.ID {
					f.InferredID, f.Assumes, f.Role = id(set, other.ID), other.Note, report.Chose
				}
			}
			all = append(all, f)
		}
	}
	return all
}

// terms defines the paper's networks first, each once for all depths.
func (t table) terms() []report.Term {
	var networks, others []report.Term
	for _, m := range t.methods {
		if name, _, _ := strings.Cut(m.Title, "-"); m.About != "" && m.Kind == method.ANnet {
			networks = append(networks, report.Term{Name: name, Meaning: m.About})
		} else if m.About != "" {
			others = append(others, report.Term{Name: m.Title, Meaning: m.About})
		}
	}
	return append(networks, others...)
}

func (t table) comparable() report.Claim {
	claim := report.Claim{
		Section: "5.1.5", Says: "ANnet is comparable to the state of the art on the UCI sets",
		Rule: fmt.Sprintf("On each set, the best of the paper's four ANnets is at most %d points below "+
			"the best of the rivals for which the paper has a figure.", report.CloseMargin),
	}
	for _, set := range t.sets {
		part := report.Part{Condition: "Comparable on " + set.Title, Test: func(cells []result.Cell) (bool, string) {
			field := standings.Of(set.Title, t.methods, cells)
			network, _ := field.Best(method.ANnet)
			rival, _ := field.Best(method.Rival)
			lead := network.Value - rival.Value
			return report.Within(min(lead, 0), report.CloseMargin), fmt.Sprintf("%s %.2f against %s %.2f (%s)",
				network.Method.Title, network.Value, rival.Method.Title, rival.Value, report.Signed(lead))
		}}
		for _, f := range (table{[]data.Entry{set}, t.methods}).figures() {
			part.IDs = append(part.IDs, f.ID)
		}
		if len(part.IDs) > 0 {
			claim.Parts = append(claim.Parts, part)
		}
	}
	return claim
}
