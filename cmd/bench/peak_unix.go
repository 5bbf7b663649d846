//go:build unix

package main

import (
	"runtime"
	"syscall"
)

// peakMemory is the most bytes that this process has had resident, or 0 if that is unknown.
func peakMemory() uint64 {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return 0
	}
	if runtime.GOOS == "darwin" {
		return uint64(usage.Maxrss)
	}
	return uint64(usage.Maxrss) * 1024
}
