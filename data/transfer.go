package data

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/annet/annet/internal/progress"
)

const (
	partPrefix = ".download-"
	retries    = 3 // of a server that is busy
)

// A transfer copies at most limit bytes from one address into one file.
type transfer struct {
	*download
	address     string
	file        *os.File
	size, limit int64
	resumed     bool // file holds the bytes of more than one answer
}

// get downloads an address and hands its bytes to use. What a broken transfer leaves is resumed later.
func (d *download) get(ctx context.Context, address string, limit int64, use func(io.Reader) error) (err error) {
	// The name comes from the address, so that one mirror's bytes are never continued with another's.
	part := filepath.Join(d.dir, fmt.Sprintf("%s%.8x.part", partPrefix, sha256.Sum256([]byte(address))))
	t := transfer{download: d, address: address, limit: limit}
	if t.file, err = os.OpenFile(part, os.O_RDWR|os.O_CREATE, 0o666); err != nil {
		return err
	}
	defer t.file.Close() //nolint:errcheck // the digests tell if it was not written
	if t.size, err = t.file.Seek(0, io.SeekEnd); err != nil {
		return err
	}
	for startedOver := false; ; startedOver = true {
		if err := t.complete(ctx); err != nil {
			return err
		}
		err := use(io.NewSectionReader(t.file, 0, t.size))
		if _, local := errors.AsType[*fs.PathError](err); local {
			return err // a full disk, say, which is no reason to download again
		}
		// Bytes that were refused may be a stale start with a good end, which is worth one download from scratch.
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

// A busyError is a refusal that may pass.
type busyError struct {
	status  string
	seconds int // that the server asks us to wait, if it says
}

func (e busyError) Error() string { return "HTTP " + e.status }

// complete asks again for as long as the file grows, and a few times if the server is busy.
func (t *transfer) complete(ctx context.Context) error {
	for refusals := 0; ; {
		before := t.size
		err := t.request(ctx)
		busy, isBusy := errors.AsType[busyError](err)
		switch {
		case err == nil || ctx.Err() != nil:
			return context.Cause(ctx)
		case t.size > before:
			continue
		case !isBusy || refusals == retries || float64(busy.seconds) > t.stall.Seconds():
			return err
		}
		select {
		case <-time.After(max(time.Duration(busy.seconds)*time.Second, t.stall/20<<refusals)):
		case <-ctx.Done():
		}
		refusals++
	}
}

// request asks once for the bytes that the file lacks.
func (t *transfer) request(ctx context.Context) error {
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
	if t.resumed = t.size > 0; t.resumed {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", t.size))
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return errors.Unwrap(err) // the caller names the address
	}
	defer resp.Body.Close() //nolint:errcheck // only read

	switch {
	case resp.StatusCode == http.StatusOK: // also from a server that ignores Range
		if err := t.discard(); err != nil {
			return err
		}
	case resp.StatusCode == http.StatusRequestedRangeNotSatisfiable && t.resumed:
		return nil // the file is whole already, or the digest will tell
	case resp.StatusCode == http.StatusTooManyRequests || resp.StatusCode >= http.StatusInternalServerError:
		seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After"))
		return busyError{resp.Status, seconds}
	case resp.StatusCode != http.StatusPartialContent:
		return fmt.Errorf("HTTP %s", resp.Status)
	case !strings.HasPrefix(resp.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", t.size)):
		return nil // not the range asked for: likewise
	}
	verb, name, total := "downloading", path.Base(t.address), t.size+resp.ContentLength
	if t.resumed {
		verb = "resuming"
	}
	fmt.Fprintln(t.log, verb, name, "from", req.URL.Host)
	bar := progress.Start(t.log, func(float64) string { return name })
	defer bar.Stop()

	// One byte past the limit is enough for the answer to be refused.
	_, err = io.Copy(writerFunc(func(p []byte) (int, error) {
		n, err := t.file.WriteAt(p, t.size)
		t.size += int64(n)
		t.received.Add(int64(n))
		watchdog.Reset(t.stall)
		bar.Set(float64(t.size) / float64(total))
		return n, err
	}), io.LimitReader(resp.Body, t.limit+1-t.size))
	return err
}

type writerFunc func(p []byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }
