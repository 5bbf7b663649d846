package harness

import (
	"fmt"
	"os"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/atomicfile"
	"github.com/annet/annet/internal/memory"
)

// A row is all that a finished job made.
type row struct {
	Computed time.Time
	Cells    []result.Cell
	Figures  map[string][]byte // by file name
}

// key holds all that determines a job's digits, but for the program, which the cache itself is keyed by.
func (r Runner) key(job Job) string {
	key := fmt.Sprintf("%q %q quick %v seed %d %v", job.ID, job.Protocol, r.Quick, r.Seed, job.digests())
	// Short of memory, a fit may take another route, with other rounding. With plenty, the amount is no matter.
	const plenty = 4
	if limit := memory.NewBudget(r.MaxMemory).Limit; job.Memory == 0 || limit < plenty*job.Memory {
		key += fmt.Sprintf(" %d threads in %d of %s", r.Threads, r.MaxMemory, humanize.Bytes(limit))
	}
	return key
}

// A State says how much of a job is in the cache.
type State int

// The states.
const (
	ToDo State = iota
	Begun
	Done
)

// State looks the job up.
func (r Runner) State(job Job) State {
	switch key := r.key(job); {
	case r.Cache.Get(key, new(row)):
		return Done
	case !r.Cache.Sub(key).Empty():
		return Begun
	}
	return ToDo
}

// keep stores a row in place of the pieces that it was made from.
func (r Runner) keep(key string, finished row) {
	if r.Cache.Put(key, finished) {
		r.Cache.Sub(key).Clear()
	}
}

// restore writes the figures of a row from the cache, and returns it with its cells marked.
func (r Runner) restore(old row) (row, *result.Reuse, error) {
	for name, file := range old.Figures {
		if err := os.MkdirAll(r.Out.Figures(""), 0o755); err != nil {
			return row{}, nil, err
		}
		if err := atomicfile.WriteBytes(r.Out.Figures(name), file); err != nil {
			return row{}, nil, err
		}
	}
	mark := &result.Reuse{Whole: true, Computed: old.Computed}
	for i := range old.Cells {
		old.Cells[i].Reused = mark
	}
	return old, mark, nil
}
