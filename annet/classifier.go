package annet

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/sample"
)

// A Learner is any method of classification. Config is one.
type Learner interface {
	Learn(ctx context.Context, x mat.Matrix, labels []int) (Labeller, error)
}

// A Labeller is what a Learner learns.
type Labeller interface {
	Classify(ctx context.Context, x mat.Matrix) ([]int, error)
}

// A Classifier is a Network with an output for each class: its
// probability if the network is Calibrated, and otherwise a least-squares fit to 0 and 1.
type Classifier struct {
	*Network
	classes []int
}

// FitClassifier fits a network to a label for each row of x. Labels may be any integers.
func FitClassifier(ctx context.Context, x mat.Matrix, labels []int, cfg Config) (*Classifier, error) {
	set, err := sample.Labelled(x, labels)
	if err != nil {
		return nil, err
	}
	if err := cfg.admit(set.X, len(set.Classes)); err != nil {
		return nil, err
	}
	net, err := cfg.fit(cfg.solver(ctx, memory.NewBudget(cfg.MaxMemory)), set.X, set.Indicators(), true)
	if err != nil {
		return nil, err
	}
	return &Classifier{net, set.Classes}, nil
}

// Learn is FitClassifier as a Learner.
func (cfg Config) Learn(ctx context.Context, x mat.Matrix, labels []int) (Labeller, error) {
	c, err := FitClassifier(ctx, x, labels, cfg)
	if err != nil {
		return nil, err
	}
	return c, nil
}

// Classes returns the labels seen in training, in the order of Predict's columns.
func (c *Classifier) Classes() []int { return slices.Clone(c.classes) }

// Classify returns, for each row of x, the label with the highest output.
func (c *Classifier) Classify(ctx context.Context, x mat.Matrix) ([]int, error) {
	scores, err := c.outputs(ctx, x)
	if err != nil {
		return nil, err
	}
	return sample.Argmax(scores, c.classes), nil
}

// Probabilities returns, for each row of x, the chance of each of the Classes. It is
// Predict, but gives [ErrNotCalibrated] if the outputs are only least-squares scores.
func (c *Classifier) Probabilities(ctx context.Context, x mat.Matrix) (*mat.Dense, error) {
	p, err := c.Predict(ctx, x)
	if err == nil && !c.Calibrated() {
		return nil, ErrNotCalibrated
	}
	return p, err
}
