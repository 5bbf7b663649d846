package kernel

import (
	"sync"
	"unsafe"
)

const (
	cacheLine = 8       // float64s
	hugePage  = 1 << 18 // float64s
)

// alloc returns n zeros. Go aligns all but small slices to a cache line.
func alloc(n int) []float64 {
	data := make([]float64, n)
	if n >= hugePage {
		adviseHugePages(data)
	}
	return data
}

// scratch is one worker's packing space, kept between calls.
type scratch struct{ a, b, tile buffer }

var scratches = sync.Pool{New: func() any { return new(scratch) }}

type buffer []float64

// get returns n values of no particular content, starting on a cache line.
func (b *buffer) get(n int) []float64 {
	if len(*b) < n {
		data := alloc(n + n/8 + cacheLine)
		*b = data[-uintptr(unsafe.Pointer(&data[0]))/8%cacheLine:]
	}
	return (*b)[:n]
}
