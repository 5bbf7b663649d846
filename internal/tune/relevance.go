package tune

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
)

// weighByRelevance stretches each coordinate by how much the outputs depend on it, for as long as that
// helps. The stretches are learnt from the targets, so they are judged on other rows than their own.
func (s stage) weighByRelevance(set setting) (weighted scaling, ok bool) {
	const fewest, rounds, suffix = 40, 6, ", weighted by relevance"
	if len(s.probes) < fewest || s.x.Cols == 1 {
		return weighted, false
	}
	splits := s.splits
	if splits[0].test == nil {
		splits = parts(s.probes, min(max(2, 1500/len(s.probes)), 5))
	}
	if set.norm == kernel.L1 {
		set.norm = kernel.L2
	}
	team, stretches := s.team, kernel.New(len(splits), s.x.Cols)
	if len(splits) > 1 {
		team = team.Solo()
	}
	floats.AddConst(1, stretches.Data)
	var plain, last losses
	var accepted kernel.Mat
	for round := 0; round <= rounds; round++ {
		judged, next := make([]losses, len(splits)), stretches.Clone()
		s.team.For(len(splits), func(i int) {
			own := set
			own.scaling = set.stretched(stretches.Row(i))
			tried := stage{s.tuner, splits[i : i+1], splits[i].test, s.outputs}.fit(team, own)
			if judged[i] = tried.losses; tried.losses != nil {
				at := own.Place(team, s.x.Pick(first(splits[i].test, 400)))
				floats.Mul(next.Row(i), slopes(team, tried.units[0], at, tried.form, s.outputs))
			}
		})
		var all losses
		for _, l := range judged {
			all = append(all, l...)
		}
		if round == 0 {
			plain = all
		} else if !(all.mean() < 0.995*last.mean()) {
			break
		}
		last, accepted, stretches = all, stretches, next
	}
	if !last.beats(plain, 1) {
		return weighted, false
	}
	mean := make([]float64, s.x.Cols)
	accepted.Lines(func(row []float64) { floats.AddScaled(mean, 1/float64(accepted.Rows), row) })
	weighted = set.stretched(mean)
	weighted.name = strings.TrimSuffix(weighted.name, suffix) + suffix
	return weighted, true
}

// slopes returns the root mean square slope of a form's outputs along each coordinate at some places, over the largest.
// Each place looks at one random sum of the outputs, which has the same expected square as all of them.
func slopes(t kernel.Team, u network.Units, at kernel.Mat32, form, outputs int) []float64 {
	mix := kernel.Random(at.Rows, outputs, 0)
	for i, v := range mix.Data {
		mix.Data[i] = math.Copysign(1, v)
	}
	make32 := func() kernel.Mat32 { return kernel.Make[float32](at.Rows, u.Places.Rows) }
	pulls, distances, values := make32(), make32(), make([]float32, u.Places.Rows)
	kernel.Mul(t, pulls, 1, kernel.Convert[float32](mix), u.Weights.RowRange(form*outputs, (form+1)*outputs), 0)
	kernel.NewCentres(u.Places, u.Norm).Distances(t, distances, at)
	gradients := at.Clone()
	for i := range at.Rows {
		kernel.Decay(values, distances.Row(i), u.Gain)
		pull, sum := pulls.Row(i), float32(0)
		for c, d := range distances.Row(i) {
			if pull[c] *= values[c]; u.Norm == kernel.L2 && d > 1e-4/u.Gain {
				pull[c] /= d
			} else if u.Norm == kernel.L2 { // a cusp has no slope
				pull[c] = 0
			}
			sum += pull[c]
		}
		kernel.Scale(-sum, gradients.Row(i))
	}
	kernel.Mul(t, gradients, 1, pulls, u.Places, 1)

	squares, slopes := kernel.Convert[float64](gradients.T()), make([]float64, at.Cols)
	for j := range slopes {
		slopes[j] = floats.Norm(squares.Row(j), 2) + 1e-30
	}
	floats.Scale(1/floats.Max(slopes), slopes)
	return slopes
}
