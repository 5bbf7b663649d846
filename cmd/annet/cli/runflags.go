package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	source "github.com/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/paper"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/kernel"
)

// runFlags holds the flags of the commands that run the paper's jobs.
type runFlags struct {
	machine
	cache cacheFlags
	data  data.Store
	out   string
	shard harness.Shard
	list  bool
}

func (f *runFlags) add(cmd *cobra.Command) {
	f.flags(cmd)
	f.cache.add(cmd)
	storeFlags(cmd, &f.data)
	cmd.Flags().StringVar(&f.out, "out", "", "write `DIR`/results and DIR/figures (default ., but scratch for a quick run or another seed)")
	cmd.Flags().Var(&f.shard, "shard", "run only the I-th of N parts of about equal cost")
	cmd.Flags().BoolVar(&f.list, "list", false, "list the cells in running order, with time, memory and what is cached; run nothing")
}

// settings returns the run that the flags ask for. One that differs from the
// committed run, by its seed or by being off the protocol, keeps away from its files.
func (f *runFlags) settings(cmd *cobra.Command, offProtocol bool) (paper.Run, error) {
	usual := "."
	if offProtocol || f.seed != paper.DefaultSeed {
		usual = "scratch"
	}
	f.data.Progress = cmd.ErrOrStderr()
	run := paper.Run{Data: f.data, Out: result.Dir(cmp.Or(f.out, usual)), Seed: f.seed, Threads: f.threadCount(), MaxMemory: f.maxMemory}
	return run, namesFolders(cmd, "out", "cache")
}

// namesFolders refuses an empty folder name, which is usually a shell variable that was never set.
func namesFolders(cmd *cobra.Command, flags ...string) error {
	for _, name := range flags {
		if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "" {
			return fmt.Errorf("--%s is empty: name a folder", name)
		}
	}
	return nil
}

// runner returns the run's Runner, all but its Save.
func (f *runFlags) runner(cmd *cobra.Command, run paper.Run) harness.Runner {
	stderr, provenance := cmd.ErrOrStderr(), harness.Machine()
	provenance.Kernel, provenance.Threads, provenance.Seed = kernel.Level(), run.Threads, run.Seed
	provenance.Commit, provenance.Modified = source.Commit(provenance.Commit, provenance.Modified)
	return harness.Runner{
		Provenance: provenance, Progress: stderr, Fetch: run.Fetch,
		Cache: f.cache.open(stderr), Out: run.Out, Settings: fmt.Sprint("quick ", run.Quick), MaxMemory: run.MaxMemory,
	}
}
