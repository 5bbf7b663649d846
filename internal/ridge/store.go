package ridge

import (
	"math/bits"
	"sync"

	"github.com/annet/annet/internal/kernel"
)

// A store lends matrices until it is released. A search solves dozens of small
// problems, and fresh pages for each would cost as much as the arithmetic.
type store struct{ returns []func() }

// spares holds slices of 2ⁱ values, of each precision.
var spares [2][23]sync.Pool

// borrow returns a row-major matrix of no particular content.
func borrow[F kernel.Float](s *store, rows, cols int) kernel.Matrix[F] {
	// Rows start on cache lines, an odd number apart so that they share no cache set.
	stride := (cols+15)&^15 | 16
	pools, size := &spares[0], bits.Len(uint(rows*stride))
	if isSingle[F]() {
		pools = &spares[1]
	}
	if size >= len(pools) {
		return kernel.Make[F](rows, stride).ColRange(0, cols)
	}
	data, ok := pools[size].Get().(*[]F)
	if !ok {
		data = new(kernel.Make[F](1, 1<<size).Data)
	}
	s.returns = append(s.returns, func() { pools[size].Put(data) })
	return kernel.Shape(*data, rows, stride).ColRange(0, cols)
}

func isSingle[F kernel.Float]() bool {
	_, single := any(F(0)).(float32)
	return single
}

func (s *store) release() {
	for _, giveBack := range s.returns {
		giveBack()
	}
}
