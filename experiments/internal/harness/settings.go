package harness

import (
	"strings"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/result"
)

// DefaultSeed is the seed of the committed results.
const DefaultSeed = 1

// Settings are what the user chose for a run.
type Settings struct {
	Data      data.Store
	Out       result.Dir
	Seed      uint64
	Quick     bool
	Threads   int    // at least 1
	MaxMemory uint64 // 0: what the machine or container has
}

// Network returns the settings of an ANnet, with the paper's open choices at their defaults.
func (s Settings) Network(variant annet.Variant, layers int, hidden ...int) annet.Config {
	return annet.Config{Variant: variant, Layers: layers, Hidden: hidden, Seed: s.Seed, Threads: s.Threads, MaxMemory: s.MaxMemory}
}

// Small is the memory of a job with next to no data.
const Small = 60e6

// Foretell returns the cost and memory of the first of the jobs that an earlier run has, or else a guess.
func Foretell(earlier []result.Cell, jobs ...string) (seconds float64, bytes uint64) {
	const loading, scoring = 0.5, 1.15 // a cell records neither: seconds, and a factor on the fitting
	for _, id := range jobs {
		for _, c := range earlier {
			if c.ID == id || strings.HasPrefix(c.ID, id+"/") {
				if seconds = loading + scoring*c.Training.Wall; c.Tuning != nil {
					seconds += c.Tuning.Time.Wall
				}
				return seconds, c.PeakBytes
			}
		}
	}
	return 30, 500e6
}
