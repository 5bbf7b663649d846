package command

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/cache"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/shell"
)

// runFlags holds the flags of the commands that run jobs.
type runFlags struct {
	shell.Machine
	data        data.Store
	out, cache  string
	shard       harness.Shard
	fresh, list bool
}

func (f *runFlags) add(cmd *cobra.Command) {
	f.Flags(cmd)
	shell.DataFlags(cmd, &f.data.Dir, &f.data.Offline)
	cmd.Flags().StringVar(&f.cache, "cache", "", "keep finished work in `DIR` (default $ANNET_CACHE, else the user's cache)")
	cmd.Flags().BoolVar(&f.fresh, "fresh", false, "reuse nothing from the cache")
	cmd.Flags().StringVar(&f.out, "out", "", "write `DIR`/results and DIR/figures (default ., but scratch for a run unlike the committed one)")
	cmd.Flags().Var(&f.shard, "shard", "run only the I-th of N parts of about equal cost")
	cmd.Flags().BoolVar(&f.list, "list", false, "list the cells in running order, with time, memory and what is cached; run nothing")
}

// settings returns the run that the flags ask for. One that differs from the
// committed run, by its seed or by being off the protocol, keeps away from its files.
func (f *runFlags) settings(cmd *cobra.Command, offProtocol bool) (harness.Settings, error) {
	usual := "."
	if offProtocol || f.Seed != harness.DefaultSeed {
		usual = "scratch"
	}
	f.data.Progress = cmd.ErrOrStderr()
	s := harness.Settings{Data: f.data, Out: result.Dir(cmp.Or(f.out, usual)), Seed: f.Seed, Threads: f.ThreadCount(), MaxMemory: f.MaxMemory}
	return s, shell.NamesFolders(cmd, "out", "cache")
}

// runner returns the run's Runner, all but its Save.
func (f *runFlags) runner(cmd *cobra.Command, s harness.Settings) harness.Runner {
	return harness.Runner{Settings: s, Log: cmd.ErrOrStderr(), Cache: f.openCache(cmd.ErrOrStderr())}
}

// openCache returns this program's cache, or nil if it can have none.
func (f *runFlags) openCache(stderr io.Writer) *cache.Cache {
	warn := func(err error) {
		fmt.Fprintf(stderr, "warning: work is not being cached, so a stopped run may have to repeat it (see --cache): %v\n", err)
	}
	program, err := result.Executable()
	dir := cmp.Or(f.cache, os.Getenv("ANNET_CACHE"))
	if dir == "" && err == nil {
		dir, err = os.UserCacheDir()
		dir = filepath.Join(dir, "annet", "runs")
	}
	if err != nil {
		warn(err)
		return nil
	}
	return cache.Open(dir, program+" "+kernel.Level(), f.fresh, warn) // each instruction set rounds in its own way
}
