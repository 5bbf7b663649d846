package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

func (p *Page) origin() {
	all := p.Cells.Under("")
	p.Table(Origins(all), digests(all))
	if reused := only(all, func(c result.Cell) bool { return c.Reused != nil }); len(reused) > 0 {
		p.Say("Work from the cache went into %d of the %d cells. Their rows say when it was done.", len(reused), len(all))
	}
}

// Costs tabulates what it took to compute the cells.
func (p *Page) Costs(cells []result.Cell) page.Table {
	var rows []Row
	for _, job := range Groups(cells, JobOf) {
		rows = append(rows, Row{Name: JobOf(job[0]), Cell: job[0]})
	}
	t := p.Tabulate("Cost", rows, Name("Job"),
		Text(page.Number("Fits"), func(r Row) string { return strconv.Itoa(r.Fits) }),
		Time("CPU s", func(r Row) float64 { return r.Training.CPU }), Wall,
		Text(page.Number("Tuning CPU s"), func(r Row) string {
			return when(r.Tuning != nil, Seconds(cmp.Or(r.Tuning, new(result.Tuning)).Time.CPU))
		}),
		Text(page.Number("Peak memory"), func(r Row) string { return humanize.Bytes(r.PeakBytes) }),
		Text(page.Words("Route"), func(r Row) string { return solver(r).Route }),
		Text(page.Number("Blur"), func(r Row) string { return when(solver(r).Blur > 0, fmt.Sprintf("%.1f%%", 100*solver(r).Blur)) },
			"Blur: singular values within about this much of the cut-off were kept in part."),
		Text(page.Number("GFLOP"), func(r Row) string { return when(r.Solver != nil, fmt.Sprintf("%.0f", solver(r).Flops/1e9)) }),
		Reused)
	t.Note("Times and operations are summed over the fits; the operations leave out what folds share. A fit that tunes itself has that in its time. " +
		"Peak memory is the whole process's, with the data and any folds' models that await testing.")
	return t
}

func solver(r Row) *result.Solver { return cmp.Or(r.Solver, new(result.Solver)) }

func jobsOf(cells []result.Cell) string {
	var jobs []string
	for _, c := range cells {
		jobs = append(jobs, JobOf(c))
	}
	return strings.Join(slices.Compact(jobs), ", ")
}

// Origins tabulates the code and machines that the cells came from, and names the cells of all but the commonest.
func Origins(cells []result.Cell) page.Table {
	t := page.Table{Columns: []page.Column{
		page.Number("Cells"), page.Words("Commit"), page.Words("Go"), page.Words("Platform"), page.Words("Machine"),
		page.Number("Seed"), page.Words("Last finished (UTC)"),
	}}
	timed := machinesOf(cells)
	origin := func(c result.Cell) []string {
		p, machine := c.Provenance, machineOf(c)
		if len(timed) > 1 {
			machine = fmt.Sprintf("%d: %s", timed.Number(c), machine)
		}
		return []string{p.Revision(), p.Go, p.Platform, machine, strconv.FormatUint(p.Seed, 10)}
	}
	for i, group := range Commonest(cells, func(c result.Cell) string { return fmt.Sprintf("%q", origin(c)) }) {
		last := slices.MaxFunc(group, func(a, b result.Cell) int { return a.Provenance.Finished.Compare(b.Provenance.Finished) })
		t.Add(slices.Concat([]string{strconv.Itoa(len(group))}, origin(last), []string{minute(last.Provenance.Finished)})...)
		if i > 0 {
			t.Note("These cells are not all from one run. Row 1 has those that are not named here.", fmt.Sprintf("Row %d is %s.", i+1, jobsOf(group)))
		}
	}
	return t
}

// digests lists the data files that the cells were computed from.
func digests(cells []result.Cell) page.Table {
	t := page.Table{Columns: []page.Column{page.Words("Set"), page.Words("File"), page.Code("SHA-256")}}
	for _, c := range cells {
		set := path.Base(path.Dir(JobOf(c)))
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
