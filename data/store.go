package data

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A Store is a folder that holds each published file that is not built in, as <set>/<file>.
// The zero value is ready to use, and a Store is safe for concurrent use,
// also by several processes.
type Store struct {
	// Dir is the folder. The default is $ANNET_DATA, else annet/data in the
	// user's cache. If it is read-only, what it lacks is kept in that cache.
	Dir string

	// Offline forbids all use of the network.
	Offline bool

	// Progress, if not nil, is told of downloads: by a bar if it is a
	// terminal, else by plain lines.
	Progress io.Writer

	// Stall is how long a server may stay silent, or trickle while there is another
	// to try; the default is 20 seconds. A download as a whole has no time limit.
	Stall time.Duration
}

// ErrOffline is the cause of a [MissingError] from a [Store] that may not download.
var ErrOffline = errors.New("not downloaded, because the run is offline")

// A MissingError reports files that are absent and could not be downloaded.
type MissingError struct {
	Set       string
	Dir       string   // where the files belong
	Files     []string // their names
	Addresses []string // where they are published
	Err       error    // ErrOffline, or why each address failed
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("data set %s is missing:\n  %s\nPut %s in %s\nfrom one of:\n  %s",
		e.Set, strings.ReplaceAll(fmt.Sprint(e.Err), "\n", "\n  "),
		strings.Join(e.Files, ", "), e.Dir, strings.Join(e.Addresses, "\n  "))
}

func (e *MissingError) Unwrap() error { return e.Err }

// Fetch downloads the absent files of the named set, checks all of them, and
// returns their paths, which are empty for those that are built in.
func (s Store) Fetch(ctx context.Context, name string) ([]string, error) {
	e, err := Lookup(name)
	if err != nil {
		return nil, err
	}
	return e.Fetch(ctx, s)
}

// Fetch is [Store.Fetch] for an entry that need not be in the catalogue.
func (e Entry) Fetch(ctx context.Context, s Store) ([]string, error) {
	files, err := s.locate(ctx, e)
	if err != nil {
		return nil, err
	}
	paths, faults := make([]string, len(files)), make([]error, len(files))
	for i, f := range files {
		if faults[i] = f.read(nil); !f.builtIn {
			paths[i] = f.path
		}
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return paths, nil
}

// locate finds each file of e, downloading those that are absent. It checks none.
func (s Store) locate(ctx context.Context, e Entry) ([]stored, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	files := make([]stored, len(e.Files))
	if _, err := builtIn.ReadDir("uci/" + e.Name); err == nil {
		for i, f := range e.Files {
			files[i] = stored{f, "uci/" + e.Name + "/" + f.Name + ".gz", true}
		}
		return files, nil
	}

	cache, noCache := os.UserCacheDir()
	root := cmp.Or(s.Dir, os.Getenv("ANNET_DATA"))
	if noCache == nil {
		cache = filepath.Join(cache, "annet", "data")
		root = cmp.Or(root, cache)
	}
	if root == "" {
		return nil, fmt.Errorf("no folder for the data sets; set ANNET_DATA: %w", noCache)
	}
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("the data folder %s is a file", root)
	}

	dir := filepath.Join(root, e.Name)
	for i, f := range e.Files {
		files[i] = stored{File: f, path: filepath.Join(dir, f.Name)}
	}
	if len(absent(files)) > 0 && noCache == nil && readOnly(dir) {
		dir = filepath.Join(cache, e.Name)
		for i, f := range files {
			if len(absent(files[i:i+1])) > 0 {
				files[i].path = filepath.Join(dir, f.Name)
			}
		}
	}
	if len(absent(files)) == 0 {
		return files, nil
	}

	cause := ErrOffline
	if !s.Offline {
		if cause = s.download(ctx, dir, e.sources, files); cause == nil {
			return files, nil
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	missing := &MissingError{Set: e.Name, Dir: dir, Addresses: e.sources, Err: cause}
	for _, f := range absent(files) {
		missing.Files = append(missing.Files, f.Name)
	}
	return nil, missing
}

// readOnly reports whether dir, or the nearest folder above it that exists,
// refuses a new file. Permission bits would not show a read-only mount.
func readOnly(dir string) bool {
	probe, err := os.CreateTemp(dir, ".probe")
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
		return readOnly(parent)
	}
	return err != nil || errors.Join(probe.Close(), os.Remove(probe.Name())) != nil
}
