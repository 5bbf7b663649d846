package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/annet/annet/internal/shell"
)

func TestExportThenJudge(t *testing.T) {
	dir := t.TempDir()
	run := func(args ...string) string {
		var out strings.Builder
		cmd := root()
		cmd.SetArgs(append(args, "--offline"))
		cmd.SetOut(&out)
		shell.Execute(t.Context(), cmd, &out)
		return out.String()
	}
	paths := strings.Split(run("export", "uci/optdigits", "--out", dir), "\n")
	if got := run("judge", "uci/optdigits", paths[1]); !strings.Contains(got, `unknown label "10"`) {
		t.Errorf("the folds, taken for labels: %s", got)
	}

	// 554 of the 5620 digits are zeros.
	zeros := "a,b,c,d,e,f,g,h,i,j\n" + strings.Repeat("0,0,0,0,0,0,0,0,0,0\n", 5620)
	if err := os.WriteFile(paths[1], []byte(zeros), 0o600); err != nil {
		t.Fatal(err)
	}
	got := run("judge", "uci/optdigits", paths[1], "--name", "100%s <zero>")
	if !strings.HasSuffix(got, "\naccuracy 9.86\n") || strings.Count(got, " worse") < 11 || !strings.Contains(got, "100%s <zero>") {
		t.Error(got)
	}
}
