package cli

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/annet/annet/internal/shell"
)

// machine holds the flags of every command that computes. They check themselves as they are parsed.
type machine struct {
	seed      uint64
	threads   int    // 0: all cores
	maxMemory uint64 // 0: what the machine has
}

func (m *machine) flags(cmd *cobra.Command) {
	cmd.Flags().Uint64Var(&m.seed, "seed", 1, "seed `N` for folds, noise and random weights")
	m.threadsFlag(cmd)
	cmd.Flags().Func("max-memory", "refuse fits that need over `SIZE`, such as 4GB (default what the machine has)", func(text string) (err error) {
		if m.maxMemory, err = humanize.ParseBytes(text); err != nil || m.maxMemory == 0 {
			return errors.New("want a size above zero, such as 500MB or 4GiB")
		}
		shell.LimitHeap(m.maxMemory)
		return nil
	})
}

func (m *machine) threadsFlag(cmd *cobra.Command) {
	cmd.Flags().Func("threads", "use `N` threads (default all cores)", func(text string) (err error) {
		const most = 4096
		if m.threads, err = strconv.Atoi(text); err != nil || m.threads < 0 || m.threads > most {
			return fmt.Errorf("want 1 to %d, or 0 for all cores", most)
		}
		return nil
	})
}

func (m *machine) threadCount() int { return cmp.Or(m.threads, runtime.GOMAXPROCS(0)) }
