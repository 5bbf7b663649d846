// Package svm is the support vector machine of the paper's comparison: C-SVC,
// with one machine for each pair of classes and a vote between them.
//
// With y = ±1 and signed weights β = yα, each pair solves the dual problem
//
//	maximise yᵀβ − ½βᵀKβ   subject to   Σβ = 0,  0 ≤ yᵢβᵢ ≤ C
//
// by sequential minimal optimisation with second-order selection of the two
// variables, as LIBSVM does, and stops at LIBSVM's tolerance of 0.001.
package svm

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/sample"
)

// RBF is the machine with the Gaussian kernel exp(−Gamma·‖x−z‖²).
type RBF struct {
	C       float64 // the cost of a margin violation
	Gamma   float64
	Threads int // 0: all cores
}

// Poly is the machine with the kernel (Gamma·x·z + 1)^Degree.
type Poly struct {
	C           float64 // the cost of a margin violation
	Degree      int
	Gamma       float64 // 0 means 1
	Homogeneous bool    // leaves out the 1, as LIBSVM does by default
	Threads     int     // 0: all cores
}

const maxDegree = 100

// Fit trains the machine.
func (s RBF) Fit(ctx context.Context, x mat.Matrix, labels []int) (*Model, error) {
	if err := positive("Gamma", s.Gamma); err != nil {
		return nil, err
	}
	set, err := sample.Labelled(x, labels)
	if err != nil {
		return nil, err
	}
	// Distances come from products, which a far origin would spoil. The
	// columns' minima are near, and keep the zeros that a kernel row skips.
	origin := slices.Clone(set.X.Row(0))
	for i := range set.X.Rows {
		for j, v := range set.X.Row(i) {
			origin[j] = min(origin[j], v)
		}
	}
	return fit(ctx, set, space{origin: origin, scale: math.Sqrt(2 * s.Gamma)}, defaults(s.C, s.Threads))
}

// Fit trains the machine.
func (s Poly) Fit(ctx context.Context, x mat.Matrix, labels []int) (*Model, error) {
	if s.Degree < 1 || s.Degree > maxDegree {
		return nil, fmt.Errorf("svm: Degree is %d, but must be from 1 to %d", s.Degree, maxDegree)
	}
	gamma := cmp.Or(s.Gamma, 1)
	if err := positive("Gamma", gamma); err != nil {
		return nil, err
	}
	set, err := sample.Labelled(x, labels)
	if err != nil {
		return nil, err
	}
	points := space{origin: make([]float64, set.X.Cols), scale: math.Sqrt(gamma), degree: s.Degree, constant: 1}
	if s.Homogeneous {
		points.constant = 0
	}
	return fit(ctx, set, points, defaults(s.C, s.Threads))
}

// Learn is Fit, as an annet.Learner.
func (s RBF) Learn(ctx context.Context, x mat.Matrix, labels []int) (annet.Labeller, error) {
	return labeller(s.Fit(ctx, x, labels))
}

// Learn is Fit, as an annet.Learner.
func (s Poly) Learn(ctx context.Context, x mat.Matrix, labels []int) (annet.Labeller, error) {
	return labeller(s.Fit(ctx, x, labels))
}

// Memory is an upper estimate of the bytes that a fit needs.
func (s RBF) Memory(rows, inputs, classes int) uint64 {
	return defaults(s.C, s.Threads).memory(rows, inputs, classes)
}

// Memory is an upper estimate of the bytes that a fit needs.
func (s Poly) Memory(rows, inputs, classes int) uint64 {
	return defaults(s.C, s.Threads).memory(rows, inputs, classes)
}

func labeller(m *Model, err error) (annet.Labeller, error) {
	if err != nil {
		return nil, err
	}
	return m, nil
}

func positive(name string, v float64) error {
	if v > 0 && v <= sample.Largest {
		return nil
	}
	return fmt.Errorf("svm: %s is %g, but must be above 0 and at most %g", name, v, sample.Largest)
}

// options is what the two kernels' settings share, with the solver's constants.
type options struct {
	cost      float64
	threads   int
	tolerance float64 // on the largest violation of the optimality conditions
	steps     int     // the most that one pair may take
	cache     int     // kernel values that one thread may keep
}

func defaults(cost float64, threads int) options {
	threads = kernel.NewTeam(context.Background(), threads).Threads()
	return options{cost: cost, threads: threads, tolerance: 1e-3, steps: 1e7, cache: max(1<<24, 1<<26/threads)}
}
