package data

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"github.com/moby/sys/atomicwriter"
)

// A delivery is one attempt to complete a set.
type delivery struct {
	dir   string // locked; holds the new files and the unfinished downloads
	files []stored
	stall time.Duration
	log   io.Writer
}

// download tries the sources in turn until no file is absent. What one source
// delivered is not asked of the next.
func (s Store) download(ctx context.Context, dir string, sources []source, files []stored) (err error) {
	d := &delivery{dir, files, cmp.Or(s.Stall, 20*time.Second), cmp.Or(s.Progress, io.Discard)}
	lock, err := d.lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Close() //nolint:errcheck // the lock ends with the process anyway

	var failures []error
	for _, src := range sources {
		if len(absent(files)) == 0 {
			break
		}
		err := src.deliver(ctx, d)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if left := absent(files); len(left) > 0 {
			err = cmp.Or(err, fmt.Errorf("holds no %s", left[0].Name))
			failures = append(failures, fmt.Errorf("%v: %w", src, err))
		}
	}
	if len(absent(files)) > 0 {
		return errors.Join(failures...)
	}
	for _, failure := range failures {
		d.say("passed over %v", failure)
	}
	d.sweep()
	return nil
}

// lock makes this the only process that downloads into d.dir.
func (d *delivery) lock(ctx context.Context) (*flock.Flock, error) {
	if err := os.MkdirAll(d.dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(d.dir, ".lock"), flock.SetPermissions(0o666))
	held, err := lock.TryLock()
	if err == nil && !held {
		d.say("waiting for another download into %s", d.dir)
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	return lock, err
}

// offer installs r as the named file if that is absent and r has the published
// contents. The name is only compared: an archive never chooses a path.
func (d *delivery) offer(name string, r io.Reader) error {
	i := slices.IndexFunc(d.files, func(f stored) bool { return f.Name == name && !f.exists() })
	if i < 0 {
		return nil
	}
	f := d.files[i]
	contents, err := io.ReadAll(io.LimitReader(r, f.Size+1))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	sum := sha256.Sum256(contents)
	if reason := f.mismatch(int64(len(contents)), sum[:]); reason != "" {
		return fmt.Errorf("%s %s", name, reason)
	}
	return atomicwriter.WriteFile(f.path, contents, 0o644)
}

// sweep removes the unfinished downloads of a set that is now complete.
// One that stays wastes space and does no other harm.
func (d *delivery) sweep() {
	entries, _ := os.ReadDir(d.dir)
	for _, e := range entries {
		if ours, _ := filepath.Match(fmt.Sprintf(partName, "*"), e.Name()); ours {
			_ = os.Remove(filepath.Join(d.dir, e.Name()))
		}
	}
}
