package sensitivity

import (
	"context"
	"path"
	"slices"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/internal/figure"
)

// SpectrumFigure names the file in figures/ that shows a set's singular values.
func SpectrumFigure(set string) string { return "sensitivity-spectrum-" + set + ".png" }

// drawSpectra plots the singular values that each network of a set meets on the
// first fold. Each has a cut-off of its own, so that is taken as the unit.
func (st *Study) drawSpectra(ctx context.Context, all Subject, task *harness.Task) error {
	in, err := st.load(ctx, all, Reading{})
	if err != nil {
		return err
	}
	entry, err := data.Lookup(all.Set())
	if err != nil {
		return err
	}
	train, _ := in.train.Split(data.StratifiedFolds(in.train.Labels, foldsPerTrial, 1, st.Seed)[0])
	plot := figure.Lines{
		Axes: figure.Axes{Title: entry.Title + ": singular values of the last hidden layer", X: "Position, from the largest", Y: "Singular value / cut-off"},
		LogX: true, LogY: true, Rules: []figure.Rule{{Label: "cut-off", At: 1}},
	}
	networks := slices.DeleteFunc(Plan(), func(s Subject) bool { return s.Set() != all.Set() || s.ID == all.ID })
	// Only the hidden layers are wanted, and a high cut-off makes the rest of a fit cheap.
	rough := Reading{CutOff: 1e6}
	for i, subject := range networks {
		net, err := annet.FitClassifier(ctx, train.X, train.Labels, st.config(subject, rough, len(train.Labels)))
		if err != nil {
			return err
		}
		values, err := net.SingularValues(ctx, train.X)
		if err != nil {
			return err
		}
		plot.Lines = append(plot.Lines, spectrumLine(path.Base(subject.ID), i, values, net.Report().CutOff/rough.CutOff))
		task.Progress(float64(i+1) / float64(len(networks)))
	}
	return task.Draw(SpectrumFigure(all.Set()), plot)
}

func spectrumLine(label string, colour int, values []float64, cutOff float64) figure.Line {
	const lowest = 0.1 // below it the values of a full ANnet(b) are not resolved
	line := figure.Line{Label: label, Colour: colour, Bare: true}
	for i, v := range values {
		line.Points = append(line.Points, figure.Point{X: float64(i + 1), Y: max(v/cutOff, lowest)})
		if v/cutOff < lowest {
			break
		}
	}
	return line
}
