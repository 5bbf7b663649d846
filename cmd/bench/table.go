package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	stored "github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/page"
)

var headings = []string{"Row", "Ours", "Peak memory", "Peer", "Its time", "Ratio", "Target", "Verdict", "Answers (ours / its)"}

// describe writes what the run is made on and how to read it.
func (b bench) describe(ctx context.Context, w io.Writer, rows []row, threads int) error {
	peers := ""
	if slices.ContainsFunc(rows, row.needsPython) {
		r, err := b.run(ctx, request{job: job{Side: pythonSide, Work: aboutWork, Threads: threads}}, 0)
		if err != nil {
			return fmt.Errorf("--python must name a Python with numpy, scipy, scikit-learn and threadpoolctl: %w", err)
		}
		peers = "Peers: " + r.Remark + ".\n"
	}
	m := stored.Here()
	_, err := fmt.Fprintf(w, "Machine: %s, %s, threads: %d. Ours: %s, %s kernel.\n%s"+
		"Times are wall time. Where both sides take under %v they take turns, and each has its best of %d.\n"+
		"The ratio is the peer's time over ours. Peak memory is that of our whole process, data included.\n",
		m.CPU, m.Platform, threads, m.Go, kernel.Level(), peers, b.short, b.rounds)
	if err == nil && b.patience > 0 {
		_, err = fmt.Fprintf(w, "A time after > is a lower bound: the peer was stopped at %g times what the target requires, or broke down.\n", b.patience)
	}
	return err
}

// write prints the outcomes as Markdown, without the columns that none of them fills.
func (t table) write(w io.Writer, outcomes []outcome) error {
	if len(outcomes) == 0 {
		return nil
	}
	out := page.Table{Rows: make([][]string, len(outcomes))}
	for column, heading := range headings {
		if slices.ContainsFunc(outcomes, func(o outcome) bool { return o.cells()[column] != "" }) {
			out.Columns = append(out.Columns, page.Words(heading))
			for i, o := range outcomes {
				out.Rows[i] = append(out.Rows[i], o.cells()[column])
			}
		}
	}
	_, err := fmt.Fprintf(w, "\n### %s\n\n%s\n\n%s\n", t.title, t.note, out.Markdown())
	return err
}

// cells returns a text for each of the headings.
func (o outcome) cells() []string {
	if o.err != nil {
		return []string{o.path, "", "", o.against, "", "", "", "failed", ""}
	}
	var peak, theirs, ratio string
	ours, peer := duration(o.us.Seconds), o.against
	if o.us.Peak > 0 && (o.ours.Work == fitWork || o.ours.Work == foldsWork || o.ours.Work == tunedWork) {
		peak = fmt.Sprintf("%.2f GB", float64(o.us.Peak)/gigabyte)
	}
	if o.peer != (job{}) {
		theirs, ratio = duration(o.them.Seconds), figures(o.ratio())+"×"
	}
	if o.them.cutShort || o.them.Breakdown != "" {
		theirs, ratio = "> "+theirs, "> "+ratio
	}
	if o.perFold {
		ours += ", " + duration(o.ourSeconds()) + " a fold"
	}
	if o.peer.isProduct() {
		ours += fmt.Sprintf(", %.0f GFLOP/s", o.us.rate()/1e9)
		theirs += fmt.Sprintf(", %.0f GFLOP/s", o.them.rate()/1e9)
	}
	if o.them.Remark != "" && (o.peer.isProduct() || o.peer.Kind == kindTuned) {
		peer += " (" + o.them.Remark + ")"
	}
	var targets []string
	if o.target > 0 {
		targets = append(targets, fmt.Sprintf("≥ %g×", o.target))
	}
	if o.memory > 0 {
		targets = append(targets, fmt.Sprintf("≤ %g GB", float64(o.memory)/gigabyte))
	}
	answers, _ := o.answers()
	return []string{o.path, ours, peak, peer, theirs, ratio, strings.Join(targets, ", "), o.verdict(), answers}
}

// String is the outcome's line in the log.
func (o outcome) String() string {
	if o.err != nil {
		return fmt.Sprintf("%s failed: %v", o.path, o.err)
	}
	cells := o.cells()
	if !strings.Contains(cells[len(cells)-1], o.us.Remark) {
		cells = append(cells, o.us.Remark)
	}
	return strings.Join(slices.DeleteFunc(cells, func(c string) bool { return c == "" }), " | ")
}

func duration(seconds float64) string {
	switch {
	case seconds < 1e-3:
		return figures(seconds*1e6) + " µs"
	case seconds < 1:
		return figures(seconds*1e3) + " ms"
	}
	return figures(seconds) + " s"
}

// figures keeps three significant figures, or the whole part if that is longer.
func figures(v float64) string {
	return fmt.Sprintf("%.*f", int(min(3, max(0, 2-math.Floor(math.Log10(v))))), v)
}
