// Command spiral reproduces the three spirals of §4.3: Figure 4.
// It is the same as `annet reproduce spiral`.
package main

import (
	"github.com/annet/annet/experiments"
	"github.com/annet/annet/experiments/spiral/spiral"
)

func main() { experiments.Main(spiral.Experiment) }
