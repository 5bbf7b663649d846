// Package verify says whether a run agrees with the paper, or with another run.
package verify

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// An Outcome sorts cells into those that agree, those that differ, and those that cannot be compared.
type Outcome struct {
	Other, Rule string // what the run was held against, and how
	Counts      string // of the verdicts under each reading, if it was the paper
	Agree       []Pair
	Differ      []Pair
	Skipped     map[string][]string // ids, by the reason
	Reused      int                 // compared cells that came from the cache
	Origins     map[string]int      // compared cells, by when and from what code each side came
}

// A Pair is a cell, the value that it was held against, and the finding.
type Pair struct {
	ID           string
	Ours, Theirs float64
	Finding      string
}

// Agrees reports whether something was compared, and nothing differs.
func (o *Outcome) Agrees() bool { return len(o.Agree) > 0 && len(o.Differ) == 0 }

func (o *Outcome) add(c result.Cell, theirs float64, agrees bool, finding string) {
	if pair := (Pair{c.ID, c.Value, theirs, finding}); agrees {
		o.Agree = append(o.Agree, pair)
	} else {
		o.Differ = append(o.Differ, pair)
	}
	if c.Reused != nil {
		o.Reused++
	}
}

func (o *Outcome) skip(id, reason string) {
	if o.Skipped == nil {
		o.Skipped = make(map[string][]string)
	}
	o.Skipped[reason] = append(o.Skipped[reason], id)
}

// skipAbsent notes the other side's cells that the run lacks.
func skipAbsent[T any](o *Outcome, ours []result.Cell, theirs map[string]T) {
	have := result.Index(ours)
	for _, id := range slices.Sorted(maps.Keys(theirs)) {
		if _, ok := have[id]; !ok {
			o.skip(id, "not in this run")
		}
	}
}

// Paper holds the cells, of either reading, against the published accuracies. Only the verdict "reproduced" agrees.
func Paper(paper report.Paper, cells []result.Cell) *Outcome {
	o := &Outcome{
		Other: "the paper", Counts: paper.Counts(cells),
		Rule: "A cell agrees if its verdict is reproduced: within 0.5 points, or two binomial standard errors.",
	}
	for _, c := range cells {
		figure, printed := paper.Published(c.ID)
		switch verdict := paper.Judge(c); {
		case !printed:
			o.skip(c.ID, "the paper has no such number")
		case verdict == report.None:
			o.skip(c.ID, "short of the paper's protocol")
		default:
			o.add(c, figure, verdict == report.Reproduced, string(verdict))
		}
	}
	figures := make(map[string]bool)
	for _, f := range paper.Figures() {
		figures[f.ID] = true
	}
	skipAbsent(o, cells, figures)
	return o
}

// Print lists what differs and what was not compared, and ends with the counts.
func (o *Outcome) Print(w io.Writer) error {
	var text bytes.Buffer
	say := func(format string, args ...any) {
		fmt.Fprintln(&text, page.Wrap(fmt.Sprintf(format, args...)))
	}
	say("%s\n", o.Rule)
	if len(o.Differ) > 0 {
		table := page.Table{Columns: []page.Column{
			page.Words("Cell"), page.Number("Ours"), page.Number("Theirs"), page.Number("Difference"), page.Words("Finding"),
		}}
		for _, p := range o.Differ {
			table.Add(p.ID, fmt.Sprintf("%.5g", p.Ours), fmt.Sprintf("%.5g", p.Theirs), fmt.Sprintf("%+.3g", p.Ours-p.Theirs), p.Finding)
		}
		fmt.Fprintln(&text, table)
	}
	skipped := 0
	for _, reason := range slices.Sorted(maps.Keys(o.Skipped)) {
		ids := o.Skipped[reason]
		say("Not compared, %s (%d): %s.\n", reason, len(ids), some(ids))
		skipped += len(ids)
	}
	// A run without --out replaces the committed cells, some or all, so either side may not be what it seems.
	for _, origin := range slices.Sorted(maps.Keys(o.Origins)) {
		say("Compared, %s (%d).\n", origin, o.Origins[origin])
	}
	if o.Reused > 0 {
		say("%d of the compared cells reused cached work; --fresh computes them again.\n", o.Reused)
	}
	if o.Counts != "" {
		fmt.Fprintln(&text, o.Counts)
	}
	identical := 0
	for _, p := range o.Agree {
		if p.Ours == p.Theirs {
			identical++
		}
	}
	fmt.Fprintf(&text, "Against %s: %d agree (%d exactly), %d differ, %d not compared.\n", o.Other, len(o.Agree), identical, len(o.Differ), skipped)
	_, err := text.WriteTo(w)
	return err
}

// some lists the ids, or if they are many, how many each experiment has.
func some(ids []string) string {
	const most = 12
	if len(ids) <= most {
		return strings.Join(ids, ", ")
	}
	count := make(map[string]int)
	for _, id := range ids {
		experiment, _, _ := strings.Cut(id, "/")
		count[experiment]++
	}
	var counts []string
	for _, experiment := range slices.Sorted(maps.Keys(count)) {
		counts = append(counts, fmt.Sprintf("%d of %s", count[experiment], experiment))
	}
	return strings.Join(counts, ", ")
}
