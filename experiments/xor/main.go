// Command xor reproduces the XOR problem of §4.2: Figures 2 and 3.
// It is the same as `annet reproduce xor`.
package main

import (
	"github.com/annet/annet/experiments"
	"github.com/annet/annet/experiments/xor/xor"
)

func main() { experiments.Main(xor.Experiment) }
