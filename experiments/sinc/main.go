// Command sinc reproduces the regression problem of §4.1: Figure 1.
// It is the same as `annet reproduce sinc`.
package main

import "github.com/annet/annet/cmd/annet/cli"

func main() { cli.Experiment("sinc") }
