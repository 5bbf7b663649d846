package source

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
)

func tree(namesAndTexts ...string) fstest.MapFS {
	files := fstest.MapFS{"go.mod": {Data: []byte("module m\n")}}
	for i := 0; i < len(namesAndTexts); i += 2 {
		files[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return files
}

func TestCommitJudgesTheCodeAlone(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	clone := t.TempDir()
	git := func(args string) string {
		out, err := exec.Command("git", append([]string{"-C", clone}, strings.Fields(args)...)...).Output()
		if err != nil {
			t.Fatalf("git %s: %v", args, err)
		}
		return strings.TrimSpace(string(out))
	}
	same := tree("a/a.go", "x\n", "a/b.go", "y\n")
	if got, modified := commit(same, clone, "stamp", true); got != "stamp" || !modified {
		t.Errorf("without a repository: %q, %v", got, modified)
	}
	if err := os.CopyFS(clone, tree("a/a.go", "x\n", "a/b.go", "y\n", "a/a_test.go", "t", "results/cells.csv", "r")); err != nil {
		t.Fatal(err)
	}
	git("init")
	git("add .")
	const record = "-c user.name=n -c user.email=n@example.org -c commit.gpgsign=false commit --allow-empty -m m"
	git(record)
	older := git("rev-parse HEAD")
	git(record)
	head := git("rev-parse HEAD")

	for name, c := range map[string]struct {
		built    fstest.MapFS
		modified bool
	}{
		"other results and tests": {same, false},
		"Windows line ends":       {tree("a/a.go", "x\r\n", "a/b.go", "y\r\n"), false},
		"an edit":                 {tree("a/a.go", "z\n", "a/b.go", "y\n"), true},
		"a new file":              {tree("a/a.go", "x\n", "a/b.go", "y\n", "a/c.go", ""), true},
		"a deleted file":          {tree("a/a.go", "x\n"), true},
	} {
		if got, modified := commit(c.built, clone, "", false); got != head || modified != c.modified {
			t.Errorf("%s: %q, %v", name, got, modified)
		}
	}
	if got, modified := commit(same, clone, older, true); got != older || modified {
		t.Errorf("built at an older commit, after a run had written its results: %q, %v", got, modified)
	}
	if got, _ := commit(same, clone+"/results", "", false); got != "" {
		t.Errorf("took the commit %s of a repository that does not hold the code", got)
	}
}
