package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
	"github.com/annet/annet/internal/progress"
	"github.com/annet/annet/internal/ridge"
	"github.com/annet/annet/internal/sample"
)

// A unit for each of m rows takes m³/3 operations, and h units for them all take m·h².
const (
	cheapRows   = 6000   // up to here every row has a unit
	mostRows    = 16_000 // that are ever solved for together
	finalProbes = 2000
)

// Need counts the most float64s that Fit takes, the data included.
func (o Options) Need(rows, inputs, outputs int) float64 {
	return need(rows, inputs, outputs, o.mostUnits(rows, inputs, outputs))
}

func need(rows, inputs, outputs, units int) float64 {
	const forms = 4
	m, d, q, h := float64(rows), float64(inputs), float64(outputs), float64(units)
	data := m*(1.5*d+(2+2*forms)*q+6) + 3*min(m, 20_000)*d + 2*d*knots
	if units == rows || units > cheapRows {
		return data + 2*h*d + max(ridge.Bytes(units, outputs, min(units, finalProbes))/8, 2*min(h, cheapRows)*min(h, cheapRows))
	}
	return data + 2*h*d + max(ridge.FewerBytes(units, forms*outputs)/8, 2*h*h)
}

// mostUnits is the greatest width that the options allow.
func (o Options) mostUnits(rows, inputs, outputs int) int {
	if o.Width > 0 {
		return min(o.Width, rows)
	}
	units := min(rows, mostRows)
	for units > 100 && o.Budget.Check(need(rows, inputs, outputs, units)) != nil {
		units = units * 3 / 4
	}
	return units
}

// A layer is the final units, and their predictions for some rows that they had not seen.
type layer struct {
	setting
	units     network.Units
	predicted kernel.Mat
	probes    []int
	form      int
}

// fitAll fits the chosen setting to all the rows.
func (tu *tuner) fitAll(chosen trial, outputs int, report func(float64)) (l layer, err error) {
	m, most := len(tu.rows), tu.mostUnits(len(tu.rows), tu.x.Cols, outputs)
	y := tu.task.targets()
	cheap := cheapRows
	if chosen.ridge < 0.03 { // with so little noise, every row tells
		cheap *= 2
	}
	switch {
	case m <= most && (m <= cheap || tu.Width > 0):
		l, err = tu.exact(chosen, y, tu.rows)
	default:
		var hard []int
		if tu.Classes && tu.Width == 0 && most > cheapRows {
			hard = tu.hardRows(chosen, y, most)
		}
		if report(0.3); hard != nil {
			chosen.ridge /= 3 // the search saw sparser rows, which look noisier
			l, err = tu.exact(chosen, y, hard)
		} else {
			l, err = tu.fewer(chosen, y, most, progress.Span(report, 0.3, 0.95))
		}
	}
	if !tu.folds.independent {
		l.predicted, l.probes = chosen.predicted, chosen.probes
	} else if err == nil { // more rows may favour another form
		chosen.form, _ = tu.choose(l.predicted, l.probes, outputs)
		l.predicted = formOf(l.predicted, chosen.form, outputs)
	}
	if err == nil {
		l.form, l.units.Weights = chosen.form, l.units.Weights.RowRange(chosen.form*outputs, (chosen.form+1)*outputs)
	}
	return l, err
}

// exact gives each of the rows a unit, and leaves out the first of them in turn.
func (tu *tuner) exact(chosen trial, y kernel.Mat, rows []int) (layer, error) {
	probes := first(rows, min(finalProbes, len(tu.folds.probes)))
	chosen.ridge = max(chosen.ridge, 1e-7*float64(len(rows))) // rounding grows with the rows
	rows = slices.Concat(rows[len(probes):], probes)
	units, predicted, err := chosen.solve(tu.team, chosen.Place(tu.team, tu.x.Pick(rows)), y.Pick(rows), len(probes))
	if tu.recurs {
		units.Recall = chosen.ridge
	}
	return layer{setting: chosen.setting, units: units, predicted: predicted, probes: probes}, err
}

