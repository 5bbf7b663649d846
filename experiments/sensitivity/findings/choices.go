package findings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/experiments/sensitivity"
	"github.com/annet/annet/internal/page"
)

// sections has the choices but for the cut-off, and what each is when unvaried.
var sections = []struct {
	choice          sensitivity.Choice
	title, unvaried string
}{
	{sensitivity.Scaling, "Input scaling", "the inputs are divided by their largest possible value. Raw units are the whole numbers of the files"},
	{sensitivity.Distribution, "The distribution of R", "it is standard normal. The other is uniform on [0, 1)"},
	{sensitivity.Gain, "Gain", "it is 1. It multiplies the weights of every hidden layer, and so R"},
	{sensitivity.Divisor, "The divisor", "ANnet(a) has none, and ANnet(b) has ‖X‖, or ‖W‖ if condensed. H is the layer's own input, and m the number of rows"},
	{sensitivity.Condensing, "Condensing", "each of the h units sums consecutive rows"},
	{sensitivity.Subsampling, "CIFAR-10's sub-sampling", "every fourth row and column is taken, from offset 0"},
	{sensitivity.Radius, "The spirals' radius", fmt.Sprint("it is ", sensitivity.DefaultRadius, ". The paper gives no accuracy")},
}

func (s study) sayChoices(p *page.Page) {
	for _, section := range sections {
		if tables := s.choiceTables(section.choice); len(tables) > 0 {
			p.Heading(2, section.title)
			p.Say("Unvaried, %s. Run with `annet sensitivity %s`.", section.unvaried, page.Markup(section.choice))
			p.Table(tables...)
		}
	}
}

// choiceTables has a table for each group of cells that were given the same settings, or nearly.
func (s study) choiceTables(choice sensitivity.Choice) []page.Table {
	groups := [][]target{s.targets}
	if choice == sensitivity.Gain || choice == sensitivity.Divisor {
		isA := func(t target) bool { return t.subject.Variant == annet.A }
		groups = [][]target{filter(s.targets, isA), filter(s.targets, func(t target) bool { return !isA(t) })}
	}
	var tables []page.Table
	for _, targets := range groups {
		if t := s.choiceTable(choice, targets); len(t.Rows) > 0 {
			tables = append(tables, t)
		}
	}
	return tables
}

func (s study) choiceTable(choice sensitivity.Choice, targets []target) page.Table {
	var rows []target
	settings := []sensitivity.Setting{sensitivity.Unvaried}
	for _, t := range targets {
		stored := s.stored(t, choice)
		if len(stored) > 0 {
			rows = append(rows, t)
		}
		settings = append(settings, filter(stored, func(s sensitivity.Setting) bool { return !slices.Contains(settings, s) })...)
	}
	table := page.Table{Columns: []page.Column{page.Words("Cell"), page.Number("Folds"), page.Number("Paper")}}
	for _, setting := range settings {
		table.Columns = append(table.Columns, page.Number(setting.Words))
	}
	table.Note("Accuracy in percent. Every setting of a row is scored on the same samples, so compare it with the unvaried one. A blank was not run.")
	var reasons []string
	for _, t := range rows {
		row := []string{t.id(), "", s.published(t)}
		if t.subject.Folds > 0 {
			row[1] = fmt.Sprint(t.subject.Folds)
		}
		for _, setting := range settings {
			text := ""
			if c, ok := s.cell(t, setting); ok && c.Measure != result.Accuracy {
				text = "no fit"
				reasons = append(reasons, fmt.Sprintf("No fit for %s with %s: %s.", t.subject.ID, setting.Words, strings.Join(c.Warnings, "; ")))
			} else if ok {
				text = percent(c.Value)
				if choice == sensitivity.CutOff || choice == sensitivity.Radius {
					text += rank(c, &table)
				}
			}
			row = append(row, text)
		}
		table.Add(row...)
	}
	table.Note(reasons...)
	return table
}

// stored returns the settings of a choice that have been tried on a target.
func (s study) stored(t target, choice sensitivity.Choice) []sensitivity.Setting {
	return filter(t.subject.Settings, func(setting sensitivity.Setting) bool {
		_, ok := s.cell(t, setting)
		return ok && setting.Choice == choice
	})
}

func rank(c result.Cell, t *page.Table) string {
	if c.Solver == nil {
		return ""
	}
	t.Note("In brackets is the rank: how many singular values were kept. One marked ≈ is an estimate.")
	if c.Solver.Estimated {
		return fmt.Sprintf(" (≈%d)", c.Solver.Rank)
	}
	return fmt.Sprintf(" (%d)", c.Solver.Rank)
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(v T) bool { return !keep(v) })
}
