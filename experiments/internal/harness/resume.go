package harness

import (
	"context"
	"os"
	"sync"
	"time"

	"github.com/annet/annet/experiments/internal/cache"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
)

// A Task is what a running job has of its runner.
type Task struct {
	Progress func(done float64) // from 0 to 1
	Work     *Work

	out     result.Dir
	figures map[string][]byte
}

// NewTask returns a task that draws in a folder, and neither shows progress nor keeps work.
func NewTask(out result.Dir) *Task {
	return &Task{Progress: func(float64) {}, out: out, figures: make(map[string][]byte)}
}

// Draw saves a PNG of figures/ and its PDF, and keeps them, so that they are there whenever the job is reused.
func (t *Task) Draw(png string, panels ...figure.Panel) (err error) {
	for _, file := range []string{png, figure.PDF(png)} {
		if err = figure.Save(t.out.Figures(file), panels...); err != nil {
			return err
		}
		if t.figures[file], err = os.ReadFile(t.out.Figures(file)); err != nil {
			return err
		}
	}
	return nil
}

// Work holds the finished pieces of a job. A nil Work keeps nothing.
type Work struct {
	pieces *cache.Cache

	mu     sync.Mutex
	reused *result.Reuse
}

// reuse notes that the job has taken work done at the given time.
func (w *Work) reuse(computed time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.reused == nil || computed.Before(w.reused.Computed) {
		w.reused = &result.Reuse{Computed: computed}
	}
}

// Once returns the job's piece of that name, such as a fold, and computes it only if no earlier run did.
func Once[T any](ctx context.Context, w *Work, name string, compute func() (T, error)) (T, error) {
	if w == nil {
		return compute()
	}
	var piece struct {
		Computed time.Time
		Value    T
	}
	if w.pieces.Get(name, &piece) {
		w.reuse(piece.Computed)
		return piece.Value, nil
	}
	var err error
	if piece.Value, err = compute(); err == nil && ctx.Err() == nil {
		piece.Computed = now()
		w.pieces.Put(name, piece)
	}
	return piece.Value, err
}

func now() time.Time { return time.Now().UTC().Truncate(time.Second) }
