package lstsq

import "github.com/annet/annet/internal/kernel"

// A Matrix hands out its rows on request, so that it need never be stored.
type Matrix interface {
	Dims() (rows, cols int)
	// Rows returns rows lo, lo+step, … below hi. It may be called concurrently.
	Rows(t kernel.Team, lo, hi, step int) Outer
}

// Outer is the matrix F(A·B), with F applied to each element. F may be nil.
type Outer struct {
	A, B kernel.Mat
	F    func(values []float64)

	stored bool // the matrix is A itself
}

// Stored presents a row-major matrix as an Outer.
func Stored(a kernel.Mat) Outer { return Outer{A: a, stored: true} }

// Dims implements Matrix.
func (o Outer) Dims() (rows, cols int) {
	if o.stored {
		return o.A.Rows, o.A.Cols
	}
	return o.A.Rows, o.B.Cols
}

// Rows implements Matrix.
func (o Outer) Rows(_ kernel.Team, lo, hi, step int) Outer {
	o.A = o.A.RowRange(lo, hi).Every(step)
	return o
}

// Fill writes the elements to dst, which may have either layout.
func (o Outer) Fill(t kernel.Team, dst kernel.Mat) {
	if o.stored {
		t.Copy(dst, o.A)
		return
	}
	t.Do(kernel.Product{C: dst, A: o.A, B: o.B, Alpha: 1, Then: o.F})
}

// Values returns the elements, row-major and not to be written to.
func (o Outer) Values(t kernel.Team) kernel.Mat {
	if o.stored {
		return o.A
	}
	values := kernel.New(o.Dims())
	o.Fill(t, values)
	return values
}

// symmetric returns a fresh copy of a symmetric matrix, for half of Fill's work.
func (o Outer) symmetric(t kernel.Team) kernel.Mat {
	values := kernel.New(o.Dims())
	if o.stored {
		t.Copy(values, o.A)
		return values
	}
	t.Do(kernel.Product{C: values, A: o.A, B: o.B, Alpha: 1, Then: o.F, Upper: true})
	t.Mirror(values)
	return values
}

// someColumns is a matrix with only the listed columns.
type someColumns struct {
	h    Matrix
	list []int
}

func (c someColumns) Dims() (rows, cols int) {
	rows, _ = c.h.Dims()
	return rows, len(c.list)
}

func (c someColumns) Rows(t kernel.Team, lo, hi, step int) Outer {
	o := c.h.Rows(t, lo, hi, step)
	if o.stored {
		o.A = o.A.PickCols(c.list)
	} else {
		o.B = o.B.PickCols(c.list)
	}
	return o
}

// tileSide is the side of the pieces of a matrix that Times makes and uses
// while they are in cache.
const tileSide = 768

// Times returns h·v. A row's digits do not depend on the other rows.
func Times(t kernel.Team, h Matrix, v kernel.Mat) kernel.Mat {
	m, n := h.Dims()
	product := kernel.New(m, v.Cols)
	inner := t
	t = t.Worth(200 * float64(m) * float64(n))
	rounds := (m-1)/(tileSide*t.Threads()) + 1
	height := ((m-1)/(rounds*t.Threads())/24 + 1) * 24
	if height < m { // otherwise the rows are too few to share out
		inner = t.Solo()
	}
	t.Chunks(m, height, func(lo, hi int) {
		t := inner
		rows, sum := h.Rows(t, lo, hi, 1), product.RowRange(lo, hi)
		if rows.stored {
			t.Mul(sum, 1, rows.A, v, 0)
			return
		}
		// A few rows are made many tiles at a time, which wakes threads less often.
		span := tileSide * max(1, tileSide/(hi-lo))
		space := kernel.New(hi-lo, min(n, span))
		for first := 0; first < n; first += span {
			made := space.ColRange(0, min(span, n-first))
			Outer{A: rows.A, B: rows.B.ColRange(first, first+made.Cols), F: rows.F}.Fill(t, made)
			for j := 0; j < made.Cols; j += tileSide {
				end := min(made.Cols, j+tileSide)
				t.Mul(sum, 1, made.ColRange(j, end), v.RowRange(first+j, first+end), 1)
			}
		}
	})
	return product
}
