package figure

import (
	"fmt"

	"gonum.org/v1/gonum/mat"
)

// A Grid is a lattice of evenly spaced points that includes the corners of its
// rectangle. A map of it is drawn square.
type Grid struct {
	XMin, XMax, YMin, YMax float64
	Columns, Rows          int // at least two of each
}

// Points returns the grid's points as the rows (x, y) of a matrix, x varying
// fastest. A panel takes its values in this order. The matrix is empty if the
// grid is not valid.
func (g Grid) Points() *mat.Dense {
	if g.check(g.Rows*g.Columns) != nil {
		return new(mat.Dense)
	}
	points := make([]float64, 0, 2*g.Rows*g.Columns)
	for row := range g.Rows {
		for column := range g.Columns {
			points = append(points,
				g.XMin+(g.XMax-g.XMin)*float64(column)/float64(g.Columns-1),
				g.YMin+(g.YMax-g.YMin)*float64(row)/float64(g.Rows-1))
		}
	}
	return mat.NewDense(g.Rows*g.Columns, 2, points)
}

func (g Grid) check(values int) error {
	switch {
	case g.Columns < 2 || g.Rows < 2:
		return fmt.Errorf("a grid of %d by %d points is too small", g.Columns, g.Rows)
	case values != g.Columns*g.Rows:
		return fmt.Errorf("%d values for a grid of %d by %d points", values, g.Columns, g.Rows)
	case span{g.XMin, g.XMax}.flat() || span{g.YMin, g.YMax}.flat():
		return fmt.Errorf("the grid [%g, %g] × [%g, %g] has no area", g.XMin, g.XMax, g.YMin, g.YMax)
	}
	return drawable("grid", g.XMin, g.XMax, g.YMin, g.YMax)
}

func (g Grid) drawAxes(c canvas, labels Axes) frame {
	return drawAxes(c, labels, linear(span{g.XMin, g.XMax}), linear(span{g.YMin, g.YMax}), true)
}

// cell returns the indices of the corners, the lower two first, of the cell that
// holds (u, v) of the unit square, and the position within that cell.
func (g Grid) cell(u, v float64) (corners [4]int, s, t float64) {
	x, y := u*float64(g.Columns-1), v*float64(g.Rows-1)
	column, row := min(int(x), g.Columns-2), min(int(y), g.Rows-2)
	i := row*g.Columns + column
	return [4]int{i, i + 1, i + g.Columns, i + g.Columns + 1}, x - float64(column), y - float64(row)
}

// bilinear interpolates the values at a cell's corners, and gives the slopes there.
func bilinear(z [4]float64, s, t float64) (value, ds, dt float64) {
	low, high := z[1]-z[0], z[3]-z[2]
	below, above := z[0]+s*low, z[2]+s*high
	return below + t*(above-below), low + t*(high-low), above - below
}
