// Package paper turns each of the paper's experiments into jobs for the harness.
// It cannot see the published numbers, which only package report holds.
package paper

import (
	"context"
	"slices"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/result"
)

// DefaultSeed is the seed of the committed results.
const DefaultSeed = 1

// A Run holds what the user chose.
type Run struct {
	Data      data.Store
	Out       result.Dir
	Seed      uint64
	Quick     bool
	Threads   int    // at least 1
	MaxMemory uint64 // 0: what the machine or container has
}

// Jobs returns all the experiments' jobs, in the paper's order.
func (r Run) Jobs() []harness.Job {
	return slices.Concat(r.sinc(), r.xor(), r.spiral(), r.uci(), r.images(mnist), r.images(cifar10))
}

// Fetch makes a data set ready, and returns the digests that its files were checked against.
func (r Run) Fetch(ctx context.Context, set string) (map[string]string, error) {
	if _, err := r.Data.Fetch(ctx, set); err != nil {
		return nil, err
	}
	return Digests(set), nil
}

// Digests returns the SHA-256 that each of a set's files must have, without reading them.
func Digests(set string) map[string]string {
	entry, _ := data.Lookup(set) // what is no set has no files
	digests := make(map[string]string)
	for _, f := range entry.Files {
		digests[f.Name] = f.SHA256
	}
	return digests
}

// Network returns the settings of an ANnet, with the paper's open choices at their defaults.
func (r Run) Network(variant annet.Variant, layers int, hidden ...int) annet.Config {
	return annet.Config{Variant: variant, Layers: layers, Hidden: hidden, Seed: r.Seed, Threads: r.Threads, MaxMemory: r.MaxMemory}
}
