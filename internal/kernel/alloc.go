package kernel

import (
	"sync"
	"unsafe"
)

const (
	cacheLine = 64      // bytes
	hugePage  = 2 << 20 // bytes
)

// alloc returns n zeros. Go aligns all but small slices to a cache line.
func alloc[F Float](n int) []F {
	data := make([]F, n)
	if bytes := n * sizeOf[F](); bytes >= hugePage {
		adviseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&data[0])), bytes))
	}
	return data
}

func sizeOf[F Float]() int { return int(unsafe.Sizeof(F(0))) }

// scratch is one worker's packing space, kept between calls.
type scratch struct{ a, b, tile buffer }

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// A buffer serves either precision.
type buffer []float64

// take returns n values of no particular content, starting on a cache line.
func take[F Float](b *buffer, n int) []F {
	if words := ceilDiv(n*sizeOf[F](), 8); len(*b) < words {
		data := alloc[float64](words + words/8 + cacheLine/8)
		*b = data[-uintptr(unsafe.Pointer(&data[0]))%cacheLine/8:]
	}
	return unsafe.Slice((*F)(unsafe.Pointer(unsafe.SliceData(*b))), n)
}
