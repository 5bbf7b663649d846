package ffnet

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/annet/annet/internal/kernel"
)

// divide draws the training and validation rows. As many again as validate are
// in neither.
func divide(rng *rand.Rand, rows int, split bool) (training, validation []int) {
	held := 0
	if split {
		held = int(math.Round(0.15 * float64(rows)))
	}
	order := rng.Perm(rows)
	training, validation = order[2*held:], order[:held]
	slices.Sort(training)
	slices.Sort(validation)
	return training, validation
}

// start draws the first weights.
func start(rng *rand.Rand, widths []int) weights {
	w := newWeights(widths)
	for i := range w.all {
		w.all[i] = 2*rng.Float64() - 1
	}
	for _, layer := range w.layers[:len(w.layers)-1] {
		nguyenWidrow(layer)
	}
	return w
}

// nguyenWidrow keeps the direction of each unit's weights, and sets their
// length and the bias so that the units' active regions tile the inputs' cube.
func nguyenWidrow(layer kernel.Mat) {
	const active = 2 // tanh is taken to respond on [−2, 2]
	units, inputs := layer.Rows, layer.Cols-1
	if inputs == 0 {
		layer.Zero()
		return
	}
	length := active * 0.7 * math.Pow(float64(units), 1/float64(inputs))
	for j := range units {
		w := layer.Row(j)[:inputs]
		kernel.Scale(length/math.Sqrt(kernel.Dot(w, w)), w)
		position := float64(2*j+1-units) / float64(max(1, units-1))
		layer.Set(j, inputs, position*math.Copysign(length, w[0]))
	}
}
