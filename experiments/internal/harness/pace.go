package harness

import (
	"context"
	"time"

	"github.com/annet/annet/internal/kernel"
)

// referenceRate is what Pace measures, in flops a second, on the two cores that the costs were timed on.
const referenceRate = 240e9

// Pace returns this machine's seconds for each second of a job's Cost. It
// times matrix products, which are most of the work, for a fifth of a second.
func Pace(ctx context.Context, threads int) float64 {
	const n, patience = 640, 200 * time.Millisecond
	team, a, c := kernel.NewTeam(ctx, threads), kernel.Random(n, n, 1), kernel.New(n, n)
	best := time.Hour
	for began := time.Now(); time.Since(began) < patience; {
		start := time.Now()
		team.Mul(c, 1, a, a, 0)
		best = min(best, time.Since(start))
	}
	return best.Seconds() * referenceRate / (2 * n * n * n)
}
