// Package source lets the program name the code that it was built from.
//
// The commit would miss uncommitted edits. The executable would not do either:
// Go stamps it with the state of the work tree, which a run changes by writing its results.
package source

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"strings"
)

// The patterns take in no whole folder, lest a data set kept there be built in.
//
//go:embed go.mod go.sum source.go cmd/*/*.go annet/*.go annet/*/*.go data/*.go data/*/*.go
//go:embed experiments/*/*.go experiments/*/*/*.go experiments/report/page/*.html internal/*/*.go internal/*/*.s
var files embed.FS

// Digest changes with any edit to the code, its tests apart, or to its libraries' versions.
func Digest() string { return digest(files) }

func digest(tree fs.FS) string {
	sum := sha256.New()
	err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(tree, path)
		fmt.Fprintf(sum, "%s %x\n", path, sha256.Sum256(text))
		return err
	})
	if err != nil {
		panic(err) // built-in files cannot fail to be read
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}
