package data

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
)

// A stored is a published file and its place on disk.
type stored struct {
	File
	path string
}

// exists leaves any fault but absence for read to report.
func (f stored) exists() bool {
	_, err := os.Stat(f.path)
	return !errors.Is(err, fs.ErrNotExist)
}

func absent(files []stored) []stored {
	return slices.DeleteFunc(slices.Clone(files), stored.exists)
}

// read hands the file to parse and digests it in the same pass, so the bytes
// checked are the bytes used. What parse made is void unless read returns nil.
func (f stored) read(parse func(io.Reader) error) error {
	file, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read

	digest := sha256.New()
	limited := &io.LimitedReader{R: file, N: f.Size + 1}
	parseErr := parse(io.TeeReader(limited, digest))
	if _, err := io.Copy(digest, limited); err != nil {
		return err
	}
	// A wrong digest explains a parse error, so it goes first.
	if reason := f.mismatch(f.Size+1-limited.N, digest.Sum(nil)); reason != "" {
		return &CorruptError{Path: f.path, Reason: reason}
	}
	if parseErr != nil {
		return fmt.Errorf("%s: %w", f.path, parseErr)
	}
	return nil
}

// mismatch says how contents of the given size and SHA-256 differ from f's,
// or returns "" if they do not.
func (f File) mismatch(size int64, sum []byte) string {
	switch got := hex.EncodeToString(sum); {
	case size < f.Size:
		return fmt.Sprintf("is cut short (%d of %d bytes)", size, f.Size)
	case size > f.Size:
		return fmt.Sprintf("is longer than the published %d bytes", f.Size)
	case got != f.SHA256:
		return fmt.Sprintf("is not the published file (SHA-256 %.12s…, expected %.12s…)", got, f.SHA256)
	}
	return ""
}
