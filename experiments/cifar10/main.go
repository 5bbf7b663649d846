// Command cifar10 reproduces the CIFAR-10 half of §5.2: Table 3 and Figure 7.
// It is the same as `annet reproduce cifar10`.
package main

import "github.com/annet/annet/cmd/annet/cli"

func main() { cli.Experiment("cifar10") }
