package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"

	"gonum.org/v1/gonum/mat"
)

// serveIfChild does the job that this process was started for, if any, and exits.
func serveIfChild() {
	text, ok := os.LookupEnv(requestVariable)
	if !ok {
		return
	}
	debug.SetGCPercent(20) // as the annet command does
	if err := serve(context.Background(), text); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve(ctx context.Context, text string) error {
	var req request
	if err := json.Unmarshal([]byte(text), &req); err != nil {
		return err
	}
	r, err := req.do(ctx)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(r)
}

func (req request) do(ctx context.Context) (result, error) {
	switch {
	case req.isProduct():
		return req.multiply(ctx)
	case req.Work == loadWork:
		return req.time(func() error {
			_, _, err := req.read(ctx)
			return err
		})
	}
	p, err := req.problem(ctx)
	if err != nil {
		return result{}, err
	}
	var r result
	switch {
	case req.Side == gonumSide:
		r, err = req.gonumFit(p)
	case req.Work == svmWork:
		r, err = req.svm(ctx, p)
	case req.Work == foldsWork:
		r, err = req.crossValidate(ctx, p)
	case req.Work == predictWork:
		r, err = req.predict(ctx, p)
	default:
		r, err = req.fitNetwork(ctx, p)
	}
	if err != nil {
		return r, err
	}
	r.Truth = p.truth
	return r, req.share(map[string]*mat.Dense{"x": p.x, "y": p.y, "test": p.test})
}

// time returns the best lap of the work, and the peak memory after the first.
func (req request) time(work func() error) (result, error) {
	r, total := result{Seconds: math.Inf(1)}, 0.0
	runtime.GC()
	fmt.Println(clockStarted)
	for lap := 0; lap < max(1, req.Laps) || total < req.Window; lap++ {
		start := time.Now()
		if err := work(); err != nil {
			return result{}, err
		}
		seconds := time.Since(start).Seconds()
		r.Seconds, total = min(r.Seconds, seconds), total+seconds
		if lap == 0 {
			fmt.Println(clockStopped)
			r.Peak = peakMemory()
		}
	}
	return r, nil
}

// share leaves matrices for the peers, in gonum's binary form.
func (req request) share(matrices map[string]*mat.Dense) error {
	if !req.Share {
		return nil
	}
	for name, m := range matrices {
		bytes, err := m.MarshalBinary()
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(req.Shared, name), bytes, 0o600); err != nil {
			return err
		}
	}
	return nil
}

func (req request) shared(name string) (*mat.Dense, error) {
	bytes, err := os.ReadFile(filepath.Join(req.Shared, name))
	if err != nil {
		return nil, err
	}
	m := new(mat.Dense)
	return m, m.UnmarshalBinary(bytes)
}
