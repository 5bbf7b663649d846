package cli

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/annet/annet/internal/shell"
)

// They run in order, beside a copy of the committed results, and with no data folder.
func TestTheReadmesCommandsRunAsTyped(t *testing.T) {
	readme, err := os.ReadFile("../../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	clone := t.TempDir()
	if err := os.CopyFS(clone+"/results", os.DirFS("../../../results")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(clone)
	t.Setenv("ANNET_CACHE", t.TempDir())
	t.Setenv("ANNET_DATA", "results/results.json") // a file, so that a command that wants a download fails instead
	ran := 0
	for line := range strings.Lines(string(readme)) {
		if args, ok := strings.CutPrefix(line, "annet "); ok {
			var stderr strings.Builder
			cmd := root()
			cmd.SetArgs(strings.Fields(args))
			cmd.SetOut(io.Discard)
			cmd.SetErr(&stderr)
			if ran++; shell.Execute(t.Context(), cmd, &stderr) != shell.ExitDone {
				t.Fatalf("%s%s", line, &stderr)
			}
		}
	}
	if ran == 0 {
		t.Error("the README shows no command")
	}
}
