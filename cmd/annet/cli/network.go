package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/network"
	"github.com/annet/annet/internal/progress"
	"github.com/annet/annet/internal/shell"
)

// learning holds the flags of the commands that learn from a table.
type learning struct {
	shell.Machine
	table                        table.Options
	paper, balance               bool
	variant, scaling, activation choice
	layers, hidden               int
	gain, cutOff                 float64
}

// variants and scalings follow the order of their flags' words.
var (
	variants = []struct {
		annet.Variant
		name string
	}{{annet.B, "ANnet(b)"}, {annet.A, "ANnet(a)"}, {annet.InferredA, "the inferred reading of ANnet(a)"}}
	scalings = []struct {
		annet.Scaling
		inputs string
	}{{annet.MaxAbs, "inputs divided by their largest magnitude"}, {annet.AsGiven, "inputs as given"}, {annet.ZScore, "standardised inputs"}}
)

func (l *learning) flags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&l.paper, "paper", false, "use one of the paper's networks")
	flags.BoolVar(&l.balance, "balance", false, "weigh the classes equally, however rare")
	flags.IntVar(&l.hidden, "hidden", 0, "`H` units in the last hidden layer (default chosen from the rows)")
	flags.IntVar(&l.layers, "layers", 2, "with --paper: `N` layers, the output's included")
	flags.Float64Var(&l.gain, "gain", 1, "with --paper: multiply the hidden weights by `G`")
	flags.Float64Var(&l.cutOff, "cut-off", 1, "with --paper: multiply the pseudoinverse's cut-off by `F`")
	l.variant.flag(cmd, "variant", "with --paper: which ANnet; a-inferred is the reading inferred from the paper's tables", "b", "a", "a-inferred")
	l.scaling.flag(cmd, "scaling", "with --paper: divide the inputs by their largest magnitude, leave them, or standardise each", "max", "none", "zscore")
	l.activation.flag(cmd, "activation", "with --paper: the function of the hidden units", network.ActivationNames...)
	for _, name := range []string{"gain", "cut-off"} {
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.NoFileCompletions) // the flag exists
	}
	tableFlags(cmd, &l.table)
	l.Flags(cmd)
}

// check reports wrong usage, before any file is read.
func (l *learning) check(cmd *cobra.Command) error {
	const mostLayers, mostUnits = 100, 10_000_000
	given := cmd.Flags().Changed
	for _, name := range []string{"variant", "layers", "scaling", "gain", "cut-off", "activation"} {
		if given(name) && !l.paper {
			return fmt.Errorf("--%s needs --paper: the tuned network makes its own choices", name)
		}
	}
	for _, name := range []string{"hidden", "gain", "activation"} {
		if given(name) && l.layers == 1 {
			return fmt.Errorf("--%s: a network of one layer has no hidden units", name)
		}
	}
	switch {
	case l.balance && l.paper:
		return errors.New("--balance does not go with --paper, whose least squares weigh all rows alike")
	case l.layers < 1 || l.layers > mostLayers:
		return fmt.Errorf("--layers %d: want 1 to %d", l.layers, mostLayers)
	case given("hidden") && (l.hidden < 1 || l.hidden > mostUnits):
		return fmt.Errorf("--hidden %d: want 1 to %d", l.hidden, mostUnits)
	case l.gain == 0 || l.cutOff == 0: // which the library would take for 1
		return errors.New("--gain and --cut-off must be above 0")
	}
	l.table.MaxMemory = l.MaxMemory
	cfg, _ := l.config(1)
	return cmp.Or(inFlags(cfg.Validate()), l.table.Validate())
}

// config returns the network for fits on so many rows, and its description.
func (l *learning) config(rows int) (cfg annet.Config, name string) {
	const (
		widestA     = 500    // of the paper's grid
		rowsAUnit   = 5      // nearer one unit a row, least squares fits the noise
		mostFullB   = 20_000 // rows of the largest set on which the paper gives each a unit
		condensedTo = 5000
	)
	cfg = annet.Config{Seed: l.Seed, Threads: l.Threads, MaxMemory: l.MaxMemory, Balance: l.balance}
	if l.hidden > 0 {
		cfg.Hidden = []int{l.hidden}
	}
	if !l.paper {
		return cfg, "the tuned network"
	}
	variant, scaling := variants[l.variant.index], scalings[l.scaling.index]
	cfg.Variant, cfg.Layers, cfg.Scaling = variant.Variant, l.layers, scaling.Scaling
	cfg.Activation, cfg.Gain, cfg.CutOff = annet.Activation(l.activation.index), l.gain, l.cutOff
	units := "with a unit for each training row"
	switch {
	case l.layers == 1:
		cfg.Variant = annet.Linear
		return cfg, "the paper's linear network, on " + scaling.inputs
	case cfg.Variant != annet.B:
		h := cmp.Or(l.hidden, min(widestA, max(rows/rowsAUnit, min(rows, 10))))
		cfg.Hidden, units = []int{h}, fmt.Sprintf("with %d units", h)
		if l.layers == 3 { // the paper's 2h-h-q
			cfg.Hidden, units = []int{2 * h, h}, fmt.Sprintf("with %d and %d units", 2*h, h)
		}
	case l.hidden > 0 || rows > mostFullB:
		cfg.Hidden = []int{cmp.Or(l.hidden, condensedTo)}
		units = fmt.Sprintf("condensed to %d units", cfg.Hidden[0])
	}
	name = fmt.Sprintf("%s of %d layers, %s, on %s", variant.name, l.layers, units, scaling.inputs)
	if cfg.Activation != annet.Atan {
		name += fmt.Sprintf(", with %v in place of atan", cfg.Activation)
	}
	return cfg, name
}

// A choice is a flag that takes one of some words, by default the first.
type choice struct {
	words []string
	index int
}

func (c *choice) flag(cmd *cobra.Command, name, usage string, words ...string) {
	c.words = words
	cmd.Flags().Var(c, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

func (c *choice) String() string { return c.words[c.index] }
func (c *choice) Type() string   { return strings.Join(c.words, "|") }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("want one of %s", strings.Join(c.words, ", "))
	}
	c.index = slices.Index(c.words, word)
	return nil
}

// inFlags puts the library's errors in the command line's terms.
func inFlags(err error) error {
	if e, ok := errors.AsType[*annet.ConfigError](err); ok {
		return fmt.Errorf("--%s %s", strings.ToLower(strings.Replace(e.Field, "CutOff", "cut-off", 1)), e.Problem)
	}
	if _, ok := errors.AsType[*annet.MemoryError](err); ok {
		return fmt.Errorf("the fit %w: try a smaller --hidden", err)
	}
	return err
}

// sayWild names the lines that a fit has set aside.
func sayWild(w io.Writer, lines []int) {
	const most = 10
	var names []string
	for _, line := range lines[:min(most, len(lines))] {
		names = append(names, fmt.Sprint("line ", line))
	}
	if len(lines) > most {
		names = append(names, fmt.Sprintf("and %d more", len(lines)-most))
	}
	if names != nil {
		say(w, "a value far from all the others may be a slip, and its row was set aside in fitting: "+strings.Join(names, ", "))
	}
}

// showProgress draws a bar on a terminal, once the work has lasted long enough to want one.
func showProgress(w io.Writer) (set func(float64), stop func()) {
	bar := progress.Start(w, nil)
	return bar.Set, bar.Stop
}
