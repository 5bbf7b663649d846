// Package memory refuses work that would not fit.
package memory

import (
	"fmt"
	"math"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/mem"
)

// An Error says that work was refused, with both figures in bytes.
type Error struct{ Need, Limit uint64 }

func (e *Error) Error() string {
	return fmt.Sprintf("needs at least %s of memory, but the limit is %s", humanize.Bytes(e.Need), humanize.Bytes(e.Limit))
}

// Machine is the memory of the machine or of its container, whichever is less.
var Machine = sync.OnceValue(func() uint64 {
	limit := uint64(math.MaxInt64)
	if v, err := mem.VirtualMemory(); err == nil {
		limit = v.Total
	}
	if container, err := memlimit.FromCgroup(); err == nil && container > 0 {
		limit = min(limit, container)
	}
	return limit
})

// A Budget is a limit and how much of it is spoken for, in bytes.
type Budget struct{ Limit, Used uint64 }

// NewBudget returns the machine's memory, or limit if that is set and lower.
func NewBudget(limit uint64) Budget {
	if limit == 0 || limit > Machine() {
		limit = Machine()
	}
	return Budget{Limit: limit}
}

// Bytes is the size of so many float64s. The count is a float, so that absurd
// requests saturate and do not wrap round.
func Bytes(floats float64) uint64 { return uint64(min(8*floats, 1<<62)) }

// Reserve returns what is left after setting so many float64s aside.
func (b Budget) Reserve(floats float64) Budget {
	return Budget{b.Limit, min(b.Used+Bytes(floats), 1<<62)}
}

// Check returns an *Error unless so many more float64s fit.
func (b Budget) Check(floats float64) error {
	if need := b.Reserve(floats).Used; need > b.Limit {
		return &Error{need, b.Limit}
	}
	return nil
}
