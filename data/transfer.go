package data

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// partName names an unfinished download after its address, so that one
// mirror's bytes are never continued with another's.
const partName = ".download-%s.part"

// get downloads at most limit bytes from address and hands them to use.
// A broken transfer is resumed for as long as it advances, and what it leaves
// is resumed by the next run.
func (d *delivery) get(ctx context.Context, address string, limit int64, use func(*io.SectionReader) error) error {
	key := fmt.Sprintf("%.8x", sha256.Sum256([]byte(address)))
	part := filepath.Join(d.dir, fmt.Sprintf(partName, key))
	file, err := os.OpenFile(part, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	t := transfer{delivery: d, address: address, limit: limit, file: file}
	if t.size, err = file.Seek(0, io.SeekEnd); err == nil {
		err = t.complete(ctx, use)
	}
	// Failing to tidy up costs some space and must not hide err.
	_ = file.Close()
	if t.size == 0 {
		_ = os.Remove(part)
	}
	return err
}

// A transfer copies one address into one file.
type transfer struct {
	*delivery
	address string
	limit   int64
	file    *os.File
	size    int64 // of file
	resumed bool  // file holds the bytes of more than one answer
}

func (t *transfer) complete(ctx context.Context, use func(*io.SectionReader) error) error {
	for startedOver := false; ; startedOver = true {
		for {
			before := t.size
			err := t.request(ctx)
			if err == nil {
				break
			}
			if t.size <= before || ctx.Err() != nil {
				return err
			}
		}
		err := use(io.NewSectionReader(t.file, 0, t.size))
		if _, local := errors.AsType[*fs.PathError](err); local {
			return err // a full disk, say, which is no reason to download again
		}
		// Bytes that were refused may be a stale start with a good end, which is
		// worth one download from scratch.
		again := err != nil && t.resumed && !startedOver
		if err := errors.Join(err, t.discard()); !again {
			return err
		}
	}
}

func (t *transfer) discard() error {
	t.size, t.resumed = 0, false
	return t.file.Truncate(0)
}

// request asks once for the bytes that the file lacks.
func (t *transfer) request(ctx context.Context) (err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(t.stall, func() { cancel(fmt.Errorf("stalled: nothing received for %v", t.stall)) })
	defer watchdog.Stop()

	req, err := http.NewRequestWithContext(ctx, http.MethodGet, t.address, nil)
	if err != nil {
		return err
	}
	// Left to itself, net/http would inflate a .gz served with Content-Encoding.
	req.Header.Set("Accept-Encoding", "identity")
	if t.size > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", t.size))
	}
	resp, err := http.DefaultClient.Do(req)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err // the caller names the address
	} else if err != nil {
		return err
	}
	defer resp.Body.Close() //nolint:errcheck // only read

	switch t.resumed = t.size > 0; {
	case resp.StatusCode == http.StatusOK: // also from a server that ignores Range
		if err := t.discard(); err != nil {
			return err
		}
	case resp.StatusCode == http.StatusRequestedRangeNotSatisfiable && t.resumed:
		return nil // the file is whole already, or the digest will tell
	case resp.StatusCode != http.StatusPartialContent:
		return fmt.Errorf("HTTP %s", resp.Status)
	case !strings.HasPrefix(resp.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", t.size)):
		return nil // not the range asked for: likewise
	}

	total := int64(-1)
	if resp.ContentLength >= 0 {
		total = t.size + resp.ContentLength
	}
	meter, stop := t.watch(path.Base(t.address), req.URL.Host, t.size, total)
	defer stop()
	// One byte past the limit is enough for the answer to be refused.
	n, err := io.Copy(
		io.MultiWriter(io.NewOffsetWriter(t.file, t.size), meter, heartbeat{watchdog, t.stall}),
		io.LimitReader(resp.Body, t.limit+1-t.size))
	t.size += n
	return err
}

// A heartbeat puts a timer back whenever it is written to.
type heartbeat struct {
	timer *time.Timer
	by    time.Duration
}

func (h heartbeat) Write(p []byte) (int, error) {
	h.timer.Reset(h.by)
	return len(p), nil
}
