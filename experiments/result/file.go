package result

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/annet/annet/internal/atomicfile"
)

// Version is the newest format that this release reads, and the one it writes.
// Version 2 added [Cell.Draws] and [Cell.Reused].
const Version = 2

const formatName = "annet-results"

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type contents struct {
	header
	Cells []Cell `json:"cells"`
}

// A File is the path of some stored cells.
type File string

// Load returns the stored cells, or none if nothing has been stored.
func (f File) Load() ([]Cell, error) {
	text, err := os.ReadFile(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	cells, err := decode(text)
	if err != nil {
		return nil, fmt.Errorf("%s %w; it is left as it is", f, err)
	}
	return cells, nil
}

// Store replaces the cells that have the ids of the fresh ones, and keeps the
// rest. A quick cell never displaces a larger run's: Store returns the ids that
// it passed over. It calls derive with all the cells before another process can
// store any, so that files made from them are never behind. The files of
// one folder share a lock, so derive must not store.
func (f File) Store(fresh []Cell, derive func(all []Cell) error) (passed []string, err error) {
	if err := check(fresh); err != nil {
		return nil, err
	}
	unlock, err := atomicfile.Lock(context.Background(), filepath.Dir(string(f))) // an interrupted run stores too
	if err != nil {
		return nil, err
	}
	defer unlock()

	stored, err := f.Load()
	if err != nil {
		return nil, err
	}
	all, passed := merge(stored, fresh)
	if len(fresh) > len(passed) {
		text, err := json.MarshalIndent(contents{header{formatName, Version}, all}, "", " ")
		if err != nil {
			return nil, err
		}
		if err := atomicfile.WriteBytes(string(f), append(text, '\n')); err != nil {
			return nil, err
		}
	}
	return passed, derive(all)
}

func merge(stored, fresh []Cell) (all []Cell, passed []string) {
	byID := Index(stored)
	for _, c := range fresh {
		if old, ok := byID[c.ID]; ok && c.Scope == Quick && old.Scope != Quick {
			passed = append(passed, c.ID)
			continue
		}
		byID[c.ID] = c
	}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		all = append(all, byID[id])
	}
	return all, passed
}

// Index returns the cells by id.
func Index(cells []Cell) map[string]Cell {
	byID := make(map[string]Cell, len(cells))
	for _, c := range cells {
		byID[c.ID] = c
	}
	return byID
}

// decode reads the header first, since a newer file need not fit today's types.
func decode(text []byte) ([]Cell, error) {
	var h header
	switch err := json.Unmarshal(text, &h); {
	case err != nil:
		return nil, fmt.Errorf("is damaged: %w", err)
	case h.Format != formatName || h.Version < 1:
		return nil, errors.New("is not a file of annet results")
	case h.Version > Version:
		return nil, fmt.Errorf("has format version %d, and this release reads up to %d: use a newer one", h.Version, Version)
	}
	var f contents
	dec := json.NewDecoder(bytes.NewReader(text))
	dec.DisallowUnknownFields()
	err := dec.Decode(&f)
	if err == nil {
		err = check(f.Cells)
	}
	if err != nil {
		return nil, fmt.Errorf("is damaged: %w", err)
	}
	return f.Cells, nil
}

func check(cells []Cell) error {
	seen := make(map[string]bool)
	for _, c := range cells {
		if err := c.check(); err != nil {
			return fmt.Errorf("cell %q: %w", c.ID, err)
		}
		if seen[c.ID] {
			return fmt.Errorf("cell %q appears twice", c.ID)
		}
		seen[c.ID] = true
	}
	return nil
}
