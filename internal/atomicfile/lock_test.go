package atomicfile

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestALockHasOneHolder(t *testing.T) {
	dir := t.TempDir()
	abandoned := filepath.Join(dir, "held")
	if err := os.Mkdir(abandoned, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, lock := range map[string]func(context.Context) (func(), error){
		"by the system": func(ctx context.Context) (func(), error) { return Lock(ctx, dir) },
		"by name":       func(ctx context.Context) (func(), error) { return lockByName(ctx, abandoned, time.Second) },
	} {
		for _, patience := range []time.Duration{1200 * time.Millisecond, lockPoll} {
			unlock, err := lock(t.Context())
			if err != nil {
				t.Fatal(name, err)
			}
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			if _, err := lock(ctx); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s: a second holder got %v", name, err)
			}
			cancel()
			unlock()
		}
	}
}
