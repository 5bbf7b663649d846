package tune

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/network"
)

func TestRepeatedLevelsAreNotCopies(t *testing.T) {
	x, y := kernel.New(300, 2), kernel.New(300, 1)
	for i := range x.Rows {
		copy(x.Row(i), []float64{float64(i % 10), float64(i / 10 % 10)})
	}
	for i, first := range originals(x, y) {
		if first != i {
			t.Fatalf("row %d of a full design was taken for a copy of row %d", i, first)
		}
	}
}

func TestTunedWorkIsAtMostLinearInManyRows(t *testing.T) {
	perRow := func(rows int) int { return Options{Budget: memory.NewBudget(0)}.schedule(rows, 50, 1).wide.width }
	for rows := 100_000; rows < 5_000_000; rows *= 2 {
		if perRow(2*rows) > perRow(rows) {
			t.Errorf("the width grows from %d rows", rows)
		}
	}
}

// A network that says 0 everywhere errs only where the target is not 0.
func TestHardRowsFollowTheErrors(t *testing.T) {
	const rows, probes, width = 1000, 200, 80
	x, y, order := kernel.New(rows, 1), kernel.New(rows, 1), make([]int, rows)
	for i := range order {
		order[i] = i
		x.Set(i, 0, float64(i))
		y.Set(i, 0, float64(i%10/9))
	}
	tu := tuner{stage{team: kernel.NewTeam(t.Context(), 1), criterion: newCriterion(y), x: x, y: y}, order, spread(network.NewSpread(x)), nil}
	net := tu.spread.shapes()[0].hiddenLayer(tu.team, x.RowRange(0, 1), 1)
	net.Output = kernel.New(2, 1)

	var hard, hardProbes int
	seen := map[float64]bool{}
	for _, v := range tu.drawByError(net, size{rows, width, probes}).Data {
		if seen[v] = true; int(v)%10 == 9 && v < rows-probes {
			hard++
		} else if int(v)%10 == 9 {
			hardProbes++
		}
	}
	// By chance 6 would be hard rows and 2 hard probes; had the probes' targets counted, 12.
	if len(seen) != width || hard < 35 || hardProbes > 6 {
		t.Errorf("%d distinct rows, %d hard ones and %d hard probes", len(seen), hard, hardProbes)
	}
}

// The slopes come from the chain rule; differences of predictions check them.
func TestSlopes(t *testing.T) {
	team, x := kernel.NewTeam(t.Context(), 1), kernel.Random(30, 3, 1)
	for _, radial := range []bool{false, true} {
		sh := spread(network.NewSpread(x)).shapes()[0]
		sh.scaler.Square = radial
		net := sh.hiddenLayer(team, x.RowRange(0, 8), 1)
		net.Output = kernel.Random(9, 1, 2)
		got, mix := slopes(team, net, x, []float64{1}, 3), kernel.Random(30, 1, 3)
		for j := range 3 {
			const step = 1e-7
			moved := x.Clone()
			for i := range moved.Rows {
				moved.Row(i)[j] += step / sh.scaler.Gain[j]
			}
			change := net.Apply(team, moved)
			change.Add(-1, net.Apply(team, x))
			floats.Mul(change.Data, mix.Data)
			if want := math.Sqrt(change.SumSquares()/30) / step; math.Abs(got[j]-want) > 1e-5*want {
				t.Errorf("radial %v, input %d: slope %g, want %g", radial, j, got[j], want)
			}
		}
	}
}
