package network

import (
	"fmt"
	"slices"
	"strings"

	"github.com/annet/annet/internal/kernel"
)

// An Activation is the function of a hidden unit.
type Activation int

// The activations, in the order of ActivationNames.
const (
	Atan Activation = iota
	Tanh
	ReLU
)

// ActivationNames are those that users type, and that model files store.
var ActivationNames = []string{"atan", "tanh", "relu"}

// Apply replaces each value by its activation.
func (a Activation) Apply(x []float64) {
	[...]func([]float64){kernel.Atan, kernel.Tanh, kernel.Rectify}[a](x)
}

func (a Activation) String() string { return ActivationNames[a] }

// UnmarshalText sets a to the activation of that name.
func (a *Activation) UnmarshalText(name []byte) error {
	i := slices.Index(ActivationNames, string(name))
	if i < 0 {
		return fmt.Errorf("want one of %s", strings.Join(ActivationNames, ", "))
	}
	*a = Activation(i)
	return nil
}
