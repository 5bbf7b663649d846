package harness

import (
	"cmp"
	"context"
	"maps"
	"os"
	"sync"
	"time"

	"github.com/annet/annet/experiments/internal/cache"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
	"github.com/annet/annet/internal/progress"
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

// Draw saves a file of figures/, and keeps it, so that it is there whenever the job is reused.
func (t *Task) Draw(file string, panels ...figure.Panel) (err error) {
	if err = figure.Save(t.out.Figures(file), panels...); err == nil {
		t.figures[file], err = os.ReadFile(t.out.Figures(file))
	}
	return err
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

// A Series is numbered pieces of a job, such as folds, that outlive the process.
// They are written in the background, so that no fit waits for the disk.
type Series[T any] struct {
	cache *cache.Cache
	name  string
	stop  func()

	mu      sync.Mutex
	entry   series[T]
	changed bool
}

type series[T any] struct {
	Computed time.Time // when the first piece was
	Pieces   map[int]T
}

const saveInterval = 250 * time.Millisecond

// Resume returns the job's series of that name, with the pieces that
// earlier runs finished. The caller must close it.
func Resume[T any](w *Work, name string) *Series[T] {
	w = cmp.Or(w, new(Work))
	s := &Series[T]{cache: w.pieces, name: name, entry: series[T]{Pieces: make(map[int]T)}}
	if s.cache.Get(name, &s.entry) {
		w.reuse(s.entry.Computed)
	}
	s.stop = progress.Every(saveInterval, s.save)
	return s
}

// Get returns piece i, if it is finished.
func (s *Series[T]) Get(i int) (piece T, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	piece, ok = s.entry.Pieces[i]
	return piece, ok
}

// Put adds a finished piece.
func (s *Series[T]) Put(i int, piece T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.entry.Pieces) == 0 {
		s.entry.Computed = now()
	}
	s.entry.Pieces[i], s.changed = piece, true
}

// Close stores what is not yet stored.
func (s *Series[T]) Close() {
	s.stop()
	s.save()
}

func (s *Series[T]) save() {
	s.mu.Lock()
	entry, changed := series[T]{s.entry.Computed, maps.Clone(s.entry.Pieces)}, s.changed
	s.changed = false
	s.mu.Unlock()
	if changed {
		s.cache.Put(s.name, entry)
	}
}

// Once returns the job's piece of that name, and computes it only if no earlier run did.
func Once[T any](ctx context.Context, w *Work, name string, compute func() (T, error)) (T, error) {
	s := Resume[T](w, name)
	defer s.Close()
	if piece, ok := s.Get(0); ok {
		return piece, nil
	}
	piece, err := compute()
	if err == nil && ctx.Err() == nil {
		s.Put(0, piece)
	}
	return piece, err
}

func now() time.Time { return time.Now().UTC().Truncate(time.Second) }
