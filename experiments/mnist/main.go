// Command mnist reproduces the MNIST half of §5.2: Table 2 and Figure 6.
// It is the same as `annet reproduce mnist`.
package main

import (
	"github.com/annet/annet/experiments"
	"github.com/annet/annet/experiments/mnist/mnist"
)

func main() { experiments.Main(mnist.Experiment) }
