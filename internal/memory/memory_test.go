package memory

import (
	"math"
	"testing"
)

func TestCheckGivesBothFigures(t *testing.T) {
	b := NewBudget(8_000_000).Reserve(500_000)
	if err := b.Check(500_000); err != nil {
		t.Error(err)
	}
	if err := b.Check(2e6); err == nil || err.Error() != "needs at least 20 MB of memory, but the limit is 8.0 MB" {
		t.Error(err)
	}
	if NewBudget(math.MaxUint64).Reserve(1e300).Check(1e300) == nil {
		t.Error("an absurd size wrapped round")
	}
}
