package main

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

//go:embed peer.py
var peerScript string

// run does a job in a process of its own. A limit other than 0 stops it once
// its first lap has lasted so long.
func (b bench) run(ctx context.Context, req request, limit time.Duration) (result, error) {
	child, kill := context.WithCancel(ctx)
	defer kill()
	cmd, err := b.child(child, req)
	if err != nil {
		return result{}, err
	}
	var complaint strings.Builder
	cmd.Stderr = &complaint
	out, err := cmd.StdoutPipe()
	if err != nil {
		return result{}, err
	}
	if err := cmd.Start(); err != nil {
		return result{}, err
	}

	var last string
	disarm := func() bool { return false }
	lines := bufio.NewScanner(out)
	lines.Buffer(nil, 1<<30)
	for lines.Scan() {
		disarm()
		if last = lines.Text(); last == clockStarted && limit > 0 {
			disarm = time.AfterFunc(limit, kill).Stop
		}
	}
	disarm()
	err = errors.Join(cmd.Wait(), lines.Err())
	switch {
	case ctx.Err() != nil:
		return result{}, ctx.Err()
	case child.Err() != nil:
		return result{Seconds: limit.Seconds(), cutShort: true}, nil
	case err != nil:
		return result{}, fmt.Errorf("%s: %w: %s", req.Side, err, strings.TrimSpace(complaint.String()))
	}
	var r result
	err = json.Unmarshal([]byte(last), &r)
	return r, err
}

func (b bench) child(ctx context.Context, req request) (*exec.Cmd, error) {
	text, err := json.Marshal(req)
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, self)
	if req.Side == pythonSide {
		cmd = exec.CommandContext(ctx, b.python, "-")
		cmd.Stdin = strings.NewReader(peerScript)
	}
	cmd.Env = slices.Concat(b.env, req.settings(), []string{requestVariable + "=" + string(text)})
	return cmd, nil
}

// untuned drops OpenBLAS's settings, so that it picks its best kernel.
func untuned(env []string) []string {
	return slices.DeleteFunc(env, func(v string) bool { return strings.HasPrefix(v, "OPENBLAS_") })
}

// settings holds a child to the job's threads and instruction set.
func (j job) settings() (env []string) {
	for _, name := range []string{"GOMAXPROCS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"} {
		env = append(env, fmt.Sprintf("%s=%d", name, j.Threads))
	}
	if j.Level == "avx2" {
		// Without the cache size, OpenBLAS 0.3.34 on Zen 4 and 5 hands the Haswell
		// kernel blocks meant for AVX-512, and crashes (its bug 6021).
		env = append(env, "OPENBLAS_CORETYPE=Haswell", "OPENBLAS_L2_SIZE=512")
	}
	return env
}
