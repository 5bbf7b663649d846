package protocol

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/progress"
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
	if len(predicted) != len(set.Labels) {
		return 0, fmt.Errorf("the model gave %d labels for %d rows", len(predicted), len(set.Labels))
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
	if tuning := net.Report().Tuning; tuning != nil {
		cell.Settings = tuning.String()
	}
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

// Redraw does HoldOut with each of so many seeds, from cfg's own on. Its two
// cells hold the mean accuracies, and each seed's.
func Redraw(ctx context.Context, train, test *data.Set, cfg annet.Config, seeds int, task *harness.Task) ([]result.Cell, error) {
	cells, parts, draws := make([]result.Cell, 2), make([]fits, 2), make([][]result.Draw, 2)
	for i := range seeds {
		draw := cfg
		draw.Seed, draw.Progress = cfg.Seed+uint64(i), progress.Span(task.Progress, float64(i)/float64(seeds), float64(i+1)/float64(seeds))
		pair, err := harness.Once(ctx, task.Work, fmt.Sprint("seed ", draw.Seed), func() ([]result.Cell, error) {
			_, pair, err := HoldOut(ctx, train, test, draw)
			return pair, err
		})
		if err != nil {
			return nil, fmt.Errorf("seed %d: %w", draw.Seed, err)
		}
		for j, c := range pair {
			parts[j] = append(parts[j], fit{Accuracy: c.Value, Training: c.Training, Solver: c.Solver})
			draws[j] = append(draws[j], result.Draw{Seed: draw.Seed, Accuracy: c.Value})
			c.Value, c.Fits, c.Draws = stat.Mean(parts[j].accuracies(), nil), i+1, draws[j]
			c.Training, c.Solver = parts[j].training(), parts[j].solver()
			cells[j] = c
		}
	}
	return cells, nil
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
