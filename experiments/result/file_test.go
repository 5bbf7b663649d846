package result

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
)

func nothing([]Cell) error { return nil }

func cell(id string, scope Scope, value float64) Cell {
	return Cell{ID: id, Measure: Accuracy, Value: value, Scored: 10, Fits: 1, Scope: scope}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func dirWith(t *testing.T, text string) Dir {
	t.Helper()
	dir := Dir(t.TempDir())
	if err := dir.Create(); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(dir.File(), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return dir
}

func emptyDir(t *testing.T) Dir {
	return dirWith(t, `{"format": "annet-results", "version": 1, "cells": []}`)
}

// The fixtures stand for users' files: never edit them.
func TestEveryVersionOpensAndLosesNothing(t *testing.T) {
	for version := 1; version <= Version; version++ {
		fixture := strings.ReplaceAll(read(t, fmt.Sprintf("testdata/version%d.json", version)), "\r\n", "\n")
		cells, err := dirWith(t, fixture).Load()
		if err != nil {
			t.Fatal(err)
		}
		c := cells[0]
		if c.Value != 85 || c.Solver.LeastRank != 4 || c.Tuning.Chosen != "h=5" || c.Provenance.Seed != math.MaxUint64 {
			t.Errorf("version %d: read %+v", version, c)
		}
		if version >= 2 && (c.Draws[1] != Draw{2, 86} || !c.Reused.Whole) {
			t.Errorf("version %d: read %+v and %+v", version, c.Draws, c.Reused)
		}
		again := emptyDir(t)
		if _, err := again.Store(cells, nothing); err != nil {
			t.Fatal(err)
		}
		want := strings.Replace(fixture, fmt.Sprint(`"version": `, version), fmt.Sprint(`"version": `, Version), 1)
		if got := read(t, again.File()); got != want {
			t.Errorf("version %d was written back with a change:\n%s", version, got)
		}
	}
}

func TestBadFilesAreRefusedAndLeftAlone(t *testing.T) {
	good := read(t, "testdata/version2.json")
	edit := func(from, to string) string { return strings.Replace(good, from, to, 1) }
	for _, c := range []struct{ text, reason string }{
		{"", "is damaged"},
		{good[:len(good)/2], "is damaged"},
		{good + good, "is damaged"},
		{`{"cells": []}`, "not a file of annet results"},
		{`{"format": "annet-results", "version": 3, "cells": {"new": "shape"}}`, "format version 3"},
		{edit(`"fits"`, `"extra": 1, "fits"`), `unknown field "extra"`},
		{edit(`"value": 85`, `"value": 185`), "accuracy of 185"},
		{edit(`"fits": 2`, `"fits": 3`), "2 accuracies for 3 fits"},
		{edit(`"accuracies": [`, `"accuracies": [70,`), "3 accuracies for 2 fits"},
		{edit(`"accuracy": 86`, `"accuracy": -1`), "a draw's accuracy"},
		{edit(`"per_trial": 2`, `"per_trial": 0`), "0 folds a trial"},
		{edit(`"full"`, `"half"`), `unknown scope "half"`},
		{edit(`"uci/example/a-2L"`, `"=1+1"`), "not a path"},
	} {
		dir := dirWith(t, c.text)
		_, err := dir.Store([]Cell{cell("a/b", Full, 1)}, nothing)
		if err == nil || !strings.Contains(err.Error(), c.reason) || !strings.Contains(err.Error(), dir.File()) {
			t.Errorf("got %v, want the path and %q", err, c.reason)
		}
		if read(t, dir.File()) != c.text {
			t.Errorf("%s: the file was changed", c.reason)
		}
	}
}

func TestStoreReplacesOnlyItsOwnCells(t *testing.T) {
	dir := emptyDir(t)
	old := []Cell{cell("a/full", Full, 1), cell("a/kept", Full, 1), cell("a/quick", Quick, 1), cell("a/reduced", Reduced, 1), cell("a/rerun", Full, 1)}
	fresh := []Cell{cell("a/full", Quick, 2), cell("a/new", Quick, 2), cell("a/quick", Quick, 2), cell("a/reduced", Quick, 2), cell("a/rerun", Full, 2)}
	if _, err := dir.Store(old, nothing); err != nil {
		t.Fatal(err)
	}
	passed, err := dir.Store(fresh, nothing)
	if err != nil || !slices.Equal(passed, []string{"a/full", "a/reduced"}) {
		t.Errorf("passed over %v, error %v", passed, err)
	}
	if _, err := dir.Store([]Cell{cell("a/kept", Full, math.NaN())}, nothing); err == nil {
		t.Error("stored a cell that could not be read back")
	}
	cells, err := dir.Load()
	var got []string
	for _, c := range cells {
		got = append(got, fmt.Sprint(c.ID, "=", c.Value))
	}
	if want := []string{"a/full=1", "a/kept=1", "a/new=2", "a/quick=2", "a/reduced=1", "a/rerun=2"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}

func TestRunsAtOnceLoseNoCell(t *testing.T) {
	const runs = 8
	dir := emptyDir(t)
	var group errgroup.Group
	for i := range runs {
		group.Go(func() error {
			_, err := dir.Store([]Cell{cell(fmt.Sprint("run/", i), Full, 1)}, nothing)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	if cells, err := dir.Load(); len(cells) != runs {
		t.Errorf("%d cells (%v), want %d", len(cells), err, runs)
	}
}
