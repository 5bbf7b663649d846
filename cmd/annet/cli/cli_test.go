package cli

import (
	"context"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/annet/annet/experiments"
	"github.com/annet/annet/experiments/sinc/sinc"
	"github.com/annet/annet/internal/shell"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"annet": Main, "sinc": func() { experiments.Main(sinc.Experiment) }})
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
		{t.Context(), "reproduce --list", shell.ExitDone, ""},
		{t.Context(), "reproduce mnist --offline --data none", shell.ExitFailed, "incomplete: skipped"},
		{t.Context(), "data letter mnist --offline --data none", shell.ExitFailed, "mnist is missing"},
		{t.Context(), "report", shell.ExitFailed, "no results in"},
		{cancelled, "reproduce sinc", shell.ExitFailed, "interrupted with 2 of 2 jobs to go"},
		{t.Context(), "reproduse", shell.ExitUsage, "unknown command"},
		{t.Context(), "reproduce --fast", shell.ExitUsage, "unknown flag"},
		{t.Context(), "reproduce sinc sink", shell.ExitUsage, `no cell matches "sink"`},
		{t.Context(), "reproduce mnist/b-5000 --quick --offline", shell.ExitUsage, "in a quick run"},
		{t.Context(), "reproduce sinc --threads -1", shell.ExitUsage, `"-1" for "--threads"`},
		{t.Context(), "reproduce sinc --seed -1", shell.ExitUsage, "--seed"},
		{t.Context(), "reproduce sinc --max-memory lots", shell.ExitUsage, `"lots" for "--max-memory"`},
		{t.Context(), "reproduce sinc --out=", shell.ExitUsage, "--out is empty"},
		{t.Context(), "reproduce sinc --cache=", shell.ExitUsage, "--cache is empty"},
		{t.Context(), "reproduce sinc --shard 0/2", shell.ExitUsage, "from 1 to N"},
		{t.Context(), "reproduce sinc --shard 3/2", shell.ExitUsage, "from 1 to N"},
		{t.Context(), "reproduce sinc --shard 3/3", shell.ExitDone, "nothing to do"},
		{t.Context(), "verify", shell.ExitFailed, "no results in"},
		{t.Context(), "verify --against=", shell.ExitUsage, "--against is empty"},
		{t.Context(), "data iris --offline", shell.ExitUsage, `unknown data set "iris"`},
		{t.Context(), "report a b", shell.ExitUsage, "at most 1"},
	} {
		var stderr strings.Builder
		cmd := root()
		cmd.SetArgs(strings.Fields(c.args))
		cmd.SetOut(io.Discard)
		cmd.SetErr(&stderr)
		if status := shell.Execute(c.ctx, cmd, &stderr); status != c.status || !strings.Contains(stderr.String(), c.message) {
			t.Errorf("annet %s: status %d, want %d and %q:\n%s", c.args, status, c.status, c.message, &stderr)
		}
	}
}
