package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data/table"
)

// learning holds the flags of the commands that learn from a table.
type learning struct {
	machine
	table          table.Options
	paper          bool
	variant        string
	layers, hidden int
}

func (l *learning) flags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&l.paper, "paper", false, "use the paper's network, on inputs divided by their largest magnitude")
	flags.StringVar(&l.variant, "variant", "b", "with --paper: ANnet `a|b`")
	flags.IntVar(&l.layers, "layers", 2, "with --paper: `N` layers, the output's included")
	flags.IntVar(&l.hidden, "hidden", 0, "`H` units in the last hidden layer (default chosen from the rows)")
	tableFlags(cmd, &l.table)
	l.machine.flags(cmd)
}

// check reports wrong usage, before any file is read.
func (l *learning) check(cmd *cobra.Command) error {
	const mostLayers, mostUnits = 100, 10_000_000
	given := cmd.Flags().Changed
	for _, name := range []string{"variant", "layers"} {
		if given(name) && !l.paper {
			return fmt.Errorf("--%s needs --paper: the tuned network makes its own choices", name)
		}
	}
	switch {
	case l.variant != "a" && l.variant != "b":
		return fmt.Errorf("--variant %q: want a or b", l.variant)
	case l.layers < 1 || l.layers > mostLayers:
		return fmt.Errorf("--layers %d: want 1 to %d", l.layers, mostLayers)
	case given("hidden") && (l.hidden < 1 || l.hidden > mostUnits):
		return fmt.Errorf("--hidden %d: want 1 to %d", l.hidden, mostUnits)
	case given("hidden") && l.layers == 1:
		return errors.New("--hidden: a network of one layer has no hidden units")
	}
	l.table.MaxMemory = l.maxMemory
	return l.table.Validate()
}

// config returns the network for fits on so many rows, and its description.
func (l *learning) config(rows int) (cfg annet.Config, name string) {
	const (
		widestA     = 500    // of the paper's grid
		rowsAUnit   = 5      // nearer one unit a row, least squares fits the noise
		mostFullB   = 20_000 // rows of the largest set on which the paper gives each a unit
		condensedTo = 5000
	)
	cfg = annet.Config{Seed: l.seed, Threads: l.threads, MaxMemory: l.maxMemory}
	if l.hidden > 0 {
		cfg.Hidden = []int{l.hidden}
	}
	if !l.paper {
		return cfg, "the tuned network"
	}
	cfg.Layers, cfg.Scaling, cfg.Variant = l.layers, annet.MaxAbs, annet.B
	switch {
	case l.layers == 1:
		cfg.Variant, name = annet.Linear, "the paper's linear network"
	case l.variant == "a":
		if cfg.Variant = annet.A; l.hidden == 0 {
			cfg.Hidden = []int{min(widestA, max(rows/rowsAUnit, min(rows, 10)))}
		}
		h := cfg.Hidden[0]
		name = fmt.Sprintf("ANnet(a) of %d layers, with %d units", l.layers, h)
		if l.layers == 3 { // the paper's 2h-h-q
			cfg.Hidden, name = []int{2 * h, h}, fmt.Sprintf("ANnet(a) of 3 layers, with %d and %d units", 2*h, h)
		}
	case l.hidden == 0 && rows <= mostFullB:
		name = fmt.Sprintf("ANnet(b) of %d layers, with a unit for each training row", l.layers)
	default:
		if l.hidden == 0 {
			cfg.Hidden = []int{condensedTo}
		}
		name = fmt.Sprintf("ANnet(b) of %d layers, condensed to %d units", l.layers, cfg.Hidden[0])
	}
	return cfg, name + ", on inputs divided by their largest magnitude"
}

// inFlags puts the library's errors in the command line's terms.
func inFlags(err error) error {
	if e, ok := errors.AsType[*annet.ConfigError](err); ok {
		return fmt.Errorf("--%s %s", strings.ToLower(e.Field), e.Problem)
	}
	if _, ok := errors.AsType[*annet.MemoryError](err); ok {
		return fmt.Errorf("the fit %w: try a smaller --hidden", err)
	}
	return err
}

// showProgress draws a bar on a terminal, once the work has lasted long enough to want one.
func showProgress(w io.Writer) (progress func(float64), stop func()) {
	if !isTerminal(w) {
		return nil, func() {}
	}
	const steps, patience = 1000, 300 * time.Millisecond
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(w), progressbar.OptionSetWidth(30),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	start := time.Now()
	// A bar that cannot be drawn harms nothing.
	return func(done float64) {
		if time.Since(start) > patience {
			_ = bar.Set(int(done * (steps - 1)))
		}
	}, func() { _ = bar.Clear() }
}
