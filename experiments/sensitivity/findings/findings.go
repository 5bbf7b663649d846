// Package findings sets the trials of package sensitivity beside the paper's
// numbers, as a page with plots. It trains nothing.
package findings

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/experiments/cifar10/cifar10"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/mnist/mnist"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/experiments/sensitivity"
	"github.com/annet/annet/experiments/uci/uci"
	"github.com/annet/annet/internal/page"
)

// File is where the trials' cells are stored, apart from the main run's.
func File(dir result.Dir) result.File { return result.File(dir.Results("sensitivity.json")) }

// PagePath is where Write puts the page.
func PagePath(dir result.Dir) string { return dir.Results("sensitivity.md") }

// A study is the stored trials, with what they are compared with.
type study struct {
	dir          result.Dir
	plan         []sensitivity.Subject
	targets      []target
	trials, main map[string]result.Cell
	paper        map[string]float64
}

// A target is a cell of the main run that the plan varies.
type target struct {
	subject sensitivity.Subject
	part    string
}

func (t target) id() string { return path.Join(t.subject.ID, t.part) }

var paper = report.NewPaper(uci.Experiment, mnist.Experiment, cifar10.Experiment)

func published() map[string]float64 {
	values := make(map[string]float64)
	for _, f := range paper.Figures() {
		values[f.ID] = f.Value
	}
	return values
}

func newStudy(dir result.Dir, trials, main []result.Cell) study {
	s := study{dir: dir, plan: sensitivity.Plan(), trials: result.Index(trials), main: result.Index(main), paper: published()}
	for _, subject := range s.plan {
		if subject.Settings[0].Choice == sensitivity.Spectrum {
			continue
		}
		if subject.Parts() == nil {
			s.targets = append(s.targets, target{subject, ""})
		}
		for _, part := range subject.Parts() {
			s.targets = append(s.targets, target{subject, part})
		}
	}
	return s
}

// Write draws the plots and writes the page. main is the main run's cells, if any.
func Write(dir result.Dir, trials, main []result.Cell) error {
	s, p := newStudy(dir, trials, main), page.New("The choices that the paper leaves open")
	s.sayRanges(p)
	err := s.sayCutOff(p)
	s.sayChoices(p)
	s.saySearch(p)
	s.sayOrigin(p)
	return errors.Join(err, p.Save(PagePath(dir)))
}

// Print writes the page's first table for a terminal.
func Print(w io.Writer, trials, main []result.Cell) error {
	s, p := newStudy("", trials, main), page.New("")
	ranges := s.rangeTable(s.spans())
	ranges.Title = rangeTitle
	p.Table(ranges)
	return p.Print(w)
}

// cell returns a setting's outcome, if it is stored and has the seed of the unvaried reading.
func (s study) cell(t target, setting sensitivity.Setting) (result.Cell, bool) {
	base, hasBase := s.trials[path.Join(sensitivity.Unvaried.ID(t.subject), t.part)]
	if !hasBase && t.subject.Folds == 0 { // the main run made the same fit
		base, hasBase = s.main[t.id()]
	}
	if setting == sensitivity.Unvaried {
		return base, hasBase
	}
	c, ok := s.trials[path.Join(setting.ID(t.subject), t.part)]
	return c, ok && (!hasBase || c.Provenance.Seed == base.Provenance.Seed)
}

// accuracy is cell for a setting that gave a network.
func (s study) accuracy(t target, setting sensitivity.Setting) (float64, bool) {
	c, ok := s.cell(t, setting)
	return c.Value, ok && c.Measure == result.Accuracy
}

// margin is how far a trial may lie from the paper's figure by chance alone: the
// verdict's tolerance, or two standard errors of the mean of its few folds.
func (s study) margin(t target) float64 {
	paper := s.paper[t.id()]
	base, ok := s.cell(t, sensitivity.Unvaried)
	if !ok || base.Measure != result.Accuracy {
		base = s.main[t.id()]
	}
	margin := report.Tolerance(paper, max(1, base.Scored))
	if full := s.main[t.id()]; t.subject.Folds > 0 && full.Scope == result.Full && full.Folds != nil {
		margin = max(margin, 2*stat.StdDev(full.Folds.Accuracies, nil)/math.Sqrt(float64(t.subject.Folds)))
	}
	return margin
}

// pictures returns those of the figures that have been drawn.
func (s study) pictures(all ...page.Picture) (drawn []page.Picture) {
	for _, p := range all {
		if _, err := os.Stat(s.dir.Figures(p.Path)); err == nil {
			drawn = append(drawn, page.Picture{Caption: p.Caption, Path: "../figures/" + p.Path})
		}
	}
	return drawn
}

// sayOrigin says how much of the plan is here, and where it came from.
func (s study) sayOrigin(p *page.Page) {
	var planned, reused int
	var seconds float64
	var cells []result.Cell
	for _, t := range s.targets {
		if t.part == "train" {
			continue
		}
		for _, setting := range t.subject.Settings {
			planned++
			c, ok := s.cell(t, setting)
			if !ok {
				continue
			}
			seconds += c.Training.Wall
			if c.Reused != nil {
				reused++
			}
			cells = append(cells, c)
		}
	}
	p.Heading(2, "Origin")
	p.Say("Made by `annet sensitivity`, and again by `annet report`, from [sensitivity.json](sensitivity.json). "+
		"It has %d of the %d planned trials, %d of them reused from the cache. Their fits took %.0f seconds.", len(cells), planned, reused, seconds)
	p.Table(report.Origins(cells))
}

func percent(v float64) string { return fmt.Sprintf("%.2f", v) }

// published formats the paper's figure, if it has one.
func (s study) published(t target) string {
	if v, ok := s.paper[t.id()]; ok {
		return percent(v)
	}
	return ""
}

func list(items []string) string { return strings.Join(items, ", ") }
