package verify

import (
	"errors"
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
	other, rule          string // what the run was held against, and how
	counts               string // of the verdicts, if that was the paper
	agree, exact, reused int
	differ               [][]string
	skipped, origins     map[string][]string // ids, by the reason and by where each side came from
}

// newOutcome starts by noting the other side's cells that the run lacks.
func newOutcome(other, rule string, ours []result.Cell, theirIDs []string) *Outcome {
	o := &Outcome{other: other, rule: rule, skipped: make(map[string][]string), origins: make(map[string][]string)}
	have := result.Index(ours)
	for _, id := range slices.Sorted(slices.Values(theirIDs)) {
		if _, ok := have[id]; !ok {
			o.skip(id, "not in this run")
		}
	}
	return o
}

func (o *Outcome) skip(id, reason string) { o.skipped[reason] = append(o.skipped[reason], id) }

// add counts a cell that was compared. The finding is empty if it agrees.
func (o *Outcome) add(c result.Cell, theirs float64, finding string) {
	if c.Reused != nil {
		o.reused++
	}
	if finding != "" {
		o.differ = append(o.differ, []string{c.ID, fmt.Sprintf("%.5g", c.Value), fmt.Sprintf("%.5g", theirs), fmt.Sprintf("%+.3g", c.Value-theirs), finding})
	} else if o.agree++; c.Value == theirs {
		o.exact++
	}
}

// Print lists what differs and what was not compared, and ends with the counts.
// It returns an error unless something was compared, and nothing differs.
func (o *Outcome) Print(w io.Writer) error {
	say := func(format string, args ...any) { fmt.Fprint(w, page.Wrap(fmt.Sprintf(format, args...)), "\n\n") }
	say("%s", o.rule)
	if len(o.differ) > 0 {
		fmt.Fprintln(w, page.Table{Rows: o.differ, Columns: []page.Column{
			page.Words("Cell"), page.Number("Ours"), page.Number("Theirs"), page.Number("Difference"), page.Words("Finding"),
		}})
	}
	skipped := 0
	for _, reason := range slices.Sorted(maps.Keys(o.skipped)) {
		say("Not compared, %s (%d): %s.", reason, len(o.skipped[reason]), some(o.skipped[reason]))
		skipped += len(o.skipped[reason])
	}
	// A run without --out replaces the committed cells, some or all, so either side may not be what it seems.
	for _, origin := range slices.Sorted(maps.Keys(o.origins)) {
		say("Compared, %s (%d).", origin, len(o.origins[origin]))
	}
	if o.reused > 0 {
		say("%d of the compared cells reused cached work; --fresh computes them again.", o.reused)
	}
	_, err := fmt.Fprintf(w, "%sAgainst %s: %d agree (%d exactly), %d differ, %d not compared.\n", o.counts, o.other, o.agree, o.exact, len(o.differ), skipped)
	switch {
	case len(o.differ) > 0:
		return fmt.Errorf("%d of %d compared cells differ", len(o.differ), len(o.differ)+o.agree)
	case o.agree == 0:
		return errors.New("no cell could be compared")
	}
	return err
}

// some lists the ids, or if they are many, how many each experiment has.
func some(ids []string) string {
	const most = 12
	if len(ids) <= most {
		return strings.Join(ids, ", ")
	}
	experiment := func(id string) string { return strings.Split(id, "/")[0] }
	var counts []string
	for _, group := range report.Commonest(ids, experiment) {
		counts = append(counts, fmt.Sprintf("%d of %s", len(group), experiment(group[0])))
	}
	return strings.Join(counts, ", ")
}
