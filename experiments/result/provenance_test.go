package result

import (
	"regexp"
	"runtime/debug"
	"testing"
)

func TestRevision(t *testing.T) {
	const commit, pseudo = "0123456789abcdef0123", "v0.0.0-20260102030405-0123456789ab"
	stamped := debug.BuildInfo{
		Main:     debug.Module{Version: pseudo},
		Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: commit}, {Key: "vcs.modified", Value: "false"}},
	}
	for _, c := range []struct {
		build      debug.BuildInfo
		told, want string
	}{
		{stamped, "other+dirty", commit[:12]},
		{debug.BuildInfo{Main: debug.Module{Version: pseudo}}, "other", pseudo},
		{debug.BuildInfo{Main: debug.Module{Version: "(devel)"}}, commit + "+dirty", commit[:12] + " with changes"},
	} {
		var p Provenance
		if p.Commit, p.Modified = revision(&c.build, c.told); p.Revision() != c.want {
			t.Errorf("got %q, want %q", p.Revision(), c.want)
		}
	}
	t.Setenv("ANNET_COMMIT", "")
	if got := Here().Revision(); !regexp.MustCompile(`^executable [0-9a-f]{12}$`).MatchString(got) {
		t.Errorf("a build without a stamp is %q", got)
	}
}
