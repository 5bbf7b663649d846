package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
)

// Copies maps each row to the first of its exact or near copies, or is nil if under a fiftieth of the rows are
// such. A row that is left out while its copy stays behind is not left out, and rewards learning by heart.
//
// A copy has the same target. Rows that recur with other targets are fresh observations, and those
// that agree by chance, as in a table of a few categories, are no copies either: new rows will agree too.
func Copies(t kernel.Team, x, y kernel.Mat) []int {
	shuffled := rand.New(rand.NewPCG(0, 0)).Perm(x.Rows)
	return newColumns(t, x, shuffled).copies(t, x, y, shuffled, 0.02)
}

// manyCopies is the share of copies that misleads the search. Below it, only exact ones can be told from chance.
const manyCopies = 0.1

// copies is nil if they are under the least share of the rows.
func (c columns) copies(t kernel.Team, x, y kernel.Mat, shuffled []int, least float64) []int {
	const neighbours = 24
	const mostClusters = 40 // so few clumps of near rows are the shape of the data
	if x.Rows <= neighbours {
		return nil
	}
	space := network.Space{Warp: c.ranks}
	radius, ok := gap(nearest(t, space, x, first(shuffled, 128), neighbours))
	if !ok && least >= manyCopies {
		return nil
	}
	places := space.Place(t, x)
	originals := link(t, places, radius)
	var distinct []int
	for i, original := range originals {
		if original == i {
			distinct = append(distinct, i)
		}
	}
	chance, spread := matchesByChance(places, distinct), network.NewSpread(y).Deviation
	copies := 0
	for i, original := range originals {
		same := chance[original] < 0.05 && (len(distinct) >= mostClusters || slices.Equal(places.Row(i), places.Row(original)))
		for k, v := range y.Row(i) {
			same = same && math.Abs(v-y.At(original, k)) <= 0.05*spread[k]
		}
		if !same {
			originals[i] = i
		} else if original != i {
			copies++
		}
	}
	// With only a few distinct rows for each class, the copies are the classes.
	if len(distinct) < max(fewestRows, 4*y.Cols) || float64(copies) < least*float64(x.Rows) || 10*copies < 9*(x.Rows-len(distinct)) {
		return nil
	}
	return originals
}

// gap returns the widest radius within which many rows have a neighbour, while few have more at
// twice the distance. Rows that are merely dense have at least twice as many there.
func gap(neighbours [][]neighbour) (radius float32, ok bool) {
	within := func(radius float32) (pairs, rows int) {
		for _, found := range neighbours {
			for k := 0; k < len(found) && found[k].distance <= radius; k++ {
				pairs++
			}
			if found[0].distance <= radius {
				rows++
			}
		}
		return pairs, rows
	}
	var farthest []float32
	for _, found := range neighbours {
		farthest = append(farthest, found[len(found)-1].distance)
	}
	slices.Sort(farthest)
	for radius = farthest[len(farthest)/2] / 4; ; radius /= 2 {
		pairs, rows := within(radius)
		if 10*rows < len(neighbours) {
			return 0, false
		}
		if more, _ := within(2 * radius); 10*more <= 12*pairs {
			return radius, true
		}
	}
}

// link maps each row to the first that it reaches by steps no longer than radius.
// It compares only rows that are close in the order of a random projection.
func link(t kernel.Team, places kernel.Mat32, radius float32) []int {
	const projections, window = 4, 32
	parents, order := make([]int, places.Rows), make([]int, places.Rows)
	for i := range parents {
		parents[i] = i
	}
	root := func(i int) int {
		for ; parents[i] != i; i = parents[i] {
			parents[i] = parents[parents[i]]
		}
		return i
	}
	near := func(a, b []float32) bool {
		left := radius * radius
		for j := 0; j < len(a) && left >= 0; j++ {
			left -= (a[j] - b[j]) * (a[j] - b[j])
		}
		return left >= 0
	}
	shadows := make([]float64, places.Rows)
	for seed := uint64(0); seed < projections && t.Err() == nil; seed++ {
		direction := kernel.Convert[float32](kernel.Random(1, places.Cols, seed)).Data
		for i := range shadows {
			shadows[i] = float64(kernel.Dot(places.Row(i), direction))
		}
		floats.Argsort(shadows, order)
		for k, i := range order {
			for _, j := range order[max(0, k-window):k] {
				if near(places.Row(i), places.Row(j)) {
					a, b := root(i), root(j)
					parents[max(a, b)] = min(a, b)
				}
			}
		}
	}
	for i := range parents {
		parents[i] = root(i)
	}
	return parents
}

// matchesByChance returns how many rows would equal each of the distinct ones, were the columns independent.
func matchesByChance(places kernel.Mat32, distinct []int) []float64 {
	matches := slices.Repeat([]float64{float64(places.Rows)}, places.Rows)
	for j := range places.Cols {
		counts := map[float32]float64{}
		for _, i := range distinct {
			counts[places.At(i, j)]++
		}
		for _, i := range distinct {
			matches[i] *= counts[places.At(i, j)] / float64(len(distinct))
		}
	}
	return matches
}
