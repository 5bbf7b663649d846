// Package poly holds the paper's comparison methods that are linear in a fixed
// set of terms p(x), and give a row the class c with the highest p(x)·α_c.
//
// RM is the reduced multivariate polynomial. With l inputs, order r and
// s = Σxⱼ, its 1 + r + l(2r−1) terms are 1; xⱼᵏ and sᵏ for k = 1…r; and xⱼsᵏ⁻¹
// for k = 2…r. It fits 0/1 indicators Y by ridge regression:
//
//	α = (bI + PᵀP)⁻¹ PᵀY,   b = 1e-4
//
// TERRM minimises the total error rate on the same terms. The m₊ rows of a
// class count as much as the m₋ other rows together:
//
//	α_c = (bI + P₋ᵀP₋/m₋ + P₊ᵀP₊/m₊)⁻¹ P₊ᵀ1/m₊
//
// TERRP is a reconstruction, since the paper's source for it could not be
// identified. It is TERRM's fit on the terms 1 and atan(wₖ·u + bₖ), where wₖ
// and bₖ are standard normal, and u is x centred and scaled so that the
// training rows have a mean squared norm of 1.
package poly

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/sample"
)

// MaxOrder is the highest order of RM and TERRM.
const MaxOrder = 10

const ridge = 1e-4

// RM is ridge regression on the reduced polynomial.
type RM struct {
	Order   int // 1 to MaxOrder
	Threads int // 0: all cores
}

// TERRM is the total-error-rate fit of the reduced polynomial.
type TERRM struct {
	Order   int // 1 to MaxOrder
	Threads int // 0: all cores
}

// TERRP is the total-error-rate fit of random projections: a reconstruction.
type TERRP struct {
	Width   int // the number of projections
	Seed    uint64
	Threads int // 0: all cores
}

// Learn fits the model.
func (s RM) Learn(ctx context.Context, x mat.Matrix, labels []int) (annet.Labeller, error) {
	set, terms, err := polynomialOf(x, labels, s.Order, s.Memory)
	if err != nil {
		return nil, err
	}
	t := kernel.NewTeam(ctx, s.Threads)
	r := triangulate(t, terms, set.X, set.Indicators(), ridge)
	weights := r.Side()
	r.Solve(t, weights)
	return model{terms, weights, set.Classes, set.X.Cols, s.Threads}.unless(t.Err())
}

// Learn fits the model.
func (s TERRM) Learn(ctx context.Context, x mat.Matrix, labels []int) (annet.Labeller, error) {
	set, terms, err := polynomialOf(x, labels, s.Order, s.Memory)
	if err != nil {
		return nil, err
	}
	weights, err := whitenedErrorRate(kernel.NewTeam(ctx, s.Threads), terms, set)
	return model{terms, weights, set.Classes, set.X.Cols, s.Threads}.unless(err)
}

// Learn fits the model.
func (s TERRP) Learn(ctx context.Context, x mat.Matrix, labels []int) (annet.Labeller, error) {
	if s.Width < 1 {
		return nil, fmt.Errorf("poly: Width is %d, but must be at least 1", s.Width)
	}
	set, err := admit(x, labels, s.Memory)
	if err != nil {
		return nil, err
	}
	// These terms are bounded, so the ridge alone keeps normal equations safe.
	terms := newProjection(set.X, s.Width, s.Seed)
	weights, err := errorRate(kernel.NewTeam(ctx, s.Threads), terms, set, kernel.Identity(terms.size(), ridge))
	return model{terms, weights, set.Classes, set.X.Cols, s.Threads}.unless(err)
}

// Memory estimates the bytes that a fit needs.
func (s RM) Memory(rows, inputs, classes int) uint64 {
	return need(rows, inputs, classes, 2*float64(s.Order)*float64(inputs), 2)
}

// Memory estimates the bytes that a fit needs.
func (s TERRM) Memory(rows, inputs, classes int) uint64 {
	return need(rows, inputs, classes, 2*float64(s.Order)*float64(inputs), classes+6)
}

// Memory estimates the bytes that a fit needs.
func (s TERRP) Memory(rows, inputs, classes int) uint64 {
	return need(rows, inputs, classes, float64(s.Width), classes+2)
}

// need counts so many square matrices, the blocks of terms, and what each row takes.
func need(rows, inputs, classes int, terms float64, squares int) uint64 {
	n, d, q := terms+2, float64(inputs), float64(classes)
	return memory.Bytes(float64(squares)*n*n + (n+d+q)*(3*blockRows+d) + float64(rows)*(d+q+2))
}

// admit checks the rows, and that their fit has room.
func admit(x mat.Matrix, labels []int, bytes func(rows, inputs, classes int) uint64) (sample.Set, error) {
	set, err := sample.Labelled(x, labels)
	if err != nil {
		return set, err
	}
	return set, memory.NewBudget(0).Check(float64(bytes(set.X.Rows, set.X.Cols, len(set.Classes))) / 8)
}

func polynomialOf(x mat.Matrix, labels []int, order int, bytes func(rows, inputs, classes int) uint64) (sample.Set, polynomial, error) {
	if order < 1 || order > MaxOrder {
		return sample.Set{}, polynomial{}, fmt.Errorf("poly: Order is %d, but must be from 1 to %d", order, MaxOrder)
	}
	set, err := admit(x, labels, bytes)
	if err != nil {
		return set, polynomial{}, err
	}
	terms := polynomial{set.X.Cols, order}
	return set, terms, terms.check(set.X)
}
