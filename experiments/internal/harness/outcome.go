package harness

import (
	"fmt"
	"io"
	"strings"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// An Outcome is what became of the jobs.
type Outcome struct {
	Cells    []result.Cell
	Failures []Failure
	Drawn    []string // the paths of the figures of jobs that only draw

	Jobs   int // that were asked for
	Reused int // taken from the cache, whole or in part
	Left   int // not finished when the run stopped
}

// A Failure is an error, and the jobs that it kept from finishing.
type Failure struct {
	Jobs []string
	Err  error
}

// Skipped says what failed and why, and returns an error if anything did.
func (o Outcome) Skipped(w io.Writer) error {
	skipped := 0
	for _, f := range o.Failures {
		fmt.Fprintf(w, "\n%s\n%v\n", page.Wrap("Skipped "+strings.Join(f.Jobs, ", ")+":"), f.Err)
		skipped += len(f.Jobs)
	}
	if skipped == 0 {
		return nil
	}
	fmt.Fprintln(w)
	return fmt.Errorf("incomplete: skipped %d of %d jobs", skipped, o.Jobs)
}
