package harness

import (
	"context"
	"maps"
	"os"
	"sync"
	"time"

	"github.com/annet/annet/experiments/cache"
	"github.com/annet/annet/experiments/result"
)

// An attempt is what a running job shares with its runner. It travels in the
// job's context; outside a job there is none, and nothing is kept.
type attempt struct {
	pieces *cache.Cache
	out    result.Dir

	mu      sync.Mutex
	reused  *result.Reuse
	figures map[string][]byte
}

type attemptKey struct{}

func attemptIn(ctx context.Context) *attempt {
	if a, ok := ctx.Value(attemptKey{}).(*attempt); ok {
		return a
	}
	return new(attempt)
}

// reuse notes that the job has taken work done at the given time.
func (a *attempt) reuse(computed time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.reused == nil || computed.Before(a.reused.Computed) {
		a.reused = &result.Reuse{Computed: computed}
	}
}

// KeepFigure keeps a figure that the job has just drawn, so that it is there whenever the job is reused.
func KeepFigure(ctx context.Context, name string) error {
	a := attemptIn(ctx)
	if a.figures == nil {
		return nil
	}
	file, err := os.ReadFile(a.out.Figures(name))
	a.mu.Lock()
	defer a.mu.Unlock()
	a.figures[name] = file
	return err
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

// Resume returns the running job's series of that name, with the pieces that
// earlier runs finished. The caller must close it.
func Resume[T any](ctx context.Context, name string) *Series[T] {
	a := attemptIn(ctx)
	s := &Series[T]{cache: a.pieces, name: name, entry: series[T]{Pieces: make(map[int]T)}}
	if s.cache.Get(name, &s.entry) {
		a.reuse(s.entry.Computed)
	}
	s.stop = every(saveInterval, s.save)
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

// Once returns the running job's piece of that name, and computes it only if no earlier run did.
func Once[T any](ctx context.Context, name string, compute func() (T, error)) (T, error) {
	s := Resume[T](ctx, name)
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
