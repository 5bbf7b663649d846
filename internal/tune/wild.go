package tune

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
	"github.com/annet/annet/internal/sample"
)

// wildRows lists the rows where a target or an input stands apart from the rest, and the other does not account for that.
func (tu *tuner) wildRows(y kernel.Mat, shuffled []int) (wild []int) {
	strays := tu.strays()
	for k := range y.Cols {
		values := y.ColRange(k, k+1).Clone().Data
		suspects := apart(values, 0.5)
		trusted := keep(shuffled, slices.Concat(suspects, strays), nil)
		if len(trusted) == y.Rows {
			continue
		}
		errors := tu.errorsOfPlane(values, first(trusted, 4000), suspects)
		usual := sample.Pick(errors, trusted)
		low, high := floats.Min(usual), floats.Max(usual)
		for _, far := range [][]int{
			slices.DeleteFunc(apart(errors, wildGap), func(i int) bool { return !has(suspects, i) }),
			slices.DeleteFunc(slices.Clone(strays), func(i int) bool { return low <= errors[i] && errors[i] <= high }),
		} {
			if len(far) > 0 && !tu.together(far) {
				wild = append(wild, far...)
			}
		}
	}
	slices.Sort(wild)
	if wild = slices.Compact(wild); 2*len(wild) > y.Rows {
		return nil
	}
	return wild
}

// strays lists the rows with a far input, unless they are too many to be slips.
func (tu *tuner) strays() (rows []int) {
	for i := range tu.x.Rows {
		for j, v := range tu.x.Row(i) {
			if tu.columns.stray(j, v) {
				rows = append(rows, i)
				break
			}
		}
	}
	if 20*len(rows) > tu.x.Rows {
		return nil
	}
	return rows
}

// apart lists the places of the few values that are not tame.
func apart(values []float64, gap float64) (rows []int) {
	n := len(values)
	tamed := tame(slices.Sorted(slices.Values(values)), max(n/20, min(n/8, 2)), gap)
	for i, v := range values {
		if v < tamed[0] || v > tamed[len(tamed)-1] {
			rows = append(rows, i)
		}
	}
	return rows
}

func has(rising []int, row int) bool {
	_, ok := slices.BinarySearch(rising, row)
	return ok
}

// errorsOfPlane returns each target less a plane through the trusted rows. A suspect has no error if that plane,
// or one through the logarithms, goes at least half the way to it. The first also vouches for its far inputs.
func (tu *tuner) errorsOfPlane(y []float64, trusted, suspects []int) []float64 {
	t, n, d, standard := tu.team, len(trusted), tu.x.Cols, tu.columns.standard
	if n < 3*(d+1) {
		return y
	}
	u, targets := standard.Apply(tu.x.Pick(trusted)), kernel.New(n, 2)
	positive := floats.Min(sample.Pick(y, trusted)) > 0
	for i, row := range trusted {
		if targets.Set(i, 0, y[row]); positive {
			targets.Set(i, 1, math.Log(y[row]))
		}
	}
	centre, level := centred(u), centred(targets)
	root, slopes := kernel.New(d, d), t.Times(u.T(), targets)
	t.Gram(root, 1, u, 0)
	if root.AddDiagonal(1e-3 * float64(n)); !factor.Cholesky(t, root) {
		return y
	}
	t.Solve(kernel.Lower, root.T(), slopes)
	t.Solve(kernel.Upper, root, slopes)
	origin, errors := t.Times(kernel.Shape(centre, 1, d), slopes).Data, make([]float64, len(y))
	t.Chunks(len(y), 4096, func(lo, hi int) {
		plane := t.Solo().Times(standard.Apply(tu.x.RowRange(lo, hi)), slopes)
		for i := lo; i < hi; i++ {
			errors[i] = y[i] - level[0] - (plane.At(i-lo, 0) - origin[0])
		}
	})
	for _, i := range suspects {
		row := tu.x.RowRange(i, i+1)
		wide := widened(standard, row.Row(0))
		rise := t.Times(wide.Apply(row), slopes).Data
		reaches := func(k int, target float64) bool {
			return math.Abs(target-level[k]-(rise[k]-origin[k])) < math.Abs(target-level[k])/2
		}
		if reaches(0, y[i]) {
			errors[i] = 0
			tu.columns.standard = widened(tu.columns.standard, row.Row(0))
		} else if positive && y[i] > 0 && reaches(1, math.Log(y[i])) {
			errors[i] = 0
		}
	}
	return errors
}

// centred takes each column's mean from it, and returns the means.
func centred(x kernel.Mat) []float64 {
	mean := network.NewSpread(x).Mean
	x.Lines(func(row []float64) { floats.Sub(row, mean) })
	return mean
}

// together says whether many of some rows, which rise, have another of them as their nearest neighbour.
func (tu *tuner) together(rows []int) bool {
	probes, paired := first(rows, 64), 0
	for _, found := range nearest(tu.team, network.Space{Warp: tu.columns.standard}, tu.x, probes, 1) {
		if has(rows, found[0].row) {
			paired++
		}
	}
	return 2*paired >= len(probes)
}

type neighbour struct {
	row      int
	distance float32
}

// nearest returns the k rows of x that are nearest to each of its probe rows, in order.
func nearest(t kernel.Team, space network.Space, x kernel.Mat, probes []int, k int) [][]neighbour {
	const block = 4096
	found, from := make([][]neighbour, len(probes)), space.Place(t, x.Pick(probes))
	for p := range found {
		found[p] = slices.Repeat([]neighbour{{distance: math.MaxFloat32}}, k)
	}
	distances := kernel.Make[float32](len(probes), min(block, x.Rows))
	for lo := 0; lo < x.Rows && t.Err() == nil; lo += block {
		hi := min(x.Rows, lo+block)
		kernel.NewCentres(space.Place(t, x.RowRange(lo, hi)), kernel.L2).Distances(t, distances.ColRange(0, hi-lo), from)
		for p, best := range found {
			for i, d := range distances.Row(p)[:hi-lo] {
				if d >= best[k-1].distance || lo+i == probes[p] {
					continue
				}
				at := slices.IndexFunc(best, func(n neighbour) bool { return n.distance > d })
				copy(best[at+1:], best[at:])
				best[at] = neighbour{lo + i, d}
			}
		}
	}
	return found
}
