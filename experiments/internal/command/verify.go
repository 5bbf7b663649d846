package command

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/internal/verify"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/shell"
)

const verifyHelp = `Compare the results in DIR (default .) with the paper's numbers, or with another run's.

A cell of an inferred reading is held against the same figure as its literal one.
Nothing is trained or written. The exit status is 0 if at least one cell could be
compared and none differs, and otherwise 1. A cell from other data differs, and a
file that contradicts itself is refused as damaged.`

func verifyCommand(paper report.Paper) *cobra.Command {
	var against string
	cmd := &cobra.Command{
		Use:     "verify [DIR]",
		Short:   "Check a run against the paper, or against another run",
		Long:    verifyHelp,
		Example: "  annet reproduce mnist/linear --out scratch/mine\n  annet verify scratch/mine\n  annet verify scratch/mine --against .",
		Args:    cobra.MaximumNArgs(1),

		ValidArgsFunction: completeFolders,
	}
	cmd.Flags().StringVar(&against, "against", "", "compare with the run in `DIR`, not with the paper")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := shell.NamesFolders(cmd, "against"); err != nil {
			return err
		}
		outcome, err := holdAgainst(paper, runDir(args), result.Dir(against))
		if err == nil {
			err = outcome.Print(cmd.OutOrStdout())
		}
		return shell.Failed(err)
	}
	return cmd
}

// holdAgainst compares a run with another, or with the paper if there is none.
func holdAgainst(paper report.Paper, dir, other result.Dir) (*verify.Outcome, error) {
	ours, err := storedCells(dir)
	if err != nil {
		return nil, err
	}
	if other == "" {
		return verify.Paper(paper, ours), nil
	}
	theirs, err := storedCells(other)
	if err != nil {
		return nil, err
	}
	mine, _ := os.Stat(dir.File()) // both have just been read
	if yours, _ := os.Stat(other.File()); os.SameFile(mine, yours) {
		return nil, fmt.Errorf("%s cannot be checked against itself: make the new run with --out DIR, and name that DIR", dir.File())
	}
	return verify.Runs(ours, theirs, other.File()), nil
}

// storedCells returns a run's cells, of which there must be some.
func storedCells(dir result.Dir) ([]result.Cell, error) {
	cells, err := dir.Load()
	if err := verify.CheckCounts(cells, protocol.Committed()); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", dir.File(), err)
	}
	if err == nil && len(cells) == 0 {
		err = fmt.Errorf("no results in %s: name the folder that holds results/, or run 'annet reproduce' first", dir.File())
	}
	return cells, err
}
