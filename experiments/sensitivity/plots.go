package sensitivity

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
	"github.com/annet/annet/internal/page"
)

// The groups of trials that have pictures.
const cutOff, spectrum = "cut-off", "spectrum"

// show draws a picture, and puts it on the page.
func show(p *page.Page, dir result.Dir, name, caption string, panels ...figure.Panel) error {
	file := "sensitivity-" + name + ".png"
	p.Pictures(page.Picture{Caption: caption, Path: "../figures/" + file})
	return figure.Update(dir.Figures(file), panels...)
}

// showSpectra has a panel for each set.
func (f findings) showSpectra(p *page.Page, dir result.Dir) error {
	var panels []figure.Panel
	for _, trials := range groupBy(f.stored(spectra), trial.set) {
		plot := figure.Lines{
			Axes: figure.Axes{Title: "uci/" + trials[0].set(), X: "Position, from the largest", Y: "Singular value / cut-off"},
			LogX: true, LogY: true, Rules: []figure.Rule{{Label: "cut-off", At: 1}},
		}
		for i, t := range trials {
			c, _ := f.cell(t, "")
			plot.Lines = append(plot.Lines, figure.Line{Label: path.Base(t.cell), Colour: i, Bare: true, Points: spectrumOf(c)})
		}
		panels = append(panels, plot)
	}
	if len(panels) == 0 {
		return nil
	}
	p.Heading(2, "Singular values")
	p.Say("These are the literal networks' on the first fold, down to a tenth of the cut-off. " +
		"Where a line slopes through it, the cut-off decides how much of the layer is used. Run with `annet sensitivity spectrum`.")
	return show(p, dir, spectrum, "Singular values of the last hidden layer", panels...)
}

// showCutOff plots accuracy and rank against the cut-off.
func (f findings) showCutOff(p *page.Page, dir result.Dir, trials []trial) (err error) {
	family := func(t trial) string {
		if uciA, _ := path.Match("uci/*/a-*", t.cell); uciA {
			return "a"
		}
		return "others"
	}
	titles := map[string]string{"a": "ANnet(a) on the UCI sets", "others": "The other networks"}
	for _, trials := range groupBy(f.stored(trials), family) {
		name := family(trials[0])
		plot := func(title, y string, lines []figure.Line, logY bool) figure.Lines {
			return figure.Lines{
				Axes: figure.Axes{Title: titles[name] + ": " + title, X: "Cut-off, as a multiple of MATLAB's", Y: y},
				LogX: true, LogY: logY, Lines: lines, Rules: []figure.Rule{{Label: "main run", At: 1, Vertical: true}},
			}
		}
		accuracy, rank := f.cutOffLines(trials)
		err = errors.Join(err, show(p, dir, cutOff+"-"+name, titles[name]+": accuracy and rank against the cut-off",
			plot("accuracy", "Test accuracy (%)", accuracy, false), plot("rank", "Singular values kept", rank, true)))
	}
	return err
}

// cutOffLines has a line for each subject. Three layers are dashed, in the colour of two.
func (f findings) cutOffLines(trials []trial) (accuracy, rank []figure.Line) {
	var colours []string
	for _, row := range groupBy(trials, byCell) {
		s := row[0].subject
		hue := strings.Replace(s.cell, "-3L", "-2L", 1)
		if !slices.Contains(colours, hue) {
			colours = append(colours, hue)
		}
		line := figure.Line{Label: strings.TrimPrefix(s.cell, "uci/"), Colour: slices.Index(colours, hue), Dashed: hue != s.cell}
		ranks := line
		factor := func(t trial) float64 { return cmp.Or(new(Study).reading(t).CutOff, 1) }
		row = f.stored(append(row, baseline(s)))
		slices.SortFunc(row, func(a, b trial) int { return cmp.Compare(factor(a), factor(b)) })
		for _, t := range row {
			if c, _ := f.cell(t, s.parts()[len(s.parts())-1]); c.Solver != nil {
				line.Points = append(line.Points, figure.Point{X: factor(t), Y: c.Value})
				ranks.Points = append(ranks.Points, figure.Point{X: factor(t), Y: float64(max(1, c.Solver.Rank))})
			}
		}
		accuracy, rank = append(accuracy, line), append(rank, ranks)
	}
	return accuracy, rank
}
