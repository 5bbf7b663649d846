// Package xor is §4.2: ANnet(b) against a network of the same shape trained by Levenberg-Marquardt.
package xor

import (
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/internal/synthetic"
	"github.com/annet/annet/experiments/result"
)

var figures = synthetic.Figures{"xor/b-2L": "2a", "xor/ffnet-2L": "2b", "xor/b-5L": "3a", "xor/ffnet-5L": "3b"}

// Experiment gives Figures 2 and 3.
var Experiment = synthetic.Reported(report.Experiment{
	Name: "xor", Title: "XOR",
	Jobs: func(s harness.Settings) []harness.Job {
		return []harness.Job{analytic(s, 2), iterated(s, 2), analytic(s, 5), iterated(s, 5)}
	},
	Vary: synthetic.AnyDepth(analytic),
	// The rule takes the paper at its word on both counts: trainlm had its defaults, and it learnt the same points.
	Claims: []report.Claim{{
		Section: "4.2", Says: "ANnet(b) fits XOR, where trainlm stops early",
		Rule: "Fitting is as for sinc. trainlm stops early if more than half its seeds end ½ or more from a target. " +
			"The paper gives it default settings and the same data, but the default split holds points back, so both ways are tried. " +
			"Each part must hold at two layers and at five.",
		Parts: []report.Part{
			synthetic.Each("ANnet(b) fits", synthetic.Fits, "xor/b-2L", "xor/b-5L"),
			synthetic.Each("trainlm stops early with its default split", stalls, "xor/ffnet-2L/split", "xor/ffnet-5L/split"),
			synthetic.Each("trainlm stops early on all four points", stalls, "xor/ffnet-2L/whole", "xor/ffnet-5L/whole"),
		},
	}},
}, "Figures 2 and 3: XOR", figures)

func stalls(c result.Cell) bool { return 2*c.Value > float64(c.Fits) }
