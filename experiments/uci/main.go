// Command uci reproduces the four UCI sets of §5.1: Table 1 and Figure 5.
// It is the same as `annet reproduce uci`.
package main

import (
	"github.com/annet/annet/experiments"
	"github.com/annet/annet/experiments/uci/uci"
)

func main() { experiments.Main(uci.Experiment) }
