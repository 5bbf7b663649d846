package atomicfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"github.com/annet/annet/internal/progress"
)

const lockPoll = 50 * time.Millisecond

// Lock waits until no other process holds the folder, and holds it until unlock is called.
func Lock(ctx context.Context, dir string) (unlock func(), err error) {
	// NFS grants an exclusive lock only on a file that is open for writing.
	lock := flock.New(filepath.Join(dir, ".lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	_, err = lock.TryLockContext(ctx, lockPoll)
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK) {
		return lockByName(ctx, lock.Path()+".held", 20*time.Second)
	}
	return func() { _ = lock.Unlock() }, err // the lock ends with the process anyway
}

// lockByName serves a file system without locks, as Lustre may be: only one process can make a folder.
// The holder keeps touching it, so one that stays untouched for long was left by a run that was killed.
func lockByName(ctx context.Context, path string, abandoned time.Duration) (unlock func(), err error) {
	var touched, since time.Time // by the holder's clock and by ours, which need not agree
	for ctx.Err() == nil {
		if err := os.Mkdir(path, 0o777); err == nil {
			stop := progress.Every(abandoned/10, func() { _ = os.Chtimes(path, time.Now(), time.Now()) })
			return func() { stop(); _ = os.Remove(path) }, nil
		} else if !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
		if info, err := os.Lstat(path); err != nil {
			continue
		} else if !info.ModTime().Equal(touched) {
			touched, since = info.ModTime(), time.Now()
		} else if time.Since(since) > abandoned {
			if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
		time.Sleep(lockPoll)
	}
	return nil, ctx.Err()
}
