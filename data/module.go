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

// module takes the files from data/ in the Go module path@version. The go command
// fetches it, so it arrives wherever this project's dependencies did.
func (d *download) module(ctx context.Context, module string) error {
	// The go command reports no progress, so only the total can show a stall.
	ctx, cancel := context.WithTimeoutCause(ctx, 30*d.stall, fmt.Errorf("no answer in %v", 30*d.stall))
	defer cancel()
	fmt.Fprintln(d.log, "downloading the Go module", module)

	// A module of its own keeps the go command away from the user's go.sum.
	work, err := os.MkdirTemp("", "annet")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work) //nolint:errcheck // temporary
	if err := os.WriteFile(filepath.Join(work, "go.mod"), []byte("module fetch\n"), 0o600); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, "go", "mod", "download", "-json", module)
	// The files have pinned digests, so the checksum database need not be reachable.
	path, _, _ := strings.Cut(module, "@")
	cmd.Env = append(cmd.Environ(), "GO111MODULE=on", "GOWORK=off", "GONOSUMDB="+path)
	var complaint strings.Builder
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = work, &complaint, time.Second
	out, err := cmd.Output()

	var answer struct{ Dir, Error string }
	if err := cmp.Or(context.Cause(ctx), err, json.Unmarshal(out, &answer)); err != nil {
		return fmt.Errorf("go mod download: %w %s", err, cmp.Or(answer.Error, strings.TrimSpace(complaint.String())))
	}
	for _, f := range absent(d.files) {
		file, err := os.Open(filepath.Join(answer.Dir, "data", f.Name))
		if err != nil {
			return err
		}
		if err := errors.Join(d.offer(f.Name, file), file.Close()); err != nil {
			return err
		}
	}
	return nil
}
