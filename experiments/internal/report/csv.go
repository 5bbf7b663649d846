package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/atomicfile"
)

// Programs read cells.csv by these names, so columns are only ever added at the end.
//
//	paper, difference, verdict  empty where the paper has no number
//	n, sd                       the fits, and the standard deviation of the trials' means or of the seeds' accuracies
//	cpu_s, wall_s               training time, summed over the fits, without tuning; train and test rows share one fit
//	rank, cut_off, blur, flops  the solver's median rank and cut-off, largest blur and summed operations
//	peak_bytes                  the process's largest resident size during the job
//	warnings                    the fits that did not converge
//	reused                      when the cell's cached work was done, if it has any
//	inferred                    whether the cell chose an inferred reading or only tested it
var csvHeader = []string{
	"id", "paper", "ours", "sd", "n", "verdict", "rank", "cpu_s", "wall_s",
	"difference", "measure", "scope", "settings", "rank_estimated", "route", "flops", "peak_bytes", "seed", "warnings",
	"cut_off", "blur", "reused", "commit", "machine", "inferred",
}

func (p Paper) saveCSV(path string, cells []result.Cell) error {
	records := [][]string{csvHeader}
	for _, c := range cells {
		var paper, difference, sd, rank, estimated, route, flops, cutOff, blur, reused string
		if value, ok := p.Published(c.ID); ok {
			paper, difference = Percent(value), decimal(c.Value-value)
		}
		if s, ok := protocol.Spread(c); ok {
			sd = decimal(s)
		}
		if s := c.Solver; s != nil {
			rank, estimated, route = strconv.Itoa(s.Rank), strconv.FormatBool(s.Estimated), s.Route
			flops, cutOff, blur = rough(s.Flops), rough(s.CutOff), rough(s.Blur)
		}
		if c.Reused != nil {
			reused = c.Reused.Computed.UTC().Format(time.RFC3339)
		}
		ours := strconv.FormatFloat(c.Value, 'g', 6, 64)
		records = append(records, []string{
			c.ID, paper, ours, sd, strconv.Itoa(c.Fits), string(p.Judge(c)), rank, decimal(c.Training.CPU), decimal(c.Training.Wall),
			difference, string(c.Measure), string(c.Scope), inert(c.Settings), estimated, inert(route), flops,
			strconv.FormatUint(c.PeakBytes, 10), strconv.FormatUint(c.Provenance.Seed, 10), inert(strings.Join(c.Warnings, "; ")),
			cutOff, blur, reused, inert(c.Provenance.Revision()), inert(machineOf(c)), string(p.role(c.ID)),
		})
	}
	return atomicfile.Write(path, func(w io.Writer) error { return csv.NewWriter(w).WriteAll(records) })
}

func decimal(v float64) string { return strconv.FormatFloat(v, 'f', 4, 64) }

func rough(v float64) string { return strconv.FormatFloat(v, 'g', 4, 64) }

// inert keeps a spreadsheet from taking text for a formula.
func inert(text string) string {
	if text != "" && strings.ContainsRune("=+-@\t\r", rune(text[0])) {
		return "'" + text
	}
	return text
}
