package lstsq

import (
	"math"
	"math/rand/v2"

	"github.com/annet/annet/internal/kernel"
)

// BlockRows is how many rows of H exist at a time.
const BlockRows = 3840

// A stream makes [H Y] a block of rows at a time.
type stream struct {
	Solver
	h     Matrix
	y     kernel.Mat
	m, n  int
	block kernel.Mat // column-major space for rows of [H Y]
	front int        // the column of H that has changed places with the first
	done  float64    // the progress so far
}

func (s Solver) newStream(h Matrix, y kernel.Mat) *stream {
	m, n := h.Dims()
	height := (m-1)/((m-1)/BlockRows+1) + 1
	return &stream{Solver: s, h: h, y: y, m: m, n: n, block: columnMajor(height, n+y.Cols)}
}

// columnMajor avoids a stride that is a power of two, which would put all columns in one cache set.
func columnMajor(rows, cols int) kernel.Mat {
	return kernel.New(cols, (rows+7)&^7|8).T().RowRange(0, rows)
}

func (st *stream) fill(dst kernel.Mat, lo, hi, step int) {
	st.h.Rows(st.Team, lo, hi, step).Fill(st.Team, dst)
	dst.T().SwapRows(0, st.front)
}

// step returns the progress function of a step that takes such a share of the
// work still to do. So a step that was not foreseen does not stall the progress.
func (st *stream) step(share float64) func(done float64) {
	from := st.done
	return func(done float64) {
		st.done = from + (1-from)*share*done
		st.report(st.done)
	}
}

// inner returns a stream of another problem, whose solving is a step of this one.
func (st *stream) inner(share float64, h Matrix, y kernel.Mat) *stream {
	s := st.Solver
	s.Progress = st.step(share)
	return s.newStream(h, y)
}

// each is one pass over [H Y], as a step. use may overwrite the block.
func (st *stream) each(share float64, use func(block kernel.Mat)) {
	t, progress := st.Team, st.step(share)
	for lo := 0; lo < st.m && t.Err() == nil; lo += st.block.Rows {
		hi := min(st.m, lo+st.block.Rows)
		block := st.block.RowRange(0, hi-lo)
		st.fill(block.ColRange(0, st.n), lo, hi, 1)
		t.Copy(block.ColRange(st.n, block.Cols), st.y.RowRange(lo, hi))
		use(block)
		progress(float64(hi) / float64(st.m))
	}
}

// sample returns evenly spaced rows of H, scaled to stand for them all. They lie in the block.
func (st *stream) sample() kernel.Mat {
	rows := min(st.block.Rows, max(512, 4*pivotColumns(st.n)))
	step := (st.m/rows - 1) | 1 // odd, to cut across most periodic orders
	sample := st.block.View(0, 0, rows, st.n)
	st.fill(sample, 0, (rows-1)*step+1, step)
	sample.Scale(math.Sqrt(float64(st.m) / float64(rows)))
	return sample
}

// sketch returns so many random sums of the rows of H. That costs a pass, but
// unlike a sample it misses no row: ‖sketch·x‖ is near ‖H·x‖ for any given x.
func (st *stream) sketch(rows int) kernel.Mat {
	const copies = 4 // of each row, so that two rare rows are not always added together
	t, sums := st.Team, columnMajor(rows, st.n)
	rng := rand.New(rand.NewPCG(uint64(rows), 3))
	// A run of consecutive rows is weighted, and added to as many consecutive sums.
	type run struct {
		from, to int
		weights  []float64
	}
	st.each(0.01, func(block kernel.Mat) {
		var runs []run
		for range copies {
			for from, to := 0, rng.IntN(rows); from < block.Rows; to = 0 {
				weights := make([]float64, min(block.Rows-from, rows-to))
				for i := range weights {
					weights[i] = math.Copysign(1+rng.Float64(), rng.Float64()-0.5) / math.Sqrt(copies*7./3)
				}
				runs, from = append(runs, run{from, to, weights}), from+len(weights)
			}
		}
		t.Chunks(st.n, 64, func(lo, hi int) {
			space := make([]float64, block.Rows)
			for j := lo; j < hi; j++ {
				for _, r := range runs {
					weighted := space[:len(r.weights)]
					kernel.Multiply(weighted, r.weights, block.T().Row(j)[r.from:])
					kernel.Axpy(1, weighted, sums.T().Row(j)[r.to:])
				}
			}
		})
	})
	return sums
}
