package sensitivity

import (
	"fmt"
	"path"
	"slices"

	"github.com/annet/annet/experiments/internal/harness"
)

// Select returns the plan with only the settings that any selector matches, or
// all if there is none. A selector is a leading part of a trial's id, or of the
// id of a cell of the main run. Unvaried comes with whatever is compared with it.
func Select(plan []Subject, selectors []string) ([]Subject, error) {
	if len(selectors) == 0 {
		return plan, nil
	}
	var selected []Subject
	used := make(map[string]bool)
	for _, subject := range plan {
		var wanted []Setting
		for _, setting := range subject.Settings {
			for _, selector := range selectors {
				if slices.ContainsFunc(names(subject, setting), func(id string) bool { return harness.Matches(selector, id) }) {
					wanted, used[selector] = append(wanted, setting), true
				}
			}
		}
		if slices.ContainsFunc(wanted, func(s Setting) bool { return s.Choice != Spectrum }) {
			wanted = append(wanted, Unvaried)
		}
		subject.Settings = slices.DeleteFunc(slices.Clone(subject.Settings), func(s Setting) bool { return !slices.Contains(wanted, s) })
		if len(subject.Settings) > 0 {
			selected = append(selected, subject)
		}
	}
	for _, selector := range selectors {
		if !used[selector] {
			return nil, fmt.Errorf("no trial matches %q", selector)
		}
	}
	return selected, nil
}

var grid = Grid()

// names lists the ids that a trial answers to.
func names(subject Subject, setting Setting) []string {
	stems := []string{setting.ID(subject), subject.ID}
	if subject.Searched() && slices.Contains(grid, setting) { // the search shares it
		stems = append(stems, path.Join(string(Search), subject.ID))
	}
	var ids []string
	for _, stem := range stems {
		ids = append(ids, harness.Job{ID: stem, Parts: subject.Parts()}.IDs()...)
	}
	return ids
}
