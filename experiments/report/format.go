package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/annet/annet/experiments/result"
)

func percent(v float64) string { return fmt.Sprintf("%.2f", v) }

// signed never prints -0.00.
func signed(d float64) string {
	if math.Abs(d) < 0.005 {
		return "0.00"
	}
	return fmt.Sprintf("%+.2f", d)
}

// seconds keeps about three digits.
func seconds(s float64) string {
	switch {
	case s < 1:
		return fmt.Sprintf("%.3f", s)
	case s < 10:
		return fmt.Sprintf("%.2f", s)
	case s < 100:
		return fmt.Sprintf("%.1f", s)
	}
	return fmt.Sprintf("%.0f", s)
}

func cpuPerFit(c result.Cell) float64 { return c.Training.CPU / float64(c.Fits) }

// sideBySide returns the paper's accuracy, ours and the difference. Table 1's
// OM is the only accuracy in the paper's tables without a figure.
func sideBySide(c result.Cell) (paper, ours, difference string) {
	p, ok := published[c.ID]
	if !ok {
		return "OM", percent(c.Value), ""
	}
	return percent(p), percent(c.Value), signed(c.Value - p)
}

// standing returns the verdict or why there is none, and flags fits that did not converge.
func (t *table) standing(c result.Cell) string {
	text := string(Judge(c))
	if text != "" {
		t.note(verdictRule)
	}
	switch c.Scope {
	case result.Quick:
		text = "(partial)"
	case result.Reduced:
		text = "(reduced)"
	}
	if len(c.Warnings) > 0 {
		text = strings.TrimPrefix(text+", not converged", ", ")
	}
	return text
}

const estimateNote = "A rank marked ≈ is an estimate."

// rank formats a cell's rank, and explains the mark of an estimate under the table.
func (t *table) rank(c result.Cell) string {
	if c.Solver == nil {
		return ""
	}
	if c.Solver.Estimated {
		t.note(estimateNote)
		return "≈" + strconv.Itoa(c.Solver.Rank)
	}
	return strconv.Itoa(c.Solver.Rank)
}

// remarks puts a cell's notes and warnings under the table.
func (t *table) remarks(name string, c result.Cell) {
	for _, list := range [][]string{c.Warnings, c.Notes} {
		for _, text := range list {
			t.note(name + ": " + text + ".")
		}
	}
}

// costs tabulates what it took to compute the cells.
func costs(cells []result.Cell) table {
	t := table{title: "Cost", detail: true, columns: []column{
		words("Cell"), number("Fits"), number("CPU s"), number("Wall s"), number("Tuning CPU s"),
		number("Peak memory"), words("Route"), number("Blur"), number("GFLOP"),
	}}
	for _, c := range cells {
		var tuning, route, blur, flops string
		if c.Tuning != nil {
			tuning = seconds(c.Tuning.Time.CPU)
		}
		if c.Solver != nil {
			route, flops = c.Solver.Route, fmt.Sprintf("%.0f", c.Solver.Flops/1e9)
			if c.Solver.Blur > 0 {
				blur = fmt.Sprintf("%.1f%%", 100*c.Solver.Blur)
				t.note("Blur: singular values within about this much of the cut-off were kept in part.")
			}
		}
		t.add(c.ID, strconv.Itoa(c.Fits), seconds(c.Training.CPU), seconds(c.Training.Wall), tuning,
			humanize.Bytes(c.PeakBytes), route, blur, flops)
	}
	t.note("Times and operations are summed over the fits; the operations leave out what folds share. " +
		"Peak memory is the whole process's, with the data and any folds' models that await testing.")
	return t
}

// origins tabulates the code and machines that the cells came from.
func origins(cells []result.Cell) table {
	t := table{title: "Origin", detail: true, columns: []column{
		words("Commit"), words("Go"), words("Platform"), words("Processor"), words("Kernel"), number("Threads"), number("Seed"),
	}}
	seen := make(map[string]bool)
	for _, c := range cells {
		p := c.Provenance
		commit := fmt.Sprintf("%.12s", p.Commit)
		if p.Commit == "" {
			commit = "unknown"
		} else if p.Modified {
			commit += " with changes"
		}
		row := []string{commit, p.Go, p.Platform, p.CPU, p.Kernel, strconv.Itoa(p.Threads), strconv.FormatUint(p.Seed, 10)}
		if key := strings.Join(row, "|"); !seen[key] {
			seen[key] = true
			t.add(row...)
		}
	}
	t.note("results.json has each cell's origin and the digests of its data.")
	return t
}
