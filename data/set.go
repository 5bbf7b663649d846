package data

import (
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/sample"
)

// A Set is a table of labelled samples.
type Set struct {
	Name    string
	X       *mat.Dense // one sample a row
	Labels  []int      // one a row, indexing Classes
	Classes []string   // sorted
}

// Rows returns a copy of the given rows, in the given order.
// Like a slice, it panics on an index out of range.
func (s *Set) Rows(rows []int) *Set {
	sub := &Set{Name: s.Name, X: new(mat.Dense), Labels: make([]int, len(rows)), Classes: s.Classes}
	if len(rows) > 0 {
		sub.X.ReuseAs(len(rows), s.X.RawMatrix().Cols)
	}
	for i, row := range rows {
		sub.X.SetRow(i, s.X.RawRowView(row))
		sub.Labels[i] = s.Labels[row]
	}
	return sub
}

// Split returns copies of the held-out rows, as test, and of all the others
// in their original order, as train.
func (s *Set) Split(heldOut []int) (train, test *Set) {
	return s.Rows(sample.Others(len(s.Labels), heldOut)), s.Rows(heldOut)
}
