//go:build unix

package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestWriteKeepsPermissionsAndOldContent(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	step := func(text string, fault error, want string, mode os.FileMode) {
		t.Helper()
		err := Write(path, func(w io.Writer) error { _, _ = io.WriteString(w, text); return fault })
		got, _ := os.ReadFile(path)
		info, _ := os.Stat(path)
		if left, _ := os.ReadDir(dir); !errors.Is(err, fault) || string(got) != want || info.Mode() != mode || len(left) != 1 {
			t.Errorf("writing %q: %q, mode %v, %d files (%v)", text, got, info.Mode(), len(left), err)
		}
	}
	step("new", nil, "new", 0o640)
	for _, mode := range []os.FileMode{0o600, 0o664} {
		if err := errors.Join(os.Chmod(path, mode), Probe(path)); err != nil {
			t.Fatal(err)
		}
		step("again", nil, "again", mode)
		step("half", io.ErrShortWrite, "again", mode)
	}
	for _, bad := range []string{dir, filepath.Join(dir, "absent", "file")} {
		if Probe(bad) == nil {
			t.Errorf("%s passed for writable", bad)
		}
	}
}
