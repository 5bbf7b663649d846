package memory

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
	"time"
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

var garbage []byte

func TestGuardCollectsWhenRoomIsShort(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer NewBudget(80e6).Guard(9e6)()
	var before, now runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 500 {
		garbage = make([]byte, 1e6)
		time.Sleep(time.Millisecond)
		if runtime.ReadMemStats(&now); now.NumGC > before.NumGC {
			return
		}
	}
	t.Errorf("no collection after 500 arrays of %d bytes", len(garbage))
}
