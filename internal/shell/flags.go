package shell

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
)

// Machine holds the flags of every command that computes. They check themselves as they are parsed.
type Machine struct {
	Seed      uint64
	Threads   int    // 0: all cores
	MaxMemory uint64 // 0: what the machine has
}

// Flags adds --seed, --threads and --max-memory.
func (m *Machine) Flags(cmd *cobra.Command) {
	cmd.Flags().Uint64Var(&m.Seed, "seed", 1, "seed `N` for folds, noise and random weights")
	m.ThreadsFlag(cmd)
	cmd.Flags().Func("max-memory", "refuse fits that need over `SIZE`, such as 4GB (default what the machine has)", func(text string) (err error) {
		if m.MaxMemory, err = humanize.ParseBytes(text); err != nil || m.MaxMemory == 0 {
			return errors.New("want a size above zero, such as 500MB or 4GiB")
		}
		LimitHeap(m.MaxMemory)
		return nil
	})
}

// ThreadsFlag adds --threads alone.
func (m *Machine) ThreadsFlag(cmd *cobra.Command) {
	cmd.Flags().Func("threads", "use `N` threads (default all cores)", func(text string) (err error) {
		const most = 4096
		if m.Threads, err = strconv.Atoi(text); err != nil || m.Threads < 0 || m.Threads > most {
			return fmt.Errorf("want 1 to %d, or 0 for all cores", most)
		}
		return nil
	})
}

// ThreadCount is at least 1.
func (m *Machine) ThreadCount() int { return cmp.Or(m.Threads, runtime.GOMAXPROCS(0)) }

// DataFlags adds the flags that say where the data sets are.
func DataFlags(cmd *cobra.Command, dir *string, offline *bool) {
	cmd.Flags().StringVar(dir, "data", "", "keep the data sets in `DIR` (default $ANNET_DATA, else the user's cache)")
	cmd.Flags().BoolVar(offline, "offline", false, "download nothing")
}

// NamesFolders refuses an empty folder name, which is usually a shell variable that was never set.
func NamesFolders(cmd *cobra.Command, flags ...string) error {
	for _, name := range flags {
		if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "" {
			return fmt.Errorf("--%s is empty: name a folder", name)
		}
	}
	return nil
}
