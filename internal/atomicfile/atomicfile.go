// Package atomicfile writes a file whole or not at all. A new file's permissions
// follow the umask, and one that replaces another keeps the other's.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
)

// Write replaces the file at path by what write writes, unless that fails.
func Write(path string, write func(io.Writer) error) error {
	// Renaming would put a plain file in the place of a link or a device.
	if old, err := os.Lstat(path); err == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is a folder, a link or a device", path)
	}
	var writeErr error
	err := replace(path, func(w io.Writer) error { writeErr = write(w); return writeErr })
	if err == nil || writeErr != nil {
		return err
	}
	if e, ok := errors.AsType[*os.PathError](err); ok { // it names the temporary file
		err = e.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// Probe finds out, before long work, if Write could not even start. It changes nothing.
func Probe(path string) error {
	stop := errors.New("only a probe")
	if err := Write(path, func(io.Writer) error { return stop }); !errors.Is(err, stop) {
		return err
	}
	return nil
}
