// Package spiral is §4.3: ANnet(b) of three layers on three spirals. The paper does
// not give their size, and the method depends on it, so a second job shrinks them.
package spiral

import (
	"context"
	"fmt"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/internal/synthetic"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
)

const mapAccuracy = 95 // percent, where chance gives 33

var figures = synthetic.Figures{"spiral/b-3L": "4", "spiral/b-3L-small": "4-small"}

// Experiment gives Figure 4.
var Experiment = synthetic.Reported(report.Experiment{
	Name: "spiral", Title: "Spirals",
	Jobs: func(s harness.Settings) []harness.Job {
		return []harness.Job{large(s, 3), job(s, "spiral/b-3L-small", 3, 1)}
	},
	Vary: synthetic.AnyDepth(large),
	Claims: []report.Claim{{
		Section: "4.3", Says: "Three layers of ANnet(b) map the three spirals",
		Rule: fmt.Sprintf("At least %d%% of the points get their own arm. "+
			"The paper claims an ability and gives no radius, so one radius is enough. Ours was chosen because it works.", mapAccuracy),
		Parts: []report.Part{
			synthetic.Each("The training points are mapped", maps, "spiral/b-3L/train"),
			synthetic.Each("Fresh points are mapped", maps, "spiral/b-3L/test"),
		},
		Aside: func(cells report.Cells) string {
			if c, ok := cells["spiral/b-3L-small/test"]; ok {
				return fmt.Sprintf("On smaller spirals (%s) it gets %s.", c.Settings, synthetic.Describe(c))
			}
			return ""
		},
	}},
}, "Figure 4: three spirals", figures)

func maps(c result.Cell) bool { return c.Value >= mapAccuracy }

func large(s harness.Settings, layers int) harness.Job {
	return job(s, fmt.Sprintf("spiral/b-%dL", layers), layers, 10)
}

func job(s harness.Settings, id string, layers int, radius float64) harness.Job {
	const perArm = 500
	run := func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		train, fresh := data.Spirals(perArm, radius, s.Seed), data.Spirals(perArm, radius, s.Seed+1)
		net, cells, err := protocol.HoldOut(ctx, train, fresh, s.Network(annet.B, layers))
		if err != nil {
			return nil, err
		}
		settings := fmt.Sprintf("%s, radius %g", synthetic.Structure(layers, len(train.Labels), len(train.Classes)), radius)
		for i := range cells {
			cells[i].Settings = settings
		}
		edge := 1.1 * radius
		grid := figure.Grid{XMin: -edge, XMax: edge, YMin: -edge, YMax: edge, Columns: 300, Rows: 300}
		scores, err := net.Predict(ctx, grid.Points())
		if err != nil {
			return nil, err
		}
		classes, leads := figure.Winners(scores)
		picture := figures.Of(id)
		return cells, task.Draw(picture.File, figure.Regions{
			Axes: figure.Axes{Title: picture.Caption + ": ANnet(b), " + settings, X: "x1", Y: "x2"},
			Grid: grid, Classes: classes, Leads: leads, Groups: synthetic.Groups(train, ""),
		})
	}
	return harness.Job{
		ID: id, Parts: []string{"train", "test"}, Protocol: "1500 points, tested on 1500 fresh ones", Cost: 0.8, Memory: harness.Small, Run: run,
	}
}
