package data

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A module is the path@version of a Go module with the files under data/. The
// go command fetches it, so it arrives wherever this project's dependencies did.
type module string

func (m module) String() string { return "the Go module " + string(m) }

func (m module) deliver(ctx context.Context, d *delivery) error {
	// The go command reports no progress, so only the total can show a stall.
	patience := 30 * d.stall
	ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("no answer in %v", patience))
	defer cancel()
	d.say("downloading %v", m)
	dir, err := m.download(ctx)
	if err != nil {
		return err
	}
	for _, want := range absent(d.files) {
		file, err := os.Open(filepath.Join(dir, "data", want.Name))
		if err != nil {
			return err
		}
		if err := errors.Join(d.offer(want.Name, file), file.Close()); err != nil {
			return err
		}
	}
	return nil
}

// download returns the module's folder in Go's module cache.
func (m module) download(ctx context.Context) (string, error) {
	// A module of its own keeps the go command away from the user's go.sum.
	work, err := os.MkdirTemp("", "annet")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work) //nolint:errcheck // temporary
	if err := os.WriteFile(filepath.Join(work, "go.mod"), []byte("module fetch\n"), 0o600); err != nil {
		return "", err
	}

	cmd := exec.CommandContext(ctx, "go", "mod", "download", "-json", string(m))
	cmd.Dir = work
	// The files have pinned digests, so the checksum database need not be reachable.
	path, _, _ := strings.Cut(string(m), "@")
	cmd.Env = append(cmd.Environ(), "GO111MODULE=on", "GOWORK=off", "GONOSUMDB="+path)
	var complaint strings.Builder
	cmd.Stderr = &complaint
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()

	var answer struct{ Dir, Error string }
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case json.Unmarshal(out, &answer) != nil:
		return "", fmt.Errorf("go mod download: %w %s", cmp.Or(err, errors.New("unreadable answer")), strings.TrimSpace(complaint.String()))
	case answer.Error != "":
		return "", errors.New(answer.Error)
	}
	return answer.Dir, nil
}
