// Command annet reproduces Toh (2018), "Kernel and Range Approach to Analytic Network Learning".
// See docs/usage.md, or run annet --help.
package main

import "github.com/annet/annet/internal/cli"

func main() { cli.Main() }
