package data

import (
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
)

// builtIn holds the UCI sets, as uci/<set>/<file>.gz. uci/README.md credits them.
//
//go:embed uci/*/*.gz
var builtIn embed.FS

// A stored is a published file and its place, on disk or in builtIn.
type stored struct {
	File
	path    string
	builtIn bool
}

// absent leaves any fault but absence for read to report.
func absent(files []stored) []stored {
	return slices.DeleteFunc(slices.Clone(files), func(f stored) bool {
		_, err := os.Stat(f.path)
		return !errors.Is(err, fs.ErrNotExist)
	})
}

// read hands the file to parse, if that is not nil, and checks it.
func (f stored) read(parse func(io.Reader) error) (err error) {
	var file io.ReadCloser
	if !f.builtIn {
		file, err = os.Open(f.path)
	} else if file, err = builtIn.Open(f.path); err == nil {
		file, err = gzip.NewReader(file)
	}
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read

	err = f.check(file, f.path, parse)
	if wrong, ok := errors.AsType[*CorruptError](err); ok {
		wrong.Reason += ": replace it with the published file, or delete it and run again online"
	}
	return err
}

// A CorruptError reports a file that is not the published one. It may be the user's own, so it is left as it is.
type CorruptError struct{ Path, Reason string }

func (e *CorruptError) Error() string { return e.Path + " " + e.Reason }

// check parses r and digests it in the same pass, so the bytes checked are the bytes used.
// What parse made is void unless check returns nil.
func (f File) check(r io.Reader, path string, parse func(io.Reader) error) error {
	var parseErr error
	digest, limited := sha256.New(), &io.LimitedReader{R: r, N: f.Size + 1}
	if parse != nil {
		parseErr = parse(io.TeeReader(limited, digest))
	}
	_, err := io.Copy(digest, limited)
	switch size, got := f.Size+1-limited.N, fmt.Sprintf("%x", digest.Sum(nil)); {
	case err != nil:
	case size < f.Size:
		return &CorruptError{path, fmt.Sprintf("is cut short (%d of %d bytes)", size, f.Size)}
	case size > f.Size:
		return &CorruptError{path, fmt.Sprintf("is longer than the published %d bytes", f.Size)}
	case got != f.SHA256:
		return &CorruptError{path, fmt.Sprintf("is not the published file (SHA-256 %.12s…, expected %.12s…)", got, f.SHA256)}
	case parseErr == nil: // last, since a wrong digest explains a parse error
		return nil
	}
	return fmt.Errorf("%s: %w", path, errors.Join(err, parseErr))
}
