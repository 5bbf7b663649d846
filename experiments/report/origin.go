package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// costs tabulates what it took to compute the cells.
func costs(cells []result.Cell, timed machines) page.Table {
	t := newTable("Cost", page.Words("Job"), page.Number("Fits"), page.Number("CPU s"), page.Number("Wall s"), page.Number("Tuning CPU s"),
		page.Number("Peak memory"), page.Words("Route"), page.Number("Blur"), page.Number("GFLOP"))
	jobs := slices.CompactFunc(slices.Clone(cells), func(a, b result.Cell) bool { return jobOf(a) == jobOf(b) })
	paper := slices.DeleteFunc(slices.Clone(jobs), isTuned)
	for i, c := range slices.Concat(paper, slices.DeleteFunc(jobs, func(c result.Cell) bool { return !isTuned(c) })) {
		if i == len(paper) {
			t.setApart(tunedTime)
		}
		var tuning, route, blur, flops string
		if c.Tuning != nil {
			tuning = seconds(c.Tuning.Time.CPU)
		}
		if c.Solver != nil {
			route, flops = c.Solver.Route, fmt.Sprintf("%.0f", c.Solver.Flops/1e9)
			if c.Solver.Blur > 0 {
				blur = fmt.Sprintf("%.1f%%", 100*c.Solver.Blur)
				t.Note("Blur: singular values within about this much of the cut-off were kept in part.")
			}
		}
		t.add(c, jobOf(c), strconv.Itoa(c.Fits), timed.time(&t.Table, c, c.Training.CPU), seconds(c.Training.Wall), tuning,
			humanize.Bytes(c.PeakBytes), route, blur, flops)
	}
	t.Note("Times and operations are summed over the fits; the operations leave out what folds share. " +
		"Peak memory is the whole process's, with the data and any folds' models that await testing.")
	return t.dated()
}

// groups sorts cells by a key: the largest group first, and each in the cells' order.
func groups(cells []result.Cell, key func(result.Cell) string) [][]result.Cell {
	byKey := make(map[string][]result.Cell)
	for _, c := range cells {
		byKey[key(c)] = append(byKey[key(c)], c)
	}
	return slices.SortedFunc(maps.Values(byKey), func(a, b []result.Cell) int {
		return cmp.Or(len(b)-len(a), strings.Compare(a[0].ID, b[0].ID))
	})
}

func jobsOf(cells []result.Cell) string {
	var jobs []string
	for _, c := range cells {
		jobs = append(jobs, jobOf(c))
	}
	return strings.Join(slices.Compact(jobs), ", ")
}

// Origins tabulates the code and machines that the cells came from, and names the cells of all but the commonest.
func Origins(cells []result.Cell) page.Table {
	t := newTable("", page.Number("Cells"), page.Words("Commit"), page.Words("Go"), page.Words("Platform"), page.Words("Machine"),
		page.Number("Seed"), page.Words("Last finished (UTC)"))
	timed := index(result.Index(cells)).machines()
	origin := func(c result.Cell) []string {
		p, machine := c.Provenance, machineOf(c)
		if len(timed) > 1 {
			machine = fmt.Sprintf("%d: %s", timed.number(c), machine)
		}
		return []string{p.Revision(), p.Go, p.Platform, machine, strconv.FormatUint(p.Seed, 10)}
	}
	for i, group := range groups(cells, func(c result.Cell) string { return fmt.Sprintf("%q", origin(c)) }) {
		last := slices.MaxFunc(group, func(a, b result.Cell) int { return a.Provenance.Finished.Compare(b.Provenance.Finished) })
		t.Add(slices.Concat([]string{strconv.Itoa(len(group))}, origin(last), []string{minute(last.Provenance.Finished)})...)
		if i > 0 {
			t.Note("These cells are not all from one run. Row 1 has those that are not named here.", fmt.Sprintf("Row %d is %s.", i+1, jobsOf(group)))
		}
	}
	return t.Table
}

// digests lists the data files that the cells were computed from.
func digests(cells []result.Cell) page.Table {
	t := page.Table{Columns: []page.Column{page.Words("Set"), page.Words("File"), page.Code("SHA-256")}}
	for _, c := range cells {
		set, _, _ := strings.Cut(strings.TrimPrefix(c.ID, "uci/"), "/")
		for file, digest := range c.Provenance.Data {
			t.Add(set, file, digest)
		}
	}
	slices.SortFunc(t.Rows, slices.Compare)
	t.Rows = slices.CompactFunc(t.Rows, slices.Equal)
	for i := 1; i < len(t.Rows); i++ {
		if slices.Equal(t.Rows[i][:2], t.Rows[i-1][:2]) {
			t.Note("The cells did not all read the same " + t.Rows[i][1] + ": results.json has each one's digest.")
		}
	}
	return t
}
