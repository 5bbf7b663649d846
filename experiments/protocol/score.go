package protocol

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/result"
)

// Accuracy returns the percentage of labels predicted rightly.
func Accuracy(predicted, labels []int) float64 {
	right := 0
	for i, label := range labels {
		if predicted[i] == label {
			right++
		}
	}
	return 100 * float64(right) / float64(len(labels))
}

// Score returns a model's accuracy on a set.
func Score(ctx context.Context, model annet.Labeller, set *data.Set) (float64, error) {
	predicted, err := model.Classify(ctx, set.X)
	if err != nil {
		return 0, err
	}
	return Accuracy(predicted, set.Labels), nil
}

// HoldOut fits ANnet once, and returns it with its cells for the training and the test set.
func HoldOut(ctx context.Context, train, test *data.Set, cfg annet.Config) (*annet.Classifier, []result.Cell, error) {
	elapsed := harness.Stopwatch()
	net, err := annet.FitClassifier(ctx, train.X, train.Labels, cfg)
	if err != nil {
		return nil, nil, err
	}
	cell := result.Cell{Measure: result.Accuracy, Fits: 1, Scope: result.Full, Training: elapsed(), Solver: Solver(net.Report())}
	var cells []result.Cell
	for _, set := range []*data.Set{train, test} {
		if cell.Value, err = Score(ctx, net, set); err != nil {
			return nil, nil, err
		}
		cell.Scored = len(set.Labels)
		cells = append(cells, cell)
	}
	return net, cells, nil
}

// Solver sums up the reports of a cell's fits. It is nil if there are none.
func Solver(reports ...annet.Report) *result.Solver {
	if len(reports) == 0 {
		return nil
	}
	byRank := slices.Clone(reports)
	slices.SortStableFunc(byRank, func(a, b annet.Report) int { return cmp.Compare(a.Rank, b.Rank) })
	median := byRank[len(byRank)/2]
	s := &result.Solver{Rank: median.Rank, CutOff: median.CutOff, LeastRank: byRank[0].Rank, MostRank: byRank[len(byRank)-1].Rank}
	var routes []string
	for _, r := range reports {
		s.Estimated = s.Estimated || r.RankEstimated
		s.Blur, s.Flops = max(s.Blur, r.Blur), s.Flops+r.Flops
		if !slices.Contains(routes, r.Route) {
			routes = append(routes, r.Route)
		}
	}
	s.Route = strings.Join(routes, "; ")
	return s
}

// Tally takes a remark for each fit, empty for none, and says how many fits had each.
func Tally(remarks []string) []string {
	count := make(map[string]int)
	for _, remark := range remarks {
		count[remark]++
	}
	delete(count, "")
	var lines []string
	for _, remark := range slices.Sorted(maps.Keys(count)) {
		lines = append(lines, fmt.Sprintf("%s (%d of %d fits)", remark, count[remark], len(remarks)))
	}
	return lines
}
