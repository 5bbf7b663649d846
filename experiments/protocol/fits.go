package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/result"
)

// A fit is what one fold came to. It is all that the cache keeps of it.
type fit struct {
	Accuracy          float64
	Training, Scoring result.Time
	Warning           string
	Solver            *result.Solver
	Tuning            *annet.Tuning
}

// fits is what one setting did on some folds.
type fits []fit

// column takes one thing from each fit.
func column[T any](all fits, of func(fit) T) []T {
	values := make([]T, len(all))
	for i, f := range all {
		values[i] = of(f)
	}
	return values
}

func (all fits) accuracies() []float64 { return column(all, func(f fit) float64 { return f.Accuracy }) }

func (all fits) warnings() []string {
	return Tally(column(all, func(f fit) string { return f.Warning }))
}

func (all fits) training() result.Time {
	return harness.Sum(column(all, func(f fit) result.Time { return f.Training })...)
}

func (all fits) scoring() result.Time {
	return harness.Sum(column(all, func(f fit) result.Time { return f.Scoring })...)
}

func (all fits) solver() *result.Solver {
	return combine(column(all, func(f fit) *result.Solver { return f.Solver }))
}

// choices tallies what a network that tunes itself chose.
func (all fits) choices() []string {
	return Tally(column(all, func(f fit) string {
		if f.Tuning == nil {
			return ""
		}
		return f.Tuning.String()
	}))
}

// widths gives the range of what a network that tunes itself chose, and is empty for any other method.
func (all fits) widths() string {
	if slices.ContainsFunc(all, func(f fit) bool { return f.Tuning == nil }) {
		return ""
	}
	h := column(all, func(f fit) int { return f.Tuning.Width })
	if least, most := slices.Min(h), slices.Max(h); least < most {
		return fmt.Sprintf("h=%d to %d", least, most)
	}
	return fmt.Sprint("h=", h[0])
}

// Solver sums up the reports of a cell's fits. It is nil if there are none.
func Solver(reports ...annet.Report) *result.Solver {
	solvers := make([]*result.Solver, len(reports))
	for i, r := range reports {
		solvers[i] = &result.Solver{Rank: r.Rank, Estimated: r.RankEstimated, CutOff: r.CutOff, Blur: r.Blur, Route: r.Route, Flops: r.Flops}
	}
	return combine(solvers)
}

// combine sums up single fits' solves.
func combine(solvers []*result.Solver) *result.Solver {
	if len(solvers) == 0 || slices.Contains(solvers, nil) {
		return nil
	}
	byRank := slices.Clone(solvers)
	slices.SortStableFunc(byRank, func(a, b *result.Solver) int { return cmp.Compare(a.Rank, b.Rank) })
	median := byRank[len(byRank)/2]
	sum := &result.Solver{Rank: median.Rank, CutOff: median.CutOff, LeastRank: byRank[0].Rank, MostRank: byRank[len(byRank)-1].Rank}
	var routes []string
	for _, s := range solvers {
		sum.Estimated = sum.Estimated || s.Estimated
		sum.Blur, sum.Flops = max(sum.Blur, s.Blur), sum.Flops+s.Flops
		if !slices.Contains(routes, s.Route) {
			routes = append(routes, s.Route)
		}
	}
	sum.Route = strings.Join(routes, "; ")
	return sum
}
