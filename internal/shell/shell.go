// Package shell has what the project's programs share: how they start, stop and fail, and the flags that many commands take.
package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/annet/annet/internal/memory"
)

// Exit statuses.
const (
	ExitDone   = 0
	ExitFailed = 1 // or incomplete
	ExitUsage  = 2
)

// Main runs a command, and exits.
func Main(cmd *cobra.Command) {
	// The heap is a few huge arrays without pointers: collecting is cheap, and letting it double is not.
	debug.SetGCPercent(20)
	LimitHeap(memory.Machine() / 10 * 9)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills
	os.Exit(Execute(ctx, cmd, os.Stderr))
}

// LimitHeap has garbage collected before it takes the program past so many bytes. A lower limit stays.
func LimitHeap(bytes uint64) {
	debug.SetMemoryLimit(int64(min(bytes, uint64(debug.SetMemoryLimit(-1)))))
}

// ErrInterrupted is how a cancelled context is put to the user.
var ErrInterrupted = errors.New("interrupted")

type failure struct{ error }

// Failed marks an error as one in doing what was asked. Any other error is in the asking.
func Failed(err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, context.Canceled) {
		err = ErrInterrupted
	}
	return failure{err}
}

// Execute runs a command, tells of any error, and returns the exit status.
func Execute(ctx context.Context, cmd *cobra.Command, stderr io.Writer) int {
	cmd.SilenceErrors, cmd.SilenceUsage = true, true
	cmd, err := cmd.ExecuteContextC(ctx)
	if err == nil {
		return ExitDone
	}
	fmt.Fprintln(stderr, "annet:", err)
	if errors.As(err, new(failure)) {
		return ExitFailed
	}
	fmt.Fprintf(stderr, "See '%s --help'.\n", cmd.CommandPath())
	return ExitUsage
}
