// Package kernel holds the loops that take the time: matrix products,
// triangular solves, distances and vector functions, in float64 and float32,
// around a few assembly routines chosen at run time (see level).
//
// The order of every sum depends on the shapes alone, so the number of threads
// changes no digit.
package kernel

//go:generate go run -C gen . -out ../simd_amd64.s -stubs ../simd_amd64.go -pkg kernel

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
)

// Float is either precision.
type Float interface{ float32 | float64 }

// Mat is a matrix in double precision.
type Mat = Matrix[float64]

// Mat32 is one in single precision.
type Mat32 = Matrix[float32]

// A Matrix is a view: element (i, j) is Data[i*RowStride+j*ColStride].
// One of the strides is 1.
type Matrix[F Float] struct {
	Rows, Cols           int
	RowStride, ColStride int
	Data                 []F
}

// Make returns a row-major matrix of zeros.
func Make[F Float](rows, cols int) Matrix[F] { return Shape(alloc[F](rows*cols), rows, cols) }

// New is Make in float64.
func New(rows, cols int) Mat { return Make[float64](rows, cols) }

// Convert returns a row-major copy of m in the precision To.
func Convert[To, From Float](m Matrix[From]) Matrix[To] {
	c := Make[To](m.Rows, m.Cols)
	Assign(c, m)
	return c
}

// Assign copies src to a row-major dst of either precision.
func Assign[To, From Float](dst Matrix[To], src Matrix[From]) {
	for i := range dst.Rows {
		row := dst.Row(i)
		if src.rowMajor() {
			for j, v := range src.Row(i)[:len(row)] {
				row[j] = To(v)
			}
			continue
		}
		for j := range row {
			row[j] = To(src.At(i, j))
		}
	}
}

// Shape views the start of data as a row-major matrix.
func Shape[F Float](data []F, rows, cols int) Matrix[F] {
	return Matrix[F]{rows, cols, cols, 1, data[:rows*cols]}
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
func (m Matrix[F]) Dense() *mat.Dense {
	return mat.NewDense(m.Rows, m.Cols, Convert[float64](m).Data)
}

// At returns element (i, j).
func (m Matrix[F]) At(i, j int) F { return m.Data[i*m.RowStride+j*m.ColStride] }

// Set assigns element (i, j).
func (m Matrix[F]) Set(i, j int, v F) { m.Data[i*m.RowStride+j*m.ColStride] = v }

// Row returns row i of a row-major matrix, without copying.
func (m Matrix[F]) Row(i int) []F {
	if !m.rowMajor() {
		panic("kernel: Row of a column-major matrix")
	}
	if m.Cols == 0 {
		return nil
	}
	return m.Data[i*m.RowStride:][:m.Cols]
}

// T views the transpose.
func (m Matrix[F]) T() Matrix[F] { return Matrix[F]{m.Cols, m.Rows, m.ColStride, m.RowStride, m.Data} }

// View returns the rows×cols block whose first element is (i, j).
func (m Matrix[F]) View(i, j, rows, cols int) Matrix[F] {
	if i < 0 || j < 0 || rows < 0 || cols < 0 || i+rows > m.Rows || j+cols > m.Cols {
		panic("kernel: view out of range")
	}
	v := Matrix[F]{rows, cols, m.RowStride, m.ColStride, nil}
	if !v.empty() {
		v.Data = m.Data[i*m.RowStride+j*m.ColStride:][:(rows-1)*m.RowStride+(cols-1)*m.ColStride+1]
	}
	return v
}

// RowRange views rows lo to hi-1.
func (m Matrix[F]) RowRange(lo, hi int) Matrix[F] { return m.View(lo, 0, hi-lo, m.Cols) }

// ColRange views columns lo to hi-1.
func (m Matrix[F]) ColRange(lo, hi int) Matrix[F] { return m.View(0, lo, m.Rows, hi-lo) }

// Every views rows 0, step, 2·step, … of a row-major matrix.
func (m Matrix[F]) Every(step int) Matrix[F] {
	m.Rows, m.RowStride = ceilDiv(m.Rows, step), m.RowStride*step
	return m
}

// Clone returns a row-major copy.
func (m Matrix[F]) Clone() Matrix[F] {
	c := Make[F](m.Rows, m.Cols)
	c.Copy(m)
	return c
}

// Pick copies the listed rows of a row-major matrix.
func (m Matrix[F]) Pick(rows []int) Matrix[F] {
	p := Make[F](len(rows), m.Cols)
	for i, r := range rows {
		copy(p.Row(i), m.Row(r))
	}
	return p
}

// PickCols copies the listed columns, in m's own layout.
func (m Matrix[F]) PickCols(cols []int) Matrix[F] {
	if !m.rowMajor() {
		return m.T().Pick(cols).T()
	}
	p := Make[F](m.Rows, len(cols))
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
func (m Matrix[F]) Shrink(keep []int) Matrix[F] {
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
func (m Matrix[F]) Copy(src Matrix[F]) {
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
func (m Matrix[F]) SwapRows(i, j int) {
	a, b := m.Row(i), m.Row(j)
	for k := range a {
		a[k], b[k] = b[k], a[k]
	}
}

// Lines calls f on each contiguous row or column, for elementwise work.
func (m Matrix[F]) Lines(f func(line []F)) {
	if !m.rowMajor() {
		m = m.T()
	}
	for i := range m.Rows {
		f(m.Row(i))
	}
}

// Zero clears m.
func (m Matrix[F]) Zero() { m.Lines(func(line []F) { clear(line) }) }

// Scale multiplies m by s.
func (m Matrix[F]) Scale(s F) { m.Lines(func(line []F) { Scale(s, line) }) }

// Add adds alpha·x to m. Both are row-major.
func (m Matrix[F]) Add(alpha F, x Matrix[F]) {
	for i := range m.Rows {
		Axpy(alpha, x.Row(i), m.Row(i))
	}
}

// AddDiagonal adds s to the diagonal.
func (m Matrix[F]) AddDiagonal(s F) {
	for i := range min(m.Rows, m.Cols) {
		m.Set(i, i, m.At(i, i)+s)
	}
}

// SumSquares is the squared Frobenius norm.
func (m Matrix[F]) SumSquares() (sum F) {
	m.Lines(func(line []F) { sum += Dot(line, line) })
	return sum
}

func (m Matrix[F]) rowMajor() bool { return m.ColStride == 1 || m.Cols <= 1 }
func (m Matrix[F]) empty() bool    { return m.Rows == 0 || m.Cols == 0 }
