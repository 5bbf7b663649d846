// Package harness selects, orders, runs, measures and resumes jobs. It knows no experiment.
package harness

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/result"
)

// A Job is the smallest piece of work that can be run alone. One fit may give
// several cells, such as a training and a test accuracy; a job that only draws gives none.
type Job struct {
	ID       string
	Parts    []string   // last steps of its cells' ids; empty if ID is the whole id
	Data     data.Entry // the data set that it needs, if any
	Protocol string     // the size of the run, in words
	Cost     float64    // its seconds on two reference cores, to order jobs, split them and foretell the time
	Memory   uint64     // its expected peak, in bytes; 0 if unknown

	// Run computes the cells, one for each of Parts.
	// The harness fills in their ids, protocol, peak memory and provenance.
	Run func(ctx context.Context, task *Task) ([]result.Cell, error)
}

// IDs returns the ids of the job's cells.
func (j Job) IDs() []string {
	if len(j.Parts) == 0 {
		return []string{j.ID}
	}
	ids := make([]string, len(j.Parts))
	for i, part := range j.Parts {
		ids[i] = j.ID + "/" + part
	}
	return ids
}

// digests returns the SHA-256 that each of its data's files must have.
func (j Job) digests() map[string]string {
	if len(j.Data.Files) == 0 {
		return nil
	}
	digests := make(map[string]string)
	for _, f := range j.Data.Files {
		digests[f.Name] = f.SHA256
	}
	return digests
}

// Matches reports whether the selector matches any of the job's cells.
func (j Job) Matches(selector string) bool {
	return slices.ContainsFunc(j.IDs(), func(id string) bool { return Matches(selector, id) })
}

// Matches reports whether the selector is a leading part of the id, with * for any one step.
func Matches(selector, id string) bool {
	want, steps := strings.Split(strings.TrimSuffix(selector, "/"), "/"), strings.Split(id, "/")
	return len(want) <= len(steps) &&
		slices.EqualFunc(want, steps[:len(want)], func(w, s string) bool { return w == "*" || w == s })
}

// Select returns the jobs that any selector matches, or all if there is no
// selector, cheapest first. A selector that matches nothing is an error.
func Select(jobs []Job, selectors []string) ([]Job, error) {
	wanted := make(map[string]bool)
	for _, selector := range selectors {
		found := false
		for _, job := range jobs {
			if job.Matches(selector) {
				wanted[job.ID], found = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("no cell matches %q", selector)
		}
	}
	jobs = slices.DeleteFunc(slices.Clone(jobs), func(j Job) bool { return len(selectors) > 0 && !wanted[j.ID] })
	slices.SortStableFunc(jobs, func(a, b Job) int { return cmp.Compare(a.Cost, b.Cost) })
	return jobs, nil
}
