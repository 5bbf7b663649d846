// Package tune fits the tuned network: one hidden layer made of training rows,
// whose scaling, gain, width and ridge are chosen by leave-one-out error.
// docs/tuned.md tells how.
package tune

import (
	"fmt"

	"github.com/annet/annet/internal/memory"
)

// Options are all that the search is told.
type Options struct {
	Seed   uint64
	Width  int // 0 leaves it to the search, which narrows to fit in Budget
	Budget memory.Budget
}

// Need counts the most float64s that Fit takes, the data included.
func (o Options) Need(rows, inputs, outputs int) float64 {
	return o.schedule(rows, inputs, outputs).need(inputs, outputs)
}

// Tuning is what the search chose.
type Tuning struct {
	// Scaling names the change of units for the inputs, for people to read.
	Scaling string
	// Radial says that a unit responds to the distance from its training row,
	// and not to the inner product with it.
	Radial bool
	Gain   float64
	// Width counts the hidden units, but for a constant one that carries the output's bias.
	Width int
	// Ridge is relative to the mean diagonal of HᵀH, with H centred.
	Ridge float64
}

// String says in one line what was chosen.
func (t Tuning) String() string {
	kind := "planar"
	if t.Radial {
		kind = "radial"
	}
	return fmt.Sprintf("%s, %d %s units, gain %.3g, ridge %.2g", t.Scaling, t.Width, kind, t.Gain, t.Ridge)
}
