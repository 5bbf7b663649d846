package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestBar(t *testing.T) {
	label := func(float64) string { return "fitting" }
	shown := func(terminal bool, label func(float64) string, lasts time.Duration) string {
		var out strings.Builder
		synctest.Test(t, func(*testing.T) { // whose clock is not the real one
			bar := start(&out, terminal, label)
			bar.Set(0.5)
			time.Sleep(lasts)
			bar.Stop()
		})
		return out.String()
	}
	if got := shown(false, label, logInterval*5/2); got != strings.Repeat(" 50% fitting\n", 2) {
		t.Errorf("the log has %q", got)
	}
	if got := shown(true, label, time.Second); !strings.Contains(got, "fitting") || strings.Contains(got, "\n") || !strings.HasSuffix(got, "\r") {
		t.Errorf("the terminal has %q", got)
	}
	if got := shown(false, nil, time.Hour) + shown(true, label, barInterval/2); strings.TrimSpace(got) != "" {
		t.Errorf("a log without a label, or short work, shows %q", got)
	}
}
