package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/paper"
	"github.com/annet/annet/internal/memory"
)

// listJobs prints a line for each cell, then the totals.
func listJobs(w io.Writer, runner harness.Runner, jobs []harness.Job) error {
	var (
		pace, limit = harness.Pace(context.Background(), runner.Provenance.Threads), memory.NewBudget(runner.MaxMemory).Limit
		text        bytes.Buffer
		table       = tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		all, left   float64
		most        uint64
		cached      int
	)
	fmt.Fprintln(table, "CELL\tTIME\tMEMORY\tCACHED\tPROTOCOL")
	for _, job := range jobs {
		seconds, state := pace*job.Cost, runner.State(job, paper.Digests(job.Data))
		all += seconds
		if state == harness.Done {
			cached++
		} else {
			left += seconds
		}
		most = max(most, job.Memory)
		size := humanize.Bytes(job.Memory)
		if job.Memory > limit {
			size += " (too much)"
		}
		inCache := map[harness.State]string{harness.ToDo: "no", harness.Begun: "partly", harness.Done: "yes"}[state]
		for _, id := range job.IDs() {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", id, roughly(seconds), size, inCache, job.Protocol)
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	fmt.Fprintf(&text, "\nJobs: %d, of which %d cached. The cells of one job share its time.\n", len(jobs), cached)
	fmt.Fprintf(&text, "Expected here on %d threads: %s in all, %s still to do, at most %s of %s.\n",
		runner.Provenance.Threads, roughly(all), roughly(left), humanize.Bytes(most), humanize.Bytes(limit))
	_, err := text.WriteTo(w)
	return err
}

func roughly(seconds float64) string {
	if seconds > 0 && seconds < 1 {
		return "<1s"
	}
	return harness.Clock(seconds)
}
