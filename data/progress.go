package data

import (
	"fmt"
	"io"
	"sync/atomic"

	"github.com/dustin/go-humanize"

	"github.com/annet/annet/internal/progress"
)

// say tells the user of downloads. Failing to tell stops none of them.
func (d *delivery) say(format string, args ...any) {
	_, _ = fmt.Fprintf(d.log, format+"\n", args...)
}

// A meter shows how many bytes of a file have been written to it.
type meter struct {
	done  atomic.Int64
	total int64 // negative if unknown
	bar   *progress.Bar
}

// watch announces a download, of which some bytes may be done, and returns its meter.
func (d *delivery) watch(name, host string, done, total int64) (_ io.Writer, stop func()) {
	m := &meter{total: total}
	if m.done.Store(done); done > 0 {
		d.say("resuming %s from %s at %v", name, host, m)
	} else {
		d.say("downloading %s from %s", name, host)
	}
	m.bar = progress.Start(d.log, func(float64) string { return fmt.Sprintf("%s: %v", name, m) })
	return m, func() {
		m.bar.Stop()
		d.say("%s: %v received", name, m)
	}
}

func (m *meter) Write(p []byte) (int, error) {
	m.bar.Set(float64(m.done.Add(int64(len(p)))) / float64(m.total))
	return len(p), nil
}

func (m *meter) String() string {
	done := humanize.Bytes(uint64(m.done.Load()))
	if m.total < 0 {
		return done
	}
	return done + " of " + humanize.Bytes(uint64(m.total))
}
