package memo

import (
	"context"
	"errors"
	"testing"

	"github.com/annet/annet/internal/kernel"
)

func TestOnlyFinishedWorkOnTheSameValuesIsReused(t *testing.T) {
	kept := new(Store).Attach(t.Context())
	ended, cancel := context.WithCancel(kept)
	cancel()
	x, nudged := kernel.Random(4, 6, 1), kernel.Random(4, 6, 1)
	nudged.Set(3, 5, 7)

	calls := 0.0
	for _, c := range []struct {
		what string
		ctx  context.Context
		x    kernel.Mat
		name string
		err  error
		call float64 // the one whose result comes back
	}{
		{"interrupted", ended, x, "a", nil, 1},
		{"failed", kept, x, "a", errors.New("no room"), 2},
		{"first", kept, x, "a", nil, 3},
		{"a copy of the rows", kept, x.Clone(), "a", nil, 3},
		{"again", kept, x, "a", nil, 3},
		{"another name", kept, x, "b", nil, 4},
		{"another value", kept, nudged, "a", nil, 5},
		{"another shape", kept, kernel.Shape(x.Data, 6, 4), "a", nil, 6},
		{"no store", t.Context(), x, "a", nil, 7},
	} {
		got, err := Do(c.ctx, c.x, c.name, func() ([]kernel.Mat, error) {
			calls++
			return []kernel.Mat{kernel.Identity(1, calls), {}}, c.err
		})
		if !errors.Is(err, c.err) || got[0].At(0, 0) != c.call || got[1].Rows != 0 {
			t.Errorf("%s: got %v, want call %v: %v", c.what, got, c.call, err)
		}
		got[0].Scale(-1) // the caller may do as it likes with them
	}
}
