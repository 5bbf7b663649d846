package cli

import (
	"io"
	"strings"
	"testing"

	"github.com/annet/annet/internal/shell"
)

// Wrong usage is found before any file is opened: none of these exists.
func TestTableCommandsUsage(t *testing.T) {
	t.Chdir(t.TempDir())
	for args, message := range map[string]string{
		"fit t.csv":                                 "--model must name",
		"fit --model m":                             "FILE is missing",
		"fit t.csv --model m --variant a":           "--variant needs --paper",
		"fit t.csv --model m --layers 3":            "--layers needs --paper",
		"fit t.csv --model m --paper --variant c":   "want one of b, a, a-inferred",
		"fit t.csv --model m --paper --layers 0":    "--layers 0",
		"fit t.csv --model m --hidden 0":            "--hidden 0",
		"fit t.csv --model m --task clustering":     "--task",
		"predict m":                                 "FILE is missing",
		"score m t.csv u.csv":                       "too many",
		"score m t.csv --header perhaps":            "--header",
		"predict m t.csv --interval 90":             "--interval 90: want a share",
		"predict m t.csv --interval 0":              "--interval 0: want a share",
		"fit t.csv --model m --paper --balance":     "--balance does not go with --paper",
		"fit t.csv --model m --paper --time day":    "--time does nothing",
		"cv t.csv --time day --trials 2":            "--trials does not go with --time",
		"cv t.csv --compare --time day":             "--time does not go with --compare",
		"cv t.csv --compare --balance":              "--balance does not go with --compare",
		"cv t.csv --folds 1":                        "--folds 1",
		"cv t.csv --trials 0":                       "--trials 0",
		"cv t.csv --out here":                       "--out needs --compare",
		"cv t.csv --compare --paper":                "does not go with --compare",
		"cv t.csv --compare --methods forest":       `--methods "forest"`,
		"cv t.csv --compare --time-limit yesterday": "--time-limit",
	} {
		var stderr strings.Builder
		cmd := root()
		cmd.SetArgs(strings.Fields(args))
		cmd.SetOut(io.Discard)
		if status := shell.Execute(t.Context(), cmd, &stderr); status != shell.ExitUsage || !strings.Contains(stderr.String(), message) {
			t.Errorf("annet %s: status %d, want %d and %q:\n%s", args, status, shell.ExitUsage, message, &stderr)
		}
	}
}

func TestEveryCommandHasExamples(t *testing.T) {
	for _, cmd := range append(root().Commands(), root()) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
	}
}
