// Package cli is the command line of annet, which the experiments' own commands share.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/annet/annet/annet"
)

// Exit statuses.
const (
	exitDone   = 0
	exitFailed = 1 // or incomplete
	exitUsage  = 2
)

// Main runs the annet command, and exits.
func Main() { exit(root()) }

// Experiment runs `annet reproduce name`, and exits.
func Experiment(name string) { exit(experiment(name)) }

func exit(cmd *cobra.Command) {
	// The heap is a few huge arrays without pointers: collecting is cheap, and letting it double is not.
	debug.SetGCPercent(20)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills
	os.Exit(execute(ctx, cmd, os.Stderr))
}

func root() *cobra.Command {
	cmd := &cobra.Command{
		Use:  "annet",
		Long: "Reproduce Toh (2018), Kernel and Range Approach to Analytic Network Learning,\nor fit its networks to your own table.",
		Example: `  annet reproduce --quick
  annet cv iris.csv
  annet fit iris.csv --model iris.npz
  annet predict iris.npz new.csv
  source <(annet completion bash)`,
		Version: version(),
	}
	cmd.AddCommand(reproduceCommand(), dataCommand(), reportCommand(), sensitivityCommand(), verifyCommand())
	cmd.AddCommand(fitCommand(), predictCommand(), scoreCommand(), cvCommand())
	addCompletions(cmd)
	return cmd
}

// version is the tag or commit that Go stamped on the build, with the version of its model files.
func version() string {
	stamp := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok {
		stamp = cmp.Or(build.Main.Version, stamp)
	}
	return fmt.Sprintf("%s (%s %s/%s, model files version %d)", stamp, runtime.Version(), runtime.GOOS, runtime.GOARCH, annet.FileVersion)
}

// A failure is an error in doing what was asked. Any other error is in the asking.
type failure struct{ error }

func failed(err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, context.Canceled) {
		err = errInterrupted
	}
	return failure{err}
}

func execute(ctx context.Context, cmd *cobra.Command, stderr io.Writer) int {
	cmd.SilenceErrors, cmd.SilenceUsage = true, true
	cmd, err := cmd.ExecuteContextC(ctx)
	if err == nil {
		return exitDone
	}
	fmt.Fprintln(stderr, "annet:", err)
	if errors.As(err, new(failure)) {
		return exitFailed
	}
	fmt.Fprintf(stderr, "See '%s --help'.\n", cmd.CommandPath())
	return exitUsage
}
