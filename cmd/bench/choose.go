package main

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// choose keeps the rows that any selector matches, or all if there is none.
func choose(tables []table, selectors []string) ([]table, error) {
	if len(selectors) == 0 {
		return tables, nil
	}
	for _, s := range selectors {
		if !slices.ContainsFunc(allRows(tables), func(r row) bool { return r.matches(s) }) {
			return nil, fmt.Errorf("no row matches %q: --list names them all", s)
		}
	}
	var chosen []table
	for _, t := range tables {
		t.rows = slices.DeleteFunc(slices.Clone(t.rows), func(r row) bool {
			return !slices.ContainsFunc(selectors, r.matches)
		})
		if len(t.rows) > 0 {
			chosen = append(chosen, t)
		}
	}
	return chosen, nil
}

// matches says whether the selector names the row or a folder above it.
func (r row) matches(selector string) bool {
	for p := r.path; p != "."; p = path.Dir(p) {
		if ok, _ := path.Match(strings.TrimSuffix(selector, "/"), p); ok { // a bad pattern matches nothing
			return true
		}
	}
	return false
}

func allRows(tables []table) (rows []row) {
	for _, t := range tables {
		rows = append(rows, t.rows...)
	}
	return rows
}

// byProblem gathers neighbouring rows that share their inputs.
func byProblem(rows []row) (problems [][]row) {
	for i, r := range rows {
		if i == 0 || path.Dir(r.path) != path.Dir(rows[i-1].path) {
			problems = append(problems, nil)
		}
		last := len(problems) - 1
		problems[last] = append(problems[last], r)
	}
	return problems
}

func (r row) needsPython() bool { return r.peer.Side == pythonSide }

func (r row) needsMatrices() bool { return r.needsPython() || r.peer.Side == gonumSide }
