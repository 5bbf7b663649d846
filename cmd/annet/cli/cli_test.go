package cli

import (
	"context"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"annet": Main, "sinc": func() { Experiment("sinc") }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("ANNET_CACHE", filepath.Join(env.WorkDir, ".cache"))
		return nil
	}})
}

// The scripts can tell only success from failure.
func TestExitStatus(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("ANNET_CACHE", t.TempDir())
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx     context.Context
		args    string
		status  int
		message string
	}{
		{t.Context(), "reproduce --list", exitDone, ""},
		{t.Context(), "reproduce mnist --offline --data none", exitFailed, "incomplete: skipped"},
		{t.Context(), "data letter --offline --data none", exitFailed, "letter is missing"},
		{t.Context(), "report", exitFailed, "no results in"},
		{cancelled, "reproduce sinc", exitFailed, "interrupted with 2 of 2 jobs to go"},
		{t.Context(), "reproduse", exitUsage, "unknown command"},
		{t.Context(), "reproduce --fast", exitUsage, "unknown flag"},
		{t.Context(), "reproduce sinc sink", exitUsage, `no cell matches "sink"`},
		{t.Context(), "reproduce mnist/b-5000 --quick --offline", exitUsage, "in a quick run"},
		{t.Context(), "reproduce sinc --threads -1", exitUsage, `"-1" for "--threads"`},
		{t.Context(), "reproduce sinc --seed -1", exitUsage, "--seed"},
		{t.Context(), "reproduce sinc --max-memory lots", exitUsage, `"lots" for "--max-memory"`},
		{t.Context(), "reproduce sinc --out=", exitUsage, "--out is empty"},
		{t.Context(), "reproduce sinc --cache=", exitUsage, "--cache is empty"},
		{t.Context(), "reproduce sinc --shard 0/2", exitUsage, "from 1 to N"},
		{t.Context(), "reproduce sinc --shard 3/2", exitUsage, "from 1 to N"},
		{t.Context(), "reproduce sinc --shard 3/3", exitDone, "nothing to do"},
		{t.Context(), "verify", exitFailed, "no results in"},
		{t.Context(), "verify --against=", exitUsage, "--against is empty"},
		{t.Context(), "data iris --offline", exitUsage, `unknown data set "iris"`},
		{t.Context(), "report a b", exitUsage, "at most 1"},
	} {
		var stderr strings.Builder
		cmd := root()
		cmd.SetArgs(strings.Fields(c.args))
		cmd.SetOut(io.Discard)
		cmd.SetErr(&stderr)
		if status := execute(c.ctx, cmd, &stderr); status != c.status || !strings.Contains(stderr.String(), c.message) {
			t.Errorf("annet %s: status %d, want %d and %q:\n%s", c.args, status, c.status, c.message, &stderr)
		}
	}
}
