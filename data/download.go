package data

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/annet/annet/internal/atomicfile"
	"github.com/annet/annet/internal/progress"
)

// A source that sends fewer bytes a second than trickle is left for the next.
const trickle = 250e3

var errTrickle = errors.New("too slow")

// A download is one attempt to complete a set.
type download struct {
	dir      string // locked; holds the new files and the unfinished transfers
	files    []stored
	stall    time.Duration
	log      io.Writer
	received atomic.Int64
}

// download tries the sources in turn until no file is absent. The fault for a trickle may be
// the user's own line, so in the end it goes back to the slow sources, and stays with them.
func (s Store) download(ctx context.Context, dir string, sources []string, files []stored) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	unlock, err := atomicfile.Lock(ctx, dir)
	if err != nil {
		return err
	}
	defer unlock()

	d := &download{dir: dir, files: files, stall: cmp.Or(s.Stall, 20*time.Second), log: cmp.Or(s.Progress, io.Discard)}
	var failures []error
	for i, queue := 0, slices.Clone(sources); len(absent(files)) > 0; i++ {
		if i == len(queue) || ctx.Err() != nil {
			return cmp.Or(errors.Join(failures...), errors.New("it has no address"))
		}
		err := d.try(ctx, queue[i], i < len(sources) && len(queue) > i+1)
		if left := absent(files); len(left) > 0 {
			if errors.Is(err, errTrickle) {
				queue = append(queue, queue[i])
			}
			failures = append(failures, fmt.Errorf("%s: %w", queue[i], cmp.Or(err, fmt.Errorf("holds no %s", left[0].Name))))
			fmt.Fprintln(d.log, "leaving", failures[len(failures)-1])
		}
	}
	entries, _ := os.ReadDir(dir) // an unfinished transfer that stays wastes space and does no other harm
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), partPrefix) {
			_ = os.Remove(filepath.Join(dir, e.Name()))
		}
	}
	return nil
}

// try takes what it can of the absent files from one source.
func (d *download) try(ctx context.Context, source string, impatient bool) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	d.received.Store(0)
	defer progress.Every(d.stall, func() {
		if n := d.received.Swap(0); impatient && n > 0 && float64(n) < trickle*d.stall.Seconds() {
			cancel(errTrickle)
		}
	})()

	switch {
	case strings.HasSuffix(source, ".tar.gz"):
		limit := int64(64 << 20) // an archive holds notes too, but an endless answer must not fill the disk
		for _, f := range d.files {
			limit += f.Size
		}
		return d.get(ctx, source, limit, d.untar)
	case strings.HasSuffix(source, "/"):
		for _, f := range absent(d.files) {
			if err := d.get(ctx, source+f.Name, f.Size, func(r io.Reader) error { return d.offer(f.Name, r) }); err != nil {
				return err
			}
		}
		return nil
	}
	return d.module(ctx, source)
}

func (d *download) untar(archive io.Reader) error {
	z, err := gzip.NewReader(archive)
	for members := tar.NewReader(z); err == nil && len(absent(d.files)) > 0; {
		var member *tar.Header
		if member, err = members.Next(); errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = d.offer(path.Base(member.Name), members)
		}
	}
	return err
}

// offer installs r as the named file if that is absent and r has the published
// contents. The name is only compared: an archive never chooses a path.
func (d *download) offer(name string, r io.Reader) error {
	for _, f := range absent(d.files) {
		if f.Name == name {
			return atomicfile.Write(f.path, func(w io.Writer) error { return f.check(io.TeeReader(r, w), name, nil) })
		}
	}
	return nil
}
