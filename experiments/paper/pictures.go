package paper

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
)

func draw(task *harness.Task, number string, panels ...figure.Panel) error {
	return task.Draw("figure"+number+".png", panels...)
}

// points pairs the column x with column j of y.
func points(x, y *mat.Dense, j int) []figure.Point {
	p := make([]figure.Point, x.RawMatrix().Rows)
	for i := range p {
		p[i] = figure.Point{X: x.At(i, 0), Y: y.At(i, j)}
	}
	return p
}

// Groups returns the points of a set in the plane, class by class.
func Groups(set *data.Set, prefix string) []figure.Group {
	g := make([]figure.Group, len(set.Classes))
	for i, class := range set.Classes {
		g[i].Label = prefix + class
	}
	for i, label := range set.Labels {
		g[label].Points = append(g[label].Points, figure.Point{X: set.X.At(i, 0), Y: set.X.At(i, 1)})
	}
	return g
}

// pictures is the job for one of Figures 5 to 7, which show a set's first samples.
func (r Run) pictures(prefix, set, number, title string) harness.Job {
	const count = 20
	sheet := func(title string, pictures []data.Picture) figure.Sheet {
		s := figure.Sheet{Title: title}
		for _, p := range pictures {
			s.Tiles = append(s.Tiles, figure.Tile{Image: p.Image, Caption: p.Class})
		}
		return s
	}
	run := func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		train, test, err := r.Data.Samples(ctx, set, count)
		if err != nil {
			return nil, err
		}
		return nil, draw(task, number, figure.Montage{
			Title:  fmt.Sprintf("Figure %s: %s", number, title),
			Sheets: []figure.Sheet{sheet("Training set", train), sheet("Test set", test)},
		})
	}
	return harness.Job{ID: prefix + "/pictures", Data: set, Protocol: "Figure " + number + "; no cell", Cost: 0.3, Memory: small, Run: run}
}
