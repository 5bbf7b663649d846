package poly

import (
	"errors"
	"os"
	"testing"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/internal/kernel"
)

// Order 10 on Optdigits is the worst-conditioned fit of the comparison. The
// counts come from LAPACK's QR, through SciPy, of all 1227 terms stacked on the
// ridge, one factorisation a class for TERRM, with every tenth row held out.
func TestHighestOrderAgainstLAPACK(t *testing.T) {
	if os.Getenv("ANNET_DATA") == "" {
		t.Skip("ANNET_DATA is not set")
	}
	set, err := data.Store{Offline: true}.UCI(t.Context(), "optdigits")
	if missing := new(data.MissingError); errors.As(err, &missing) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	var heldOut []int
	for row := 0; row < len(set.Labels); row += 10 {
		heldOut = append(heldOut, row)
	}
	train, test := set.Split(heldOut)
	for settings, want := range map[annet.Learner]int{RM{Order: 10}: 534, TERRM{Order: 10}: 540} {
		labels, err := learn(t, settings, kernel.FromDense(train.X), train.Labels).Classify(t.Context(), test.X)
		if err != nil {
			t.Fatal(err)
		}
		right := 0
		for i, label := range labels {
			if label == test.Labels[i] {
				right++
			}
		}
		t.Logf("%T: %d right; LAPACK has %d", settings, right, want)
		if right < want-1 || right > want+1 {
			t.Fail()
		}
	}
}
