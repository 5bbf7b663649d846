// Package progress shows how far long work has got: as a bar on a terminal, and as plain lines in a log.
package progress

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	steps       = 1000
	barInterval = 250 * time.Millisecond
	logInterval = 30 * time.Second
)

// A Bar is redrawn by the clock, since one step of the work may take minutes. Short work shows nothing.
type Bar struct {
	stop func()

	mu   sync.Mutex
	done float64
}

// Start shows a bar on w until it is stopped. The label says what is being
// done, given the share that is. Without one, a log gets no lines.
func Start(w io.Writer, label func(done float64) string) *Bar {
	file, ok := w.(*os.File)
	return start(w, ok && term.IsTerminal(int(file.Fd())), label)
}

func start(w io.Writer, terminal bool, label func(done float64) string) *Bar {
	b := new(Bar)
	if !terminal {
		b.stop = Every(logInterval, func() {
			if done := b.share(); label != nil {
				fmt.Fprintf(w, "%3.0f%% %s\n", 100*done, label(done))
			}
		})
		return b
	}
	width := 30
	if label != nil {
		width = 6
	}
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(w), progressbar.OptionSetWidth(width),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	stop := Every(barInterval, func() {
		done := b.share()
		if label != nil {
			bar.Describe(label(done))
		}
		_ = bar.Set(int(done * (steps - 1))) // a bar that cannot be drawn harms nothing
	})
	b.stop = func() {
		stop()
		_ = bar.Clear()
	}
	return b
}

// Set records the share that is done, from 0 to 1. Any goroutine may call it.
func (b *Bar) Set(done float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.done = min(max(done, 0), 1)
}

func (b *Bar) share() float64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.done
}

// Stop takes the bar off the screen.
func (b *Bar) Stop() { b.stop() }

// Every calls do at each interval. No call is running, or will run, once stop has returned.
func Every(interval time.Duration, do func()) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		for {
			select {
			case <-time.After(interval):
				do()
			case <-ctx.Done():
				return
			}
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}
