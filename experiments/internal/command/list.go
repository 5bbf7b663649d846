package command

import (
	"context"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/page"
)

// listJobs prints a line for each cell, then the totals.
func listJobs(w io.Writer, runner harness.Runner, jobs []harness.Job) error {
	var (
		pace, limit = harness.Pace(context.Background(), runner.Threads), memory.NewBudget(runner.MaxMemory).Limit
		all, left   float64
		most        uint64
		cached      int
	)
	table := page.Table{Columns: []page.Column{page.Words("Cell"), page.Number("Time"), page.Number("Memory"), page.Words("Cached"), page.Words("Protocol")}}
	for _, job := range jobs {
		seconds, state := pace*job.Cost, runner.State(job)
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
			table.Add(id, roughly(seconds), size, inCache, job.Protocol)
		}
	}
	_, err := fmt.Fprintf(w, "%v\nJobs: %d, of which %d cached. The cells of one job share its time.\n"+
		"Expected here on %d threads: %s in all, %s still to do, at most %s of %s.\n",
		table, len(jobs), cached, runner.Threads, roughly(all), roughly(left), humanize.Bytes(most), humanize.Bytes(limit))
	return err
}

func roughly(seconds float64) string {
	if seconds > 0 && seconds < 1 {
		return "<1s"
	}
	return harness.Clock(seconds)
}
