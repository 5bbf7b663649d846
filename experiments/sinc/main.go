// Command sinc reproduces the regression problem of §4.1: Figure 1.
// It is the same as `annet reproduce sinc`.
package main

import (
	"github.com/annet/annet/experiments"
	"github.com/annet/annet/experiments/sinc/sinc"
)

func main() { experiments.Main(sinc.Experiment) }
