package kernel

import "golang.org/x/sys/unix"

// adviseHugePages saves a TLB miss for each row of a large matrix.
func adviseHugePages(data []byte) {
	// Advice may be refused; the memory is as good without it.
	_ = unix.Madvise(data, unix.MADV_HUGEPAGE)
}
