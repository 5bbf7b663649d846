package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/annet/annet/experiments/internal/harness"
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
		if paper, ok := t.On.Published(r.ID); ok {
			return Percent(paper)
		}
		return r.Unprinted
	}}
	Ours       = Text(page.Number("Ours"), func(r Row) string { return Percent(r.Value) })
	Difference = Column{page.Number("Diff."), func(t *Table, r Row) string {
		if paper, ok := t.On.Published(r.ID); ok {
			return Signed(r.Value - paper)
		}
		return ""
	}}
	SD = Text(page.Number("SD"), func(r Row) string {
		if sd, ok := protocol.Spread(r.Cell); ok {
			return Percent(sd)
		}
		return ""
	}, "SD is over the trials' means, or over the seeds.")
	Standing = Column{page.Words("Verdict"), standing}
	Bearing  = Column{page.Words("Inferred"), func(t *Table, r Row) string {
		if t.On.role(r.ID) != "" {
			t.Note(inferredNote + " A row that chose it was among those; a row that tested it was not.")
		}
		return string(t.On.role(r.ID))
	}}
	Settings = Text(page.Words("Settings"), func(r Row) string { return r.Settings })
	Rank     = Column{page.Number("Matrix rank"), rank}
	Reused   = Text(page.Words("Reused from"), reusedFrom,
		"A reused cell comes from the cache, with the training times measured when it was first computed (UTC).")
	Command = Text(page.Code("Command"), command)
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
	switch {
	case r.Reused == nil:
		return ""
	case r.Reused.Whole:
		return minute(r.Reused.Computed)
	}
	return minute(r.Reused.Computed) + ", in part"
}

func command(r Row) string {
	line := "annet reproduce " + JobOf(r.Cell)
	if r.Scope == result.Quick {
		line += " --quick"
	}
	if r.Provenance.Seed != harness.DefaultSeed {
		line += fmt.Sprint(" --seed ", r.Provenance.Seed)
	}
	return line
}
