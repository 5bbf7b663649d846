package tune

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
)

// columns are the ways to put the inputs on a par. Each maps a constant column to 0.
type columns struct {
	ranks    network.Warp // the mean of a value's standardised rank and its z-score
	ranges   network.Warp // the tame values span 1
	standard network.Warp // the z-score, as far as the tame values go
	// open marks the columns along which a trend could carry on: they have many values.
	open []bool
}

const (
	quantiles = 24
	knots     = quantiles + 5 // and the two ends, of all the values and of the tame ones
)

// newColumns measures the columns on a sample of the shuffled rows, and their ends on all.
func newColumns(t kernel.Team, x kernel.Mat, shuffled []int) columns {
	warp := func(n int) network.Warp {
		return network.Warp{Knots: kernel.New(x.Cols, n), Levels: kernel.New(x.Cols, n)}
	}
	c := columns{warp(knots), warp(2), warp(2), make([]bool, x.Cols)}
	low, high := slices.Clone(x.Row(0)), slices.Clone(x.Row(0))
	for i := range x.Rows {
		for j, v := range x.Row(i) {
			if v < low[j] {
				low[j] = v
			} else if v > high[j] {
				high[j] = v
			}
		}
	}
	sample := x.Pick(first(shuffled, 4000)).T().Clone()
	t.For(x.Cols, func(j int) {
		values := sample.Row(j)
		slices.Sort(values)
		values[0], values[len(values)-1] = low[j], high[j]
		c.measure(j, values)
	})
	return c
}

func (c columns) measure(j int, sorted []float64) {
	for i := 1; i < len(sorted); i++ {
		const rounding, underflow = 1e-13, 1e-150
		if sorted[i]-sorted[i-1] <= max(rounding*math.Abs(sorted[i]), underflow) {
			sorted[i] = sorted[i-1]
		}
	}
	n, tamed := len(sorted), tame(sorted, len(sorted)/20, wildGap)
	low, high := tamed[0], tamed[len(tamed)-1]
	if low == high {
		return
	}
	mean, deviation := stat.PopMeanStdDev(tamed, nil)
	// Ranks are among the distinct values, so that a column that is mostly zeros still tells the others apart.
	distinct, ranks := slices.Compact(slices.Clone(sorted)), make([]float64, n)
	for i := 1; i < n; i++ {
		if ranks[i] = ranks[i-1]; sorted[i] != sorted[i-1] {
			ranks[i]++
		}
	}
	middle, spread := stat.PopMeanStdDev(ranks, nil)
	c.open[j] = len(distinct) > 2

	const clip = 6
	corners := c.ranks.Knots.Row(j)[:0]
	corners = append(corners, low, high, max(sorted[0], mean-clip*deviation), min(sorted[n-1], mean+clip*deviation))
	for k := range quantiles + 1 {
		corners = append(corners, distinct[k*(len(distinct)-1)/quantiles])
	}
	slices.Sort(corners)
	for k, v := range corners {
		rank := float64(sort.SearchFloat64s(distinct, v))
		level := (min(max((v-mean)/deviation, -clip), clip) + min(max((rank-middle)/spread, -clip), clip)) / 2
		if len(distinct) == 2 { // standardising would put a rare category far from every row
			level = (v - mean) / (high - low)
		}
		c.ranks.Levels.Set(j, k, level)
	}
	for k, v := range []float64{low, high} {
		c.ranges.Knots.Set(j, k, v)
		c.ranges.Levels.Set(j, k, (v-mean)/(high-low))
		c.standard.Knots.Set(j, k, v)
		if c.standard.Levels.Set(j, k, (v-mean)/deviation); len(distinct) == 2 {
			c.standard.Levels.Set(j, k, 2*(v-mean)/(high-low))
		}
	}
}

// stray says whether v lies far beyond the tame values of column j.
func (c *columns) stray(j int, v float64) bool {
	ends := c.standard.Knots.Row(j)
	span := ends[1] - ends[0]
	return span > 0 && (v < ends[0]-span || v > ends[1]+span)
}

// widened extends the straight lines of a warp with two knots, until they reach a row.
func widened(w network.Warp, row []float64) network.Warp {
	w = network.Warp{Knots: w.Knots.Clone(), Levels: w.Levels.Clone()}
	for j, v := range row {
		if ends, levels := w.Knots.Row(j), w.Levels.Row(j); ends[0] < ends[1] {
			slope := (levels[1] - levels[0]) / (ends[1] - ends[0])
			for k, end := range []float64{min(v, ends[0]), max(v, ends[1])} {
				ends[k], levels[k] = end, levels[k]+slope*(end-ends[k])
			}
		}
	}
	return w
}

const wildGap = 2

// tame returns sorted values without the wild ones: at most so few at either
// end, which lie beyond a gap of so many times the range of all the values within it.
func tame(sorted []float64, few int, gap float64) []float64 {
	n := len(sorted)
	for lo, hi := few, n-1-few; ; {
		reach := gap * (sorted[hi] - sorted[lo])
		if lo+n-1-hi > 0 && len(slices.Compact(slices.Clone(sorted[lo:hi+1]))) < 3 {
			return sorted // the bulk has no scale to judge by
		}
		was := hi - lo
		for lo > 0 && sorted[lo]-sorted[lo-1] <= reach {
			lo--
		}
		for hi < n-1 && sorted[hi+1]-sorted[hi] <= reach {
			hi++
		}
		if hi-lo == was {
			return sorted[lo : hi+1]
		}
	}
}

// A scaling is a space, and its name for people.
type scaling struct {
	name string
	network.Space
}

// stretched multiplies each coordinate by a factor.
func (s scaling) stretched(factors []float64) scaling {
	if s.Mix.Rows > 0 {
		s.Mix = s.Mix.Clone()
		s.Mix.Lines(func(row []float64) { floats.Mul(row, factors) })
		return s
	}
	s.Levels = s.Levels.Clone()
	for j, f := range factors {
		floats.Scale(f, s.Levels.Row(j))
	}
	return s
}

// decorrelated takes s halfway to white: each principal direction of the rows
// of x keeps the square root of its spread. Going all the way would raise noise.
func (s scaling) decorrelated(t kernel.Team, x kernel.Mat) scaling {
	z, covariance := s.Apply(x), kernel.New(x.Cols, x.Cols)
	t.Gram(covariance, float64(x.Cols)/max(z.SumSquares(), 1e-100), z, 0)
	const floor = 0.1 // of the mean variance
	s.Mix = factor.NewEigen(t, covariance).Apply(func(v float64) float64 { return math.Pow(v+floor, -0.25) }, kernel.Identity(x.Cols, 1))
	s.name += ", decorrelated"
	return s
}
