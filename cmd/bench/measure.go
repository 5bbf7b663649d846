package main

import (
	"context"
	"os"
	"slices"
	"time"
)

// measure runs rows that share their inputs. The sides take turns, and both
// sides of a row get the same number of them.
func (b bench) measure(ctx context.Context, rows []row) []outcome {
	shared, err := os.MkdirTemp("", "annet-bench-")
	defer func() { _ = os.RemoveAll(shared) }()
	outcomes, open := make([]outcome, len(rows)), make([]*outcome, len(rows))
	for i, r := range rows {
		outcomes[i], open[i] = outcome{row: r, err: err}, &outcomes[i]
	}
	req := request{Data: b.data, Shared: shared, Share: slices.ContainsFunc(rows, row.needsMatrices), Window: b.window}
	for range b.rounds {
		open = slices.DeleteFunc(open, func(o *outcome) bool {
			return o.err != nil || max(o.us.Seconds, o.them.Seconds) >= b.short.Seconds()
		})
		b.round(ctx, req, open)
		req.Share = false
	}
	return outcomes
}

// round runs each of the rows' jobs once, ours first, and keeps the best times.
func (b bench) round(ctx context.Context, req request, open []*outcome) {
	type attempt struct {
		result
		err error
	}
	done := map[job]attempt{}
	improve := func(best *result, j job, limit time.Duration) error {
		a, ok := done[j]
		if !ok {
			req.job = j
			a.result, a.err = b.run(ctx, req, limit)
			done[j], req.Share = a, req.Share && a.err != nil
		}
		peak := max(best.Peak, a.Peak)
		if a.err == nil && (best.Seconds == 0 || a.Seconds < best.Seconds) {
			*best = a.result
		}
		best.Peak = peak
		return a.err
	}
	for _, o := range open {
		o.err = improve(&o.us, o.ours, 0)
	}
	for _, o := range open {
		if o.err == nil && o.peer != (job{}) {
			o.err = improve(&o.them, o.peer, b.limit(o.peer, open))
		}
	}
}

// limit is how long a peer may run: long enough to settle every target that
// rests on it. It is 0, for no limit, if there is none.
func (b bench) limit(peer job, outcomes []*outcome) time.Duration {
	seconds := 0.0
	for _, o := range outcomes {
		if o.peer == peer && !o.byRate {
			seconds = max(seconds, b.patience*o.target*o.ourSeconds())
		}
	}
	if seconds == 0 {
		return 0
	}
	return max(b.short, time.Duration(seconds*float64(time.Second)))
}
