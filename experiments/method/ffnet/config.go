package ffnet

import (
	"fmt"
	"slices"

	"github.com/annet/annet/internal/memory"
)

// Config holds the settings. Its zero value is the network of the paper's Table 1.
type Config struct {
	Hidden    []int  // the width of each hidden layer; empty for one layer of 100
	Units     Units  // the hidden layers' activation
	NoSplit   bool   // train on every row, with no validation
	Epochs    int    // the limit on epochs; 0 for 1000
	Seed      uint64 // fixes the split and the starting weights
	Threads   int    // 0 for all cores
	MaxMemory uint64 // in bytes; 0 for what the machine has
}

func (c Config) check() error {
	switch {
	case slices.Min(c.hidden()) < 1:
		return fmt.Errorf("ffnet: every hidden layer needs a unit, but the widths are %v", c.Hidden)
	case c.Units != Tanh && c.Units != Atan:
		return fmt.Errorf("ffnet: Units is %d, which is neither Tanh nor Atan", c.Units)
	case c.Epochs < 0:
		return fmt.Errorf("ffnet: Epochs is %d, and must not be negative", c.Epochs)
	}
	return nil
}

func (c Config) hidden() []int {
	if len(c.Hidden) == 0 {
		return []int{100}
	}
	return c.Hidden
}

// widths lists the number of inputs, then the width of every layer.
func (c Config) widths(inputs, outputs int) []int {
	return slices.Concat([]int{inputs}, c.hidden(), []int{outputs})
}

// Memory is the number of bytes that Learn needs. So does Fit, unless the
// targets differ in range: it may then need more.
func (c Config) Memory(rows, inputs, outputs int) uint64 {
	return memory.Bytes(c.size(rows, inputs, outputs, len(c.hidden()) == 1))
}

// size counts the values that a fit allocates.
func (c Config) size(rows, inputs, outputs int, twoLayers bool) float64 {
	var units, weights float64
	widths := c.widths(inputs, outputs)
	for l, width := range widths {
		units += float64(width) + 1
		if l > 0 {
			weights += float64(width) * (float64(widths[l-1]) + 1)
		}
	}
	const packing = 1 << 21 // the kernel's own buffers
	common := 4*float64(rows)*units + 5*weights + packing
	if twoLayers {
		return common + twoLayerSize(float64(rows), float64(inputs), float64(widths[1]), float64(outputs))
	}
	return common + generalSize(weights)
}
