package ffnet

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/sample"
)

// A Classifier is a network with an output for each class.
type Classifier struct {
	*Network
	classes []int
}

// Learn fits the classes' 0/1 indicators, and returns a [*Classifier].
func (c Config) Learn(ctx context.Context, x mat.Matrix, labels []int) (annet.Labeller, error) {
	set, err := sample.Labelled(x, labels)
	if err != nil {
		return nil, err
	}
	if err := c.check(); err != nil {
		return nil, err
	}
	if err := memory.NewBudget(c.MaxMemory).Check(float64(len(labels)) * float64(len(set.Classes))); err != nil {
		return nil, err
	}
	n, err := c.fit(ctx, set.X, set.Indicators())
	if err != nil {
		return nil, err
	}
	return &Classifier{n, set.Classes}, nil
}

// Classify returns the class with the largest output for each row of x.
func (c *Classifier) Classify(ctx context.Context, x mat.Matrix) ([]int, error) {
	scores, err := c.Predict(ctx, x)
	if err != nil {
		return nil, err
	}
	return sample.Argmax(kernel.FromDense(scores), c.classes), nil
}
