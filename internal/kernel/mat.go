// Package kernel holds the loops that take the time: matrix products,
// triangular solves and vector functions, around a few assembly routines
// chosen at run time (see level).
//
// The order of every sum depends on the shapes alone, so the number of threads
// changes no digit.
package kernel

//go:generate go run -C gen . -out ../simd_amd64.s -stubs ../simd_amd64.go -pkg kernel

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
)

// Mat is a view of a matrix: element (i, j) is Data[i*RowStride+j*ColStride].
// One of the strides is 1.
type Mat struct {
	Rows, Cols           int
	RowStride, ColStride int
	Data                 []float64
}

// New returns a row-major matrix of zeros.
func New(rows, cols int) Mat {
	return Shape(alloc(rows*cols), rows, cols)
}

// Shape views the start of data as a row-major matrix.
func Shape(data []float64, rows, cols int) Mat {
	return Mat{rows, cols, cols, 1, data[:rows*cols]}
}

// Random returns standard normal values, the same for the same arguments.
func Random(rows, cols int, seed uint64) Mat {
	m, rng := New(rows, cols), rand.New(rand.NewPCG(seed, 0x9e3779b97f4a7c15))
	for i := range m.Data {
		m.Data[i] = rng.NormFloat64()
	}
	return m
}

// Identity returns scale·I.
func Identity(n int, scale float64) Mat {
	m := New(n, n)
	m.AddDiagonal(scale)
	return m
}

// FromDense views a gonum matrix.
func FromDense(d *mat.Dense) Mat {
	raw := d.RawMatrix()
	return Mat{raw.Rows, raw.Cols, raw.Stride, 1, raw.Data}
}

// Dense copies m, which must not be empty, into a gonum matrix.
func (m Mat) Dense() *mat.Dense {
	return mat.NewDense(m.Rows, m.Cols, m.Clone().Data)
}

// At returns element (i, j).
func (m Mat) At(i, j int) float64 { return m.Data[i*m.RowStride+j*m.ColStride] }

// Set assigns element (i, j).
func (m Mat) Set(i, j int, v float64) { m.Data[i*m.RowStride+j*m.ColStride] = v }

// Row returns row i of a row-major matrix, without copying.
func (m Mat) Row(i int) []float64 {
	if !m.rowMajor() {
		panic("kernel: Row of a column-major matrix")
	}
	if m.Cols == 0 {
		return nil
	}
	return m.Data[i*m.RowStride:][:m.Cols]
}

// T views the transpose.
func (m Mat) T() Mat { return Mat{m.Cols, m.Rows, m.ColStride, m.RowStride, m.Data} }

// View returns the rows×cols block whose first element is (i, j).
func (m Mat) View(i, j, rows, cols int) Mat {
	if i < 0 || j < 0 || rows < 0 || cols < 0 || i+rows > m.Rows || j+cols > m.Cols {
		panic("kernel: view out of range")
	}
	v := Mat{rows, cols, m.RowStride, m.ColStride, nil}
	if !v.empty() {
		v.Data = m.Data[i*m.RowStride+j*m.ColStride:][:(rows-1)*m.RowStride+(cols-1)*m.ColStride+1]
	}
	return v
}

// RowRange views rows lo to hi-1.
func (m Mat) RowRange(lo, hi int) Mat { return m.View(lo, 0, hi-lo, m.Cols) }

// ColRange views columns lo to hi-1.
func (m Mat) ColRange(lo, hi int) Mat { return m.View(0, lo, m.Rows, hi-lo) }

// Every views rows 0, step, 2·step, … of a row-major matrix.
func (m Mat) Every(step int) Mat {
	m.Rows, m.RowStride = ceilDiv(m.Rows, step), m.RowStride*step
	return m
}

// Clone returns a row-major copy.
func (m Mat) Clone() Mat {
	c := New(m.Rows, m.Cols)
	c.Copy(m)
	return c
}

// Pick copies the listed rows of a row-major matrix.
func (m Mat) Pick(rows []int) Mat {
	p := New(len(rows), m.Cols)
	for i, r := range rows {
		copy(p.Row(i), m.Row(r))
	}
	return p
}

// PickCols copies the listed columns, in m's own layout.
func (m Mat) PickCols(cols []int) Mat {
	if !m.rowMajor() {
		return m.T().Pick(cols).T()
	}
	p := New(m.Rows, len(cols))
	for i := range m.Rows {
		from, to := m.Row(i), p.Row(i)
		for j, c := range cols {
			to[j] = from[c]
		}
	}
	return p
}

// Shrink keeps the listed rows and the same columns, which must be in rising
// order, in the storage of a row-major matrix.
func (m Mat) Shrink(keep []int) Mat {
	p := Shape(m.Data, len(keep), len(keep))
	for i, r := range keep {
		from, to := m.Row(r), p.Row(i)
		for j, c := range keep {
			to[j] = from[c]
		}
	}
	return p
}

// Copy overwrites m with src, whatever the layout of either.
func (m Mat) Copy(src Mat) {
	if m.Rows != src.Rows || m.Cols != src.Cols {
		panic("kernel: copy between different shapes")
	}
	switch {
	case m.empty():
	case !m.rowMajor():
		m.T().Copy(src.T())
	case src.rowMajor():
		for i := range m.Rows { // Row's checks would cost as much as a short row's copy
			copy(m.Data[i*m.RowStride:][:m.Cols], src.Data[i*src.RowStride:][:m.Cols])
		}
	default:
		transpose(m, src.T())
	}
}

// SwapRows exchanges two rows of a row-major matrix.
func (m Mat) SwapRows(i, j int) {
	a, b := m.Row(i), m.Row(j)
	for k := range a {
		a[k], b[k] = b[k], a[k]
	}
}

// Lines calls f on each contiguous row or column, for elementwise work.
func (m Mat) Lines(f func(line []float64)) {
	if !m.rowMajor() {
		m = m.T()
	}
	for i := range m.Rows {
		f(m.Row(i))
	}
}

// Zero clears m.
func (m Mat) Zero() { m.Lines(func(line []float64) { clear(line) }) }

// Scale multiplies m by s.
func (m Mat) Scale(s float64) { m.Lines(func(line []float64) { Scale(s, line) }) }

// Add adds alpha·x to m. Both are row-major.
func (m Mat) Add(alpha float64, x Mat) {
	for i := range m.Rows {
		Axpy(alpha, x.Row(i), m.Row(i))
	}
}

// AddDiagonal adds s to the diagonal.
func (m Mat) AddDiagonal(s float64) {
	for i := range min(m.Rows, m.Cols) {
		m.Set(i, i, m.At(i, i)+s)
	}
}

// SumSquares is the squared Frobenius norm.
func (m Mat) SumSquares() (sum float64) {
	m.Lines(func(line []float64) { sum += Dot(line, line) })
	return sum
}

func (m Mat) rowMajor() bool { return m.ColStride == 1 || m.Cols <= 1 }
func (m Mat) empty() bool    { return m.Rows == 0 || m.Cols == 0 }
