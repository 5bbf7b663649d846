// Package variant reads the names that cells give to networks, such as b-5000, a-3L-inferred and b-3000-4L.
package variant

import (
	"cmp"
	"regexp"
	"strconv"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/internal/report"
)

// Suffix ends the name of an inferred reading.
const Suffix = "-inferred"

// A Name is a network's, taken apart. What it does not give is zero.
type Name struct {
	Letter        string // a or b
	Width, Layers int
	Inferred      bool
}

var pattern = regexp.MustCompile(`^([ab])(?:-([1-9]\d{0,6}))?(?:-([1-9]\d{0,2})L)?(` + Suffix + `)?$`)

// Parse reports whether the text names a network.
func Parse(text string) (Name, bool) {
	parts := pattern.FindStringSubmatch(text)
	if parts == nil {
		return Name{}, false
	}
	n := Name{Letter: parts[1], Inferred: parts[4] != ""}
	n.Width, _ = strconv.Atoi(parts[2])
	n.Layers, _ = strconv.Atoi(parts[3])
	return n, n.Layers != 1 && n.Width+n.Layers > 0 && (n.Letter == "a" || !n.Inferred)
}

// Family is the network's part of the conclusion. ANnet(a) has one for two layers and one for more, since each has its own inferred reading.
func (n Name) Family() report.Family {
	switch {
	case n.Letter == "b":
		return report.Family{Place: 1, Name: "ANnet(b)"}
	case n.Layers > 2:
		return report.Family{Place: 3, Name: "Three-layer ANnet(a)"}
	}
	return report.Family{Place: 2, Name: "Two-layer ANnet(a)"}
}

// Config returns the network, of two layers unless the name says more. A width is that of every hidden layer.
func (n Name) Config(s harness.Settings) annet.Config {
	cfg := s.Network(annet.B, cmp.Or(n.Layers, 2))
	if n.Inferred {
		cfg.Variant = annet.InferredA
	} else if n.Letter == "a" {
		cfg.Variant = annet.A
	}
	if n.Width > 0 {
		cfg.Hidden = []int{n.Width}
	}
	return cfg
}
