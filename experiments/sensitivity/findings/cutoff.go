package findings

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/experiments/sensitivity"
	"github.com/annet/annet/internal/figure"
	"github.com/annet/annet/internal/page"
)

// A family is the cells that share a figure.
type family struct {
	name, title string
	has         func(id string) bool
}

var families = []family{
	{"a", "ANnet(a) on the UCI sets", func(id string) bool { return strings.HasPrefix(id, "uci/") && strings.Contains(id, "/a-") }},
	{"b", "ANnet(b) on the UCI sets", func(id string) bool { return strings.HasPrefix(id, "uci/") && strings.Contains(id, "/b-") }},
	{"images", "Images and spirals", func(id string) bool { return strings.HasSuffix(id, "/test") }},
}

func (s study) sayCutOff(p *page.Page) (err error) {
	var curves, spectra []page.Picture
	for _, f := range families {
		accuracy, rank := s.cutOffPlots(f)
		if len(accuracy.Lines) > 0 {
			name := "sensitivity-cut-off-" + f.name + ".png"
			err = errors.Join(err, figure.Update(s.dir.Figures(name), accuracy, rank))
			curves = append(curves, page.Picture{Caption: f.title + ": accuracy and rank against the cut-off", Path: name})
		}
	}
	for _, subject := range s.plan {
		if subject.Settings[0].Choice == sensitivity.Spectrum {
			spectra = append(spectra, page.Picture{Caption: "Singular values on " + subject.Set(), Path: sensitivity.SpectrumFigure(subject.Set())})
		}
	}
	tables, spectra := s.choiceTables(sensitivity.CutOff), s.pictures(spectra...)
	if len(tables)+len(spectra) == 0 {
		return err
	}
	p.Heading(2, "The cut-off")
	p.Say("Unvaried, the pseudoinverse drops singular values up to max(rows, columns)·ulp(σ₁), as MATLAB's does. Run with `annet sensitivity cut-off spectrum`.")
	for _, picture := range s.pictures(curves...) {
		p.Pictures(picture)
	}
	if len(spectra) > 0 {
		p.Say("Below are the singular values on the first fold, unvaried, down to a tenth of the cut-off. " +
			"Where a line slopes through it, the cut-off decides how much of the layer is used.")
		p.Pictures(spectra...)
	}
	p.Table(tables...)
	return err
}

// cutOffPlots gives each data set a colour, and dashes the three-layer networks of the UCI sets.
func (s study) cutOffPlots(f family) (accuracy, rank figure.Lines) {
	const x = "Cut-off, as a multiple of MATLAB's"
	rules := []figure.Rule{{Label: "main run", At: 1, Vertical: true}}
	accuracy = figure.Lines{Axes: figure.Axes{Title: f.title + ": accuracy", X: x, Y: "Test accuracy (%)"}, LogX: true, Rules: rules}
	rank = figure.Lines{Axes: figure.Axes{Title: f.title + ": rank", X: x, Y: "Singular values kept"}, LogX: true, LogY: true, Rules: rules}
	var sets []string
	for _, t := range s.targets {
		settings := s.stored(t, sensitivity.CutOff)
		if !f.has(t.id()) || len(settings) == 0 {
			continue
		}
		line := figure.Line{Label: strings.TrimPrefix(t.subject.ID, "uci/"), Dashed: t.subject.Layers > 2}
		key := t.subject.Set()
		if t.part != "" { // a set has three networks: the linear one is dashed, in (a)'s colour
			line.Dashed = line.Dashed || t.subject.Layers == 1
			key = path.Join(key, strings.Replace(path.Base(t.subject.ID), "linear", "a-1000", 1))
		}
		if !slices.Contains(sets, key) {
			sets = append(sets, key)
		}
		line.Colour = slices.Index(sets, key)

		factor := func(s sensitivity.Setting) float64 { return cmp.Or(s.CutOff, 1) }
		settings = append(settings, sensitivity.Unvaried)
		slices.SortFunc(settings, func(a, b sensitivity.Setting) int { return cmp.Compare(factor(a), factor(b)) })
		ranks := line
		for _, setting := range settings {
			if c, ok := s.cell(t, setting); ok && c.Measure == result.Accuracy && c.Solver != nil {
				line.Points = append(line.Points, figure.Point{X: factor(setting), Y: c.Value})
				ranks.Points = append(ranks.Points, figure.Point{X: factor(setting), Y: float64(max(1, c.Solver.Rank))})
			}
		}
		accuracy.Lines, rank.Lines = append(accuracy.Lines, line), append(rank.Lines, ranks)
	}
	return accuracy, rank
}
