package kernel

import (
	"context"
	"math/bits"
	"runtime"
	"sync"
	"sync/atomic"
)

// A Team is a number of threads that work until a context ends.
//
// Once it has ended, operations return early and leave their outputs
// undefined: check Err before using a result.
type Team struct {
	ctx     context.Context
	threads int
	flops   *atomic.Int64
}

// NewTeam returns a team of the given size, or of all cores if that is not
// positive.
func NewTeam(ctx context.Context, threads int) Team {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	return Team{ctx, threads, new(atomic.Int64)}
}

// Context is the one that the team works for.
func (t Team) Context() context.Context { return t.ctx }

// Err is the context's error.
func (t Team) Err() error { return t.ctx.Err() }

// Threads is the team's size.
func (t Team) Threads() int { return t.threads }

// Flops counts the arithmetic of the team's products and solves so far.
func (t Team) Flops() float64 { return float64(t.flops.Load()) }

// Solo is one member of the team, for use inside For.
func (t Team) Solo() Team { return Team{t.ctx, 1, t.flops} }

// Worth is as much of the team as a job of so many flops keeps busy: waking
// a thread costs about as much as two million of them.
func (t Team) Worth(flops float64) Team {
	return Team{t.ctx, int(max(1, min(float64(t.threads), flops/2e6))), t.flops}
}

// For calls body(0) … body(n-1), each on whichever thread is free.
func (t Team) For(n int, body func(i int)) {
	if t.threads == 1 || n == 1 {
		for i := 0; i < n && t.Err() == nil; i++ {
			body(i)
		}
		return
	}
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < n && t.Err() == nil; i = int(next.Add(1)) - 1 {
			body(i)
		}
	}
	// The caller only waits: the scheduler is slow to steal the newest
	// goroutine from a thread that stays busy.
	var wg sync.WaitGroup
	for range min(t.threads, n) {
		wg.Go(work)
	}
	wg.Wait()
}

// Chunks cuts 0 … n-1 into pieces of the given size and shares them out.
func (t Team) Chunks(n, size int, body func(lo, hi int)) {
	t.For(ceilDiv(n, size), func(i int) { body(i*size, min(n, (i+1)*size)) })
}

// Sum calls add(i, sum) for lo ≤ i < hi, and returns the n values that those
// calls add up between them. The partial sums depend on the sizes alone.
func (t Team) Sum(lo, hi, n int, add func(i int, sum []float64)) []float64 {
	const grain = 1 << 17 // elements that are worth a thread
	parts := New(1<<bits.Len(uint(min(15, (hi-lo)*n/(2*grain)))), n)
	t.For(parts.Rows, func(part int) {
		sum := parts.Row(part)
		// Dealt out in turns, since rows may shorten as they go.
		const hand = 16
		for first := lo + part*hand; first < hi; first += parts.Rows * hand {
			for i := first; i < min(hi, first+hand); i++ {
				add(i, sum)
			}
		}
	})
	for part := 1; part < parts.Rows; part++ {
		Axpy(1, parts.Row(part), parts.Row(0))
	}
	return parts.Row(0)
}

// Copy is dst.Copy(src), shared out.
func (t Team) Copy(dst, src Mat) {
	if !dst.rowMajor() {
		dst, src = dst.T(), src.T()
	}
	t.Worth(16*float64(dst.Rows*dst.Cols)).Chunks(dst.Rows, 64, func(lo, hi int) {
		dst.RowRange(lo, hi).Copy(src.RowRange(lo, hi))
	})
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
func roundUp(a, b int) int { return ceilDiv(a, b) * b }

// evenly returns the size, a multiple of unit, of the fewest equal pieces
// that cover n and exceed limit by no more than that rounding.
func evenly(n, limit, unit int) int {
	return roundUp(ceilDiv(n, ceilDiv(n, limit)), unit)
}
