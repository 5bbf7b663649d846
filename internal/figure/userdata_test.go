package figure

import (
	"strings"
	"testing"
)

func TestLegible(t *testing.T) {
	for name, want := range map[string]string{
		"größe\n(µm)":                 "größe (µm)",
		"猫":                           "<U+732B>",
		strings.Repeat("a", 99) + "z": strings.Repeat("a", 22) + "…" + strings.Repeat("a", 21) + "z",
	} {
		if got := Legible(name); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
