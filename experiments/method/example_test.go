package method_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/protocol"
)

// parzen lets every training row vote, with a weight that falls with its distance.
type parzen struct {
	width  float64
	x      *mat.Dense
	labels []int
}

func (p parzen) Learn(_ context.Context, x mat.Matrix, labels []int) (annet.Labeller, error) {
	p.x, p.labels = mat.DenseCopyOf(x), labels
	return p, nil
}

func (p parzen) Classify(ctx context.Context, x mat.Matrix) ([]int, error) {
	rows, _ := x.Dims()
	predicted := make([]int, rows)
	for i := range rows {
		row, votes := mat.Row(nil, i, x), make(map[int]float64)
		for j, label := range p.labels {
			distance := floats.Distance(row, p.x.RawRowView(j), 1)
			if votes[label] += math.Exp(-distance / p.width); votes[label] > votes[predicted[i]] {
				predicted[i] = label
			}
		}
	}
	return predicted, ctx.Err()
}

// A method of your own is tuned and scored like those of Table 1, on the same
// folds, and then tested against one of them. On a UCI set the rivals need not
// be run: their cells are in [protocol.Committed].
func Example() {
	grid := method.Grid("width %g", func(width float64, _ uint64, _ int) annet.Learner {
		return parzen{width: width}
	}, 1, 0.3, 0.1, 0.03)

	ctx, set := context.Background(), data.Spirals(60, 1, 1)
	mine, err := protocol.Table1().Evaluate(ctx, set, grid, nil)
	if err != nil {
		log.Fatal(err)
	}
	rm, _ := method.Lookup("rm")
	rival, err := protocol.Table1().Evaluate(ctx, set, rm.Grid, nil)
	if err != nil {
		log.Fatal(err)
	}
	test, _ := protocol.Paired(mine, rival)
	fmt.Printf("%s: %.0f%%, ahead of %s on %d folds: %v\n", mine.Settings, mine.Value, rm.Title, test.Folds, test.Difference > 0 && test.P < 0.05)
	// Output:
	// width 0.03: 70%, ahead of RM on 100 folds: true
}
