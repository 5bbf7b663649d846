package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/result"
)

// An Outcome says how a claim, or a part of one, stands.
type Outcome string

// The outcomes.
const (
	Holds       Outcome = "holds"
	HoldsInPart Outcome = "holds in part"
	DoesNotHold Outcome = "does not hold"
	NotRun      Outcome = "not run"
)

// A Claim is something that the paper says in words, checked against the cells by a fixed rule.
type Claim struct {
	Section, Says, Rule string
	Parts               []Part
	Asides              []string // evidence that bears on the claim, and that the rule does not use
}

// A Part is one condition of a claim's rule, and the evidence on it. It holds wholly or not at all.
type Part struct {
	Condition, Evidence string
	Outcome             Outcome
}

// Outcome is Holds if every part does and DoesNotHold if none does. A claim is not judged on some of its parts.
func (c Claim) Outcome() Outcome {
	some := func(o Outcome) bool { return slices.ContainsFunc(c.Parts, func(p Part) bool { return p.Outcome == o }) }
	switch {
	case some(NotRun):
		return NotRun
	case !some(DoesNotHold):
		return Holds
	case some(Holds):
		return HoldsInPart
	}
	return DoesNotHold
}

// Claims checks the paper's claims, in the paper's order.
func Claims(cells []result.Cell) []Claim { return claims(result.Index(cells)) }

func claims(cells index) []Claim {
	return []Claim{sincClaim(cells), xorClaim(cells), spiralClaim(cells), rivalsClaim(cells), peakClaim(cells), gainClaim(cells)}
}

// part tests a condition on the named cells, if all of them followed the paper's protocol.
func (cells index) part(condition string, test func([]result.Cell) (holds bool, evidence string), ids ...string) Part {
	found := make([]result.Cell, len(ids))
	var lacking []string
	for i, id := range ids {
		if found[i] = cells[id]; found[i].Scope != result.Full {
			lacking = append(lacking, id)
		}
	}
	if len(lacking) > 2 {
		lacking = []string{lacking[0], fmt.Sprint(len(lacking)-1, " more cells")}
	}
	if len(lacking) > 0 {
		return Part{condition, "needs a full run of " + strings.Join(lacking, " and "), NotRun}
	}
	holds, evidence := test(found)
	if holds {
		return Part{condition, evidence, Holds}
	}
	return Part{condition, evidence, DoesNotHold}
}

// printed is the paper's own tables as cells, so that a rule can be tried on them too.
func printed() index {
	cells := make(index)
	for id, value := range published {
		cells[id] = result.Cell{ID: id, Measure: result.Accuracy, Scope: result.Full, Value: value}
	}
	return cells
}
