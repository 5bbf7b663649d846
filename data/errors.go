package data

import (
	"errors"
	"fmt"
	"strings"
)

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

// A CorruptError reports a file on disk that is not the published one.
// The file may be the user's own, so it is left as it is.
type CorruptError struct {
	Path   string
	Reason string
}

func (e *CorruptError) Error() string {
	return fmt.Sprintf("%s %s: replace it with the published file, or delete it and run again online", e.Path, e.Reason)
}