// hardRows returns the probes, and the rows that a smaller network is least sure of. As with
// support vectors, the rest would change few labels. It is nil if too many rows are in doubt.
func (tu *tuner) hardRows(chosen trial, y kernel.Mat, most int) []int {
	c := tu.task.(classes)
	margins := func(predicted kernel.Mat, rows []int) []float64 {
		margins, scores := make([]float64, len(rows)), make([]float64, y.Cols)
		for i, row := range rows {
			floats.AddTo(scores, predicted.Row(i), c.shares)
			own := floats.MaxIdx(c.y.Row(row))
			margins[i], scores[own] = scores[own], math.Inf(-1)
			margins[i] -= floats.Max(scores)
		}
		return margins
	}
	below := func(margins []float64, bar float64) int {
		return floats.Count(func(v float64) bool { return v < bar }, margins)
	}
	if wrong := float64(below(margins(chosen.predicted, chosen.probes), 0)) / float64(len(chosen.probes)); wrong > 0.12 || wrong*float64(len(tu.rows)) > float64(most)/4 {
		return nil
	}
	seen := first(tu.rows, 4000)
	units, predicted, err := chosen.solve(tu.team, chosen.Place(tu.team, tu.x.Pick(seen)), y.Pick(seen), len(seen)-finalProbes)
	if err != nil {
		return nil
	}
	others := tu.rows[len(seen):]
	doubts := slices.Concat(margins(predicted, seen[finalProbes:]), margins(units.Apply(tu.team, chosen.Place(tu.team, tu.x)).Pick(others), others))
	order := make([]int, len(doubts))
	floats.Argsort(doubts, order)
	count := min(max(below(doubts, 0.6), 2*cheapRows-finalProbes), most-finalProbes, len(order))
	return slices.Concat(seen[:finalProbes], sample.Pick(tu.rows[finalProbes:], order[:count]))
}

// fewer fits fewer units than rows. A unit must then serve rows that are not its own, which a wider
// or a smoother one may do better, so those are first tried on a smaller copy of the problem.
func (tu *tuner) fewer(chosen trial, y kernel.Mat, units int, report func(float64)) (layer, error) {
	m := len(tu.rows)
	if tu.Width == 0 {
		units = min(units, m/5, int(max(2000, math.Sqrt(2.5e12/float64(m)))))
	}
	places := chosen.Place(tu.team, tu.x)
	centres := places.Pick(tu.centres(chosen, places, units))
	wider := func(by float64) setting {
		return setting{chosen.scaling, chosen.norm, chosen.gain / by, chosen.ridge / by}
	}
	smooth := setting{chosen.scaling, kernel.SquaredL2, 1.4, 3 * chosen.ridge} // without a cusp, it needs more ridge
	some := centres.RowRange(0, max(units/4, min(units, 200)))
	var least losses
	for _, set := range []setting{wider(1), wider(2), wider(4), smooth} {
		l, err := tu.narrow(set, places, some, formOf(y, chosen.form, chosen.predicted.Cols), min(max(m/4, 4000), 20_000), nil)
		if err != nil {
			continue
		}
		if found := tu.task.losses(chosen.form, l.predicted, l.probes); found.mean() < least.mean() {
			least, chosen.setting = found, set
		}
	}
	return tu.narrow(chosen.setting, places, centres, y, m, report)
}

// narrow fits the first n rows with a unit at each centre, and leaves the probes out in turn.
func (tu *tuner) narrow(set setting, places, centres kernel.Mat32, y kernel.Mat, n int, report func(float64)) (layer, error) {
	probes := first(tu.rows, min(finalProbes, len(tu.folds.probes)))
	rows := slices.Concat(first(tu.rows, n)[len(probes):], probes)
	x := places.Pick(rows)
	gain := set.gainAt(tu.team, x)
	fit, err := ridge.Fewer{X: x, Centres: centres, Norm: set.norm, Gain: gain, Y: y.Pick(rows), Ridge: set.ridge, Probes: len(probes), Progress: report}.Solve(tu.team)
	if err != nil {
		return layer{}, err
	}
	predicted := y.Pick(probes)
	predicted.Add(-1, fit.Residuals)
	return layer{setting: set, units: network.NewUnits(set.norm, gain, centres, fit.W), predicted: predicted, probes: probes}, nil
}

// centres draws the rows that get a unit. A regression favours those where the search's network errs,
// though a probe's error must not shape the network that it scores. Among classes, an error is mostly noise.
func (tu *tuner) centres(chosen trial, places kernel.Mat32, units int) []int {
	rows := first(tu.rows, max(units, 100_000))
	if tu.Classes {
		return rows[len(rows)-units:]
	}
	errors := tu.task.losses(chosen.form, formOf(chosen.units[0].Apply(tu.team, places.Pick(rows)), chosen.form, chosen.predicted.Cols), rows)
	mean, rng, order := errors.mean(), rand.New(rand.NewPCG(tu.Seed, 1)), make([]int, len(rows))
	for i, e := range errors {
		if i < finalProbes {
			e = mean
		}
		// The earliest of exponential clocks are a weighted sample without replacement.
		errors[i] = rng.ExpFloat64() / (math.Sqrt(e) + math.Sqrt(mean)/20 + 1e-100)
	}
	floats.Argsort(errors, order)
	return sample.Pick(rows, order[:units])
}
