package protocol

import (
	"math"
	"testing"

	"github.com/annet/annet/experiments/result"
)

// A run on another machine may differ in its times, and in a few near ties.
func TestTheBuiltInResultsAreUpToDate(t *testing.T) {
	stored, err := result.Dir("../..").Load()
	if err != nil || len(stored) == 0 {
		t.Fatalf("%d cells: %v", len(stored), err)
	}
	built := result.Index(Committed())
	for _, c := range stored {
		if c.Folds != nil && c.Provenance.Seed == Seed && math.Abs(built[c.ID].Value-c.Value) > 0.05 {
			t.Errorf("%s is %.2f in results/, but %.2f here: run go generate ./experiments/protocol", c.ID, c.Value, built[c.ID].Value)
		}
	}
}
