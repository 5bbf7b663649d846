package main

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/data"
	"github.com/annet/annet/internal/kernel"
)

// A problem is training rows with their targets, and test rows.
type problem struct {
	x, y, test    *mat.Dense
	labels, truth []int     // of x and of test; nil in a regression
	whole         *data.Set // a UCI set before it was split
}

func (req request) problem(ctx context.Context) (problem, error) {
	switch req.Set {
	case "sinc":
		x, y := data.Sinc(1)
		return problem{x: x, y: mat.DenseCopyOf(y.ColView(0)), test: x}, nil
	case "million":
		return classification(synthetic(1_000_000, 1), synthetic(10_000, 2)), nil
	}
	set, test, err := req.read(ctx)
	if err != nil {
		return problem{}, err
	}
	if test != nil {
		return classification(set, test), nil
	}
	if req.Mixed {
		return mixed(set), nil
	}
	var tenths []int
	for i := 0; i < len(set.Labels); i += 10 {
		tenths = append(tenths, i)
	}
	p := classification(set.Split(tenths))
	p.whole = set
	return p, nil
}

// read loads a published set; test is nil if it has no official split.
func (req request) read(ctx context.Context) (set, test *data.Set, err error) {
	store := data.Store{Dir: req.Data, Offline: true}
	if slices.Contains(imageSets, req.Set) {
		return store.Images(ctx, req.Set)
	}
	set, err = store.UCI(ctx, req.Set)
	return set, nil, err
}

// mixed trains on 1000 random rows and tests on 4000 others, after giving each column a unit and an origin of its own.
func mixed(set *data.Set) problem {
	rng := rand.New(rand.NewPCG(1, 1))
	rows := rng.Perm(len(set.Labels))
	for j := range set.X.RawMatrix().Cols {
		column := mat.Col(nil, j, set.X)
		floats.AddConst(3*rng.NormFloat64(), column)
		floats.Scale(math.Pow(10, 6*rng.Float64()-3), column)
		set.X.SetCol(j, column)
	}
	return classification(set.Rows(rows[:1000]), set.Rows(rows[1000:5000]))
}

// synthetic returns 50 normal inputs a row, labelled by the largest of the first ten.
func synthetic(rows int, seed uint64) *data.Set {
	x := kernel.Random(rows, 50, seed)
	return &data.Set{X: dense(x), Labels: argmax(dense(x).Slice(0, rows, 0, 10).(*mat.Dense))}
}

func classification(train, test *data.Set) problem {
	y := mat.NewDense(len(train.Labels), slices.Max(train.Labels)+1, nil)
	for i, label := range train.Labels {
		y.Set(i, label, 1)
	}
	return problem{x: train.X, y: y, test: test.X, labels: train.Labels, truth: test.Labels}
}

// dense views a whole row-major matrix.
func dense(m kernel.Mat) *mat.Dense { return mat.NewDense(m.Rows, m.Cols, m.Data[:m.Rows*m.Cols]) }

func argmax(scores *mat.Dense) []int {
	labels := make([]int, scores.RawMatrix().Rows)
	for i := range labels {
		labels[i] = floats.MaxIdx(scores.RawRowView(i))
	}
	return labels
}

// answer records a network's outputs and, if there are several a row, its labels.
func (r *result) answer(outputs *mat.Dense) {
	r.Outputs = outputs.RawMatrix().Data
	if outputs.RawMatrix().Cols > 1 {
		r.Labels = argmax(outputs)
	}
}

// equal counts the places where both lists have the same label.
func equal(a, b []int) (count int) {
	for i := range min(len(a), len(b)) {
		if a[i] == b[i] {
			count++
		}
	}
	return count
}
