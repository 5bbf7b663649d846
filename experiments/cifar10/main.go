// Command cifar10 reproduces the CIFAR-10 half of §5.2: Table 3 and Figure 7.
// It is the same as `annet reproduce cifar10`.
package main

import (
	"github.com/annet/annet/experiments"
	"github.com/annet/annet/experiments/cifar10/cifar10"
)

func main() { experiments.Main(cifar10.Experiment) }
