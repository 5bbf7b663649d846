// Package memo lets fits that differ only in a late choice share their early work.
package memo

import (
	"context"
	"hash/maphash"
	"sync"
	"unsafe"

	"github.com/annet/annet/internal/kernel"
)

// A Store keeps all that it is given. Its zero value is ready, and safe for concurrent use.
type Store struct{ kept sync.Map }

type storeKey struct{}

// Attach returns a context whose fits use the store.
func (s *Store) Attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, storeKey{}, s)
}

// Do returns the matrices that compute makes of the row-major x, or copies of
// those that it made before, if ctx has a Store. name must say whatever else they depend on.
func Do(ctx context.Context, x kernel.Mat, name string, compute func() ([]kernel.Mat, error)) ([]kernel.Mat, error) {
	s, ok := ctx.Value(storeKey{}).(*Store)
	if !ok {
		return compute()
	}
	k := key{name, x.Cols, digest(x)}
	if kept, ok := s.kept.Load(k); ok {
		return clones(kept.([]kernel.Mat)), nil
	}
	made, err := compute()
	if err == nil && ctx.Err() == nil { // work that was cut short is undefined
		s.kept.Store(k, clones(made))
	}
	return made, err
}

type key struct {
	name    string
	columns int
	values  uint64
}

var seed = maphash.MakeSeed()

func digest(x kernel.Mat) uint64 {
	var sum maphash.Hash
	sum.SetSeed(seed)
	for i := range x.Rows {
		_, _ = sum.Write(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(x.Row(i)))), 8*x.Cols)) // it never fails
	}
	return sum.Sum64()
}

func clones(all []kernel.Mat) []kernel.Mat {
	copies := make([]kernel.Mat, len(all))
	for i, m := range all {
		copies[i] = m.Clone()
	}
	return copies
}
