package network

import "github.com/annet/annet/internal/kernel"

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
