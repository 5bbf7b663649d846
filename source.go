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
//go:embed go.mod go.sum *.go cmd/*/*.go cmd/*/*/*.go annet/*.go annet/*/*.go data/*.go data/*/*.go
//go:embed experiments/*/*.go experiments/*/*/*.go internal/page/*.html internal/*/*.go internal/*/*.s
var files embed.FS

// Digest changes with any edit to the code, its tests apart, or to its libraries' versions.
func Digest() string { return digest(files) }

func digest(tree fs.FS) string {
	sum := sha256.New()
	eachFile(tree, func(name string, text []byte) { fmt.Fprintf(sum, "%s %x\n", name, sha256.Sum256(text)) })
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

// eachFile visits the files that are not tests, in order.
func eachFile(tree fs.FS, visit func(name string, text []byte)) {
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || isTest(name) {
			return err
		}
		text, err := fs.ReadFile(tree, name)
		visit(name, text)
		return err
	})
	if err != nil {
		panic(err) // built-in files cannot fail to be read
	}
}
