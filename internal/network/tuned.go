package network

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
)

// blockRows is how many rows a thread takes through the tuned network at a time.
const blockRows = 192

// UnitNames are those that model files store for the units of each kernel.Norm.
var UnitNames = map[kernel.Norm]string{kernel.L1: "L1 Laplace", kernel.L2: "L2 Laplace", kernel.SquaredL2: "Gaussian"}

// Units give exp(−gain·distance) from each of some places, and sum those by their weights.
type Units struct {
	Norm    kernel.Norm
	Gain    float32
	Places  kernel.Mat32
	Weights kernel.Mat32 // a row for each output
	// Recall is the height of a narrow spike on each unit. At the ridge of the fit, it gives a copy of a training row that row's target.
	Recall float64
	packed *kernel.Centres
}

const spikeGain = 1e4

// NewUnits takes a row of weights for each place.
func NewUnits(norm kernel.Norm, gain float32, places kernel.Mat32, weights kernel.Mat) Units {
	return Units{norm, gain, places, kernel.Convert[float32](weights.T()), 0, kernel.NewCentres(places, norm)}
}

// Apply returns the sums at some places.
func (u Units) Apply(t kernel.Team, places kernel.Mat32) kernel.Mat {
	sums := kernel.New(places.Rows, u.Weights.Rows)
	u.packed.Apply(t, sums, places, u.Gain, u.Weights)
	if u.Recall > 0 {
		spikes := kernel.New(sums.Rows, sums.Cols)
		u.packed.Apply(t, spikes, places, spikeGain*u.Gain, u.Weights)
		sums.Add(u.Recall, spikes)
	}
	return sums
}

// A Link takes the tuned network's sums to its outputs.
type Link string

// The links. Softmax is for classes.
const (
	Identity Link = "identity"
	Exp      Link = "exp"
	Softmax  Link = "softmax"
)

// A Tuned network gives Link(Scale·Units(Space(x)) + Trend(x)·Slopes + Bias).
type Tuned struct {
	Space  Space
	Units  Units
	Trend  Warp
	Slopes kernel.Mat // empty if there is no trend
	// Scale keeps the units' weights within the range of a float32.
	Scale, Bias []float64
	Link        Link

	// A regression's outputs stay from Low to High. Errors has a rising row for each: how far off
	// the network was on rows that it had not seen, as the log of a ratio if the link is Exp.
	Low, High []float64
	Errors    kernel.Mat
}

// Apply returns the outputs for the rows of x.
func (n *Tuned) Apply(t kernel.Team, x kernel.Mat) kernel.Mat {
	out := kernel.New(x.Rows, len(n.Bias))
	t.Chunks(x.Rows, blockRows, func(lo, hi int) {
		t, x, out := t.Solo(), x.RowRange(lo, hi), out.RowRange(lo, hi)
		if n.Slopes.Rows > 0 {
			t.Mul(out, 1, n.Trend.Apply(x), n.Slopes, 0)
		}
		sums := n.Units.Apply(t, n.Space.Place(t, x))
		for i := range out.Rows {
			row := out.Row(i)
			for k, sum := range sums.Row(i) {
				row[k] += n.Scale[k]*sum + n.Bias[k]
				if n.Link != Softmax {
					row[k] = n.Output(k, row[k])
				}
			}
		}
		if n.Link == Softmax {
			Probabilities(out)
		}
	})
	return out
}

// Output returns a regression's output k, given its sum.
func (n *Tuned) Output(k int, sum float64) float64 {
	if n.Link == Exp {
		sum = math.Exp(sum)
	}
	return min(max(sum, n.Low[k]), n.High[k])
}

// Interval returns the range about a regression's output k that its error of the given rank reaches.
func (n *Tuned) Interval(k, rank int, output float64) (lower, upper float64) {
	reach := n.Errors.At(k, rank)
	if n.Link == Exp {
		return output * math.Exp(-reach), min(output*math.Exp(reach), math.MaxFloat64)
	}
	if lower = output - reach; n.Low[k] >= 0 {
		lower = max(lower, 0)
	}
	return lower, output + reach
}

// Probabilities replaces each row of log odds, which have no gaps between them, by its softmax.
func Probabilities(odds kernel.Mat) {
	all := odds.Data[:odds.Rows*odds.Cols]
	for row := range slices.Chunk(all, odds.Cols) {
		floats.AddConst(-floats.Max(row), row)
	}
	kernel.Exp(all)
	for row := range slices.Chunk(all, odds.Cols) {
		floats.Scale(1/floats.Sum(row), row)
	}
}
