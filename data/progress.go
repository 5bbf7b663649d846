package data

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress tells the user of downloads. Failing to tell stops none of them.
type progress struct{ w io.Writer }

func (p progress) say(format string, args ...any) {
	_, _ = fmt.Fprintf(p.w, format+"\n", args...)
}

// A meter counts the bytes written to it.
type meter struct {
	progress
	name        string
	done, total int64                    // total is negative if unknown
	bar         *progressbar.ProgressBar // nil in a log
	said        time.Time
}

func (p progress) start(name, host string, done, total int64) *meter {
	m := &meter{progress: p, name: name, done: done, total: total, said: time.Now()}
	if done > 0 {
		p.say("resuming %s from %s at %v", name, host, m)
	} else {
		p.say("downloading %s from %s", name, host)
	}
	if f, ok := p.w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		m.bar = progressbar.NewOptions64(max(total-done, -1),
			progressbar.OptionSetWriter(f),
			progressbar.OptionSetWidth(24),
			progressbar.OptionShowBytes(true),
			progressbar.OptionShowCount(),
			progressbar.OptionSetSpinnerChangeInterval(0),
			progressbar.OptionThrottle(100*time.Millisecond))
	}
	return m
}

func (m *meter) Write(p []byte) (int, error) {
	m.done += int64(len(p))
	if m.bar != nil {
		_ = m.bar.Add(len(p))
	} else if time.Since(m.said) > 10*time.Second {
		m.say("%s: %v", m.name, m)
		m.said = time.Now()
	}
	return len(p), nil
}

func (m *meter) stop() {
	if m.bar != nil {
		_ = m.bar.Clear()
	}
	m.say("%s: %v received", m.name, m)
}

func (m *meter) String() string {
	if m.total < 0 {
		return humanize.Bytes(uint64(m.done))
	}
	return humanize.Bytes(uint64(m.done)) + " of " + humanize.Bytes(uint64(m.total))
}
