package harness

import (
	"math"
	"os"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/progress"
)

// A figure that the system will not give is recorded as zero: it is not worth a run.

func self() *process.Process { return &process.Process{Pid: int32(os.Getpid())} }

func cpuSeconds() float64 {
	t, err := self().Times()
	if err != nil {
		return 0
	}
	return t.User + t.System
}

// Stopwatch starts timing the whole process, and returns the function that reads the time.
func Stopwatch() func() result.Time {
	used, start := cpuSeconds(), time.Now()
	return func() result.Time {
		wall := float64(time.Since(start).Microseconds()) / 1e6
		return result.Time{CPU: max(0, math.Round((cpuSeconds()-used)*1e3)/1e3), Wall: wall}
	}
}

// watchMemory samples the resident size until the returned function is called for the largest.
// The system's own high-water mark would not do, as it never falls between jobs.
func watchMemory() func() uint64 {
	var peak uint64
	sample := func() {
		if m, err := self().MemoryInfo(); err == nil {
			peak = max(peak, m.RSS)
		}
	}
	stop := progress.Every(100*time.Millisecond, sample)
	return func() uint64 {
		stop()
		sample()
		return peak
	}
}
