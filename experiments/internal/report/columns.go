package report

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// Name is the column of the rows' names.
func Name(heading string) Column {
	return Text(page.Words(heading), func(r Row) string { return r.Name })
}

// Time is a column of seconds, each marked if it comes from another machine than most.
func Time(heading string, seconds func(Row) float64, notes ...string) Column {
	return Column{page.Number(heading), func(t *Table, r Row) string {
		if r.Training == (result.Time{}) { // it was not run here
			return ""
		}
		t.Note(notes...)
		mark := t.On.Machines.Mark(r.Cell)
		if mark != "" {
			t.Note(t.On.Machines.String())
		}
		return strings.TrimSpace(mark + " " + Seconds(seconds(r)))
	}}
}

// The columns that many tables have.
var (
	Theirs = Column{page.Number("Paper"), func(t *Table, r Row) string {
		paper, ok := t.On.Published(r.ID)
		return cmp.Or(when(ok, Percent(paper)), r.Unprinted)
	}}
	Ours       = Text(page.Number("Ours"), func(r Row) string { return Percent(r.Value) })
	Difference = Column{page.Number("Diff."), func(t *Table, r Row) string {
		paper, ok := t.On.Published(r.ID)
		return when(ok, Signed(r.Value-paper))
	}}
	SD = Text(page.Number("SD"), func(r Row) string {
		sd, ok := protocol.Spread(r.Cell)
		return when(ok, Percent(sd))
	}, "SD is over the trials' means, or over the seeds.")
	Wall     = Text(page.Number("Our wall s"), func(r Row) string { return Seconds(r.Training.Wall) })
	Standing = Column{page.Words("Verdict"), standing}
	Bearing  = Column{page.Words("Inferred"), func(t *Table, r Row) string {
		if t.On.role(r.ID) != "" {
			t.Note(InferredNote, "A row that chose its reading was looked at when the reading was picked. A row that tested it was compared only afterwards.")
		}
		return string(t.On.role(r.ID))
	}}
	Settings = Text(page.Words("Settings"), func(r Row) string { return r.Settings })
	Rank     = Column{page.Number("Matrix rank"), rank}
	Reused   = Text(page.Words("Reused from"), reusedFrom,
		"A reused cell comes from the cache, with the training times measured when it was first computed (UTC).")
)

// standing returns the verdict or why there is none, and flags fits that did not converge.
func standing(t *Table, r Row) string {
	text := map[result.Scope]string{result.Quick: "(partial)", result.Reduced: "(reduced)"}[r.Scope]
	if verdict := t.On.Judge(r.Cell); verdict != None {
		text = string(verdict)
		t.Note(verdictRule)
	}
	if len(r.Warnings) > 0 {
		text = strings.TrimPrefix(text+", not converged", ", ")
	}
	return text
}

func rank(t *Table, r Row) string {
	switch {
	case r.Solver == nil:
		return ""
	case r.Solver.Estimated:
		t.Note("A rank marked ≈ is an estimate.")
		return "≈" + strconv.Itoa(r.Solver.Rank)
	}
	return strconv.Itoa(r.Solver.Rank)
}

func reusedFrom(r Row) string {
	if r.Reused == nil {
		return ""
	}
	return minute(r.Reused.Computed) + when(!r.Reused.Whole, ", in part")
}

// when returns the text if it applies, and otherwise nothing.
func when(applies bool, text string) string {
	if !applies {
		return ""
	}
	return text
}
