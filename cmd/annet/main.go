// Command annet reproduces Toh (2018), "Kernel and Range Approach to Analytic Network Learning".
// See docs/usage.md, or run annet --help.
package main

import "github.com/annet/annet/cmd/annet/cli"

func main() { cli.Main() }
