package paper

import (
	"context"
	"fmt"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
)

// spiral is §4.3: ANnet(b) of three layers on three spirals. The paper does not
// give their size, and the method depends on it, so a second job shrinks them.
func (r Run) spiral() []harness.Job {
	return []harness.Job{r.spiralJob("spiral/b-3L", 10, "4"), r.spiralJob("spiral/b-3L-small", 1, "4-small")}
}

func (r Run) spiralJob(id string, radius float64, number string) harness.Job {
	const perArm, layers = 500, 3
	run := func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		train, fresh := data.Spirals(perArm, radius, r.Seed), data.Spirals(perArm, radius, r.Seed+1)
		net, cells, err := protocol.HoldOut(ctx, train, fresh, r.Network(annet.B, layers))
		if err != nil {
			return nil, err
		}
		settings := fmt.Sprintf("%s, radius %g", structure(layers, len(train.Labels), len(train.Classes)), radius)
		for i := range cells {
			cells[i].Settings = settings
		}
		edge := 1.1 * radius
		grid := figure.Grid{XMin: -edge, XMax: edge, YMin: -edge, YMax: edge, Columns: 300, Rows: 300}
		classes, err := net.Classify(ctx, grid.Points())
		if err != nil {
			return nil, err
		}
		return cells, draw(task, number, figure.Regions{
			Axes: figure.Axes{Title: "Figure 4: ANnet(b), " + settings, X: "x1", Y: "x2"},
			Grid: grid, Classes: classes, Groups: Groups(train, ""),
		})
	}
	return harness.Job{ID: id, Parts: []string{"train", "test"}, Protocol: "1500 points, tested on 1500 fresh ones", Cost: 0.8, Memory: small, Run: run}
}
