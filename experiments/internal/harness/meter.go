package harness

import (
	"math"
	"sync"

	"github.com/annet/annet/experiments/result"
)

// A Meter times tasks that overlap. The system counts CPU time only for the
// whole process, so each stretch is shared equally among the tasks then
// running. Their times add up to the process's, and nothing counts twice.
type Meter struct {
	mu      sync.Mutex
	read    func() result.Time
	last    result.Time
	running int
	share   result.Time // of a task that had been running throughout
}

// NewMeter returns a Meter of this process.
func NewMeter() *Meter { return &Meter{read: Stopwatch()} }

// Start begins a task, and returns the function that ends it.
func (m *Meter) Start() (stop func() result.Time) {
	before := m.change(+1)
	return func() result.Time {
		after := m.change(-1)
		return result.Time{CPU: after.CPU - before.CPU, Wall: after.Wall - before.Wall}
	}
}

func (m *Meter) change(tasks int) result.Time {
	m.mu.Lock()
	defer m.mu.Unlock()
	t := m.read()
	if m.running > 0 {
		m.share.CPU += max(0, t.CPU-m.last.CPU) / float64(m.running)
		m.share.Wall += (t.Wall - m.last.Wall) / float64(m.running)
	}
	m.last, m.running = t, m.running+tasks
	return m.share
}

// Sum adds times, to the microsecond.
func Sum(times ...result.Time) (sum result.Time) {
	for _, t := range times {
		sum.CPU, sum.Wall = sum.CPU+t.CPU, sum.Wall+t.Wall
	}
	return result.Time{CPU: math.Round(sum.CPU*1e6) / 1e6, Wall: math.Round(sum.Wall*1e6) / 1e6}
}
