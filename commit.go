package source

import (
	"bytes"
	"cmp"
	"crypto/sha1"
	"fmt"
	"io/fs"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

// Commit returns the commit that the program was built from, and whether its code differs from that commit's.
//
// It is given Go's stamp, which `go run` leaves out, and which counts a run's own results as changes.
// So it asks git, and falls back on the stamp if git or the clone is not there.
func Commit(stamp string, modified bool) (string, bool) {
	_, file, _, _ := runtime.Caller(0)
	if stamp != "" && !modified || !filepath.IsAbs(file) { // -trimpath hides the clone
		return stamp, modified
	}
	return commit(files, filepath.Dir(file), stamp, modified)
}

func commit(tree fs.FS, clone, stamp string, modified bool) (string, bool) {
	git := func(args ...string) string {
		out, _ := exec.Command("git", append([]string{"-C", clone}, args...)...).Output() // a failure prints nothing
		return strings.TrimSpace(string(out))
	}
	revision := cmp.Or(stamp, git("rev-parse", "--verify", "--quiet", "HEAD"))

	// Git names a file's contents by this digest, and stores text with Unix line ends.
	built, kinds := make(map[string]string), make(map[string]bool)
	kind := func(name string) string { return path.Join(path.Dir(name), "*"+path.Ext(name)) }
	eachFile(tree, func(name string, text []byte) {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		built[name], kinds[kind(name)] = fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(text), text))), true
	})
	committed := make(map[string]string)
	for line := range strings.SplitSeq(git("ls-tree", "-r", "-z", revision), "\x00") { // MODE TYPE DIGEST<tab>NAME
		if about, name, _ := strings.Cut(line, "\t"); kinds[kind(name)] && !isTest(name) {
			committed[name] = about[strings.LastIndex(about, " ")+1:]
		}
	}
	if committed["go.mod"] == "" { // no repository, or another that the folder happens to lie in
		return stamp, modified
	}
	return revision, !maps.Equal(built, committed)
}
