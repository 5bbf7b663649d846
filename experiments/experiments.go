// Package experiments lists the paper's experiments, and is the door to the commands that run and report them.
//
// Each experiment has a folder here, with a main package and, beneath that, all that is particular to it.
package experiments

import (
	"github.com/spf13/cobra"

	"github.com/annet/annet/experiments/cifar10/cifar10"
	"github.com/annet/annet/experiments/internal/command"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/mnist/mnist"
	"github.com/annet/annet/experiments/sinc/sinc"
	"github.com/annet/annet/experiments/spiral/spiral"
	"github.com/annet/annet/experiments/uci/uci"
	"github.com/annet/annet/experiments/xor/xor"
	"github.com/annet/annet/internal/shell"
)

// paper is the one list of the experiments, in the paper's order.
var paper = report.NewPaper(sinc.Experiment, xor.Experiment, spiral.Experiment, uci.Experiment, mnist.Experiment, cifar10.Experiment)

// Commands returns annet's reproduce, report, sensitivity and verify.
func Commands() []*cobra.Command { return command.All(paper) }

// Main runs one experiment as a program, and exits. It brings the whole report up to date, as `annet reproduce` does.
func Main(e report.Experiment) { shell.Main(command.Only(paper, e)) }
