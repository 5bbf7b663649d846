package source

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// A file left out could be edited without emptying the cache.
func TestAllTheCodeIsBuiltIn(t *testing.T) {
	notLinked := []string{"scratch", "testdata", "gen", "bench", "results", "figures", "vendor", ".git"}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains(notLinked, entry.Name()) {
			return fs.SkipDir
		}
		if slices.Contains([]string{".go", ".s", ".html", ".css"}, path.Ext(name)) && !strings.HasSuffix(name, "_test.go") {
			if _, err := fs.Stat(files, name); err != nil {
				t.Errorf("%s needs a pattern in source.go", name)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestDigestFollowsTheCodeAlone(t *testing.T) {
	of := func(name, code, test string) string {
		return digest(fstest.MapFS{name: {Data: []byte(code)}, "a/a_test.go": {Data: []byte(test)}})
	}
	before := of("a/a.go", "x", "t")
	if of("a/a.go", "y", "t") == before || of("a/b.go", "x", "t") == before {
		t.Error("an edit to the code left the digest as it was")
	}
	if of("a/a.go", "x", "u") != before {
		t.Error("an edit to a test changed the digest")
	}
}
