// Package cli is the command line of annet.
package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments"
	"github.com/annet/annet/internal/shell"
)

// Main runs the annet command, and exits.
func Main() { shell.Main(root()) }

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
	cmd.AddCommand(experiments.Commands()...)
	cmd.AddCommand(dataCommand(), exportCommand(), judgeCommand())
	cmd.AddCommand(fitCommand(), predictCommand(), scoreCommand(), plotCommand(), cvCommand())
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

var failed = shell.Failed
