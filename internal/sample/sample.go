// Package sample checks the matrices and labels that callers hand to a
// learner, codes the labels, and lists a fold's training rows.
package sample

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/kernel"
)

// Largest is the limit on a value's magnitude. It keeps every product and sum
// of squares in a fit finite.
const Largest = 1e50

// An InputError says what is wrong with an argument, and where.
type InputError struct {
	Name        string // "x", "y" or "labels"
	Row, Column int    // counted from 0; -1 if the fault is the shape
	Problem     string
}

func (e *InputError) Error() string {
	if e.Row < 0 {
		return fmt.Sprintf("%s %s", e.Name, e.Problem)
	}
	return fmt.Sprintf("%s at row %d, column %d (counted from 0) %s", e.Name, e.Row, e.Column, e.Problem)
}

// Misshapen returns the error for an argument of the wrong shape.
func Misshapen(name, format string, args ...any) error {
	return &InputError{name, -1, -1, fmt.Sprintf(format, args...)}
}

// Matrix checks x and returns it row-major. The result may share x's storage,
// and must not be written to.
func Matrix(name string, x mat.Matrix) (kernel.Mat, error) {
	if v := reflect.ValueOf(x); x == nil || v.Kind() == reflect.Pointer && v.IsNil() {
		return kernel.Mat{}, Misshapen(name, "is nil")
	}
	if rows, cols := x.Dims(); rows == 0 || cols == 0 {
		return kernel.Mat{}, Misshapen(name, "is empty: it has %d rows and %d columns", rows, cols)
	}
	dense, ok := x.(*mat.Dense)
	if !ok {
		dense = mat.DenseCopyOf(x)
	}
	m := kernel.FromDense(dense)
	for i := range m.Rows {
		row := m.Row(i)
		if kernel.Dot(row, row) < Largest*Largest {
			continue
		}
		for j, v := range row {
			switch {
			case math.IsNaN(v) || math.IsInf(v, 0):
				return kernel.Mat{}, &InputError{name, i, j, fmt.Sprint("is ", v)}
			case math.Abs(v) > Largest:
				return kernel.Mat{}, &InputError{name, i, j, fmt.Sprintf("is %g, beyond the limit of ±%g", v, Largest)}
			}
		}
	}
	return m, nil
}

// Inputs is Matrix for rows given to a model that was fitted on so many columns.
func Inputs(x mat.Matrix, columns int) (kernel.Mat, error) {
	m, err := Matrix("x", x)
	if err == nil && m.Cols != columns {
		err = Misshapen("x", "has %d columns, but the model was fitted on %d", m.Cols, columns)
	}
	return m, err
}

// Regression checks inputs x and targets y, which need a row for each row of x.
func Regression(x, y mat.Matrix) (inputs, targets kernel.Mat, err error) {
	if inputs, err = Matrix("x", x); err != nil {
		return inputs, targets, err
	}
	if targets, err = Matrix("y", y); err == nil && targets.Rows != inputs.Rows {
		err = Misshapen("y", "has %d rows, but x has %d", targets.Rows, inputs.Rows)
	}
	return inputs, targets, err
}

// A Set is checked rows with their labels.
type Set struct {
	X       kernel.Mat
	Codes   []int // each row's index into Classes
	Classes []int // the distinct labels, sorted
}

// Labelled checks x and codes its labels.
func Labelled(x mat.Matrix, labels []int) (Set, error) {
	m, err := Matrix("x", x)
	if err != nil {
		return Set{}, err
	}
	if len(labels) != m.Rows {
		return Set{}, Misshapen("labels", "has %d entries, but x has %d rows", len(labels), m.Rows)
	}
	s := Set{X: m}
	s.Codes, s.Classes = Code(labels)
	return s, nil
}

// Code returns the sorted distinct labels, and each label's index among them.
func Code(labels []int) (codes, classes []int) {
	classes = slices.Clone(slices.Compact(slices.Sorted(slices.Values(labels))))
	codes = make([]int, len(labels))
	for i, label := range labels {
		codes[i], _ = slices.BinarySearch(classes, label)
	}
	return codes, classes
}

// ByClass lists the rows of each class, in order.
func (s Set) ByClass() [][]int {
	members := make([][]int, len(s.Classes))
	for row, code := range s.Codes {
		members[code] = append(members[code], row)
	}
	return members
}

// Indicators returns the 0/1 matrix with a column for each class.
func (s Set) Indicators() kernel.Mat {
	y := kernel.New(len(s.Codes), len(s.Classes))
	for i, code := range s.Codes {
		y.Set(i, code, 1)
	}
	return y
}

// Argmax returns the class with the highest score in each row, the first on a tie.
func Argmax(scores kernel.Mat, classes []int) []int {
	labels := make([]int, scores.Rows)
	for i := range labels {
		labels[i] = classes[floats.MaxIdx(scores.Row(i))]
	}
	return labels
}
