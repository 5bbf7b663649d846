package kernel

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// adviseHugePages saves a TLB miss for each row of a large matrix.
func adviseHugePages(data []float64) {
	// Advice may be refused; the memory is as good without it.
	_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&data[0])), 8*len(data)), unix.MADV_HUGEPAGE)
}
