package report

import (
	"testing"

	"github.com/annet/annet/experiments/result"
)

// agreeing returns a full run in which every claim holds: the paper's own
// figures, but for an ANnet that keeps up on Nursery and Letter.
func agreeing() index {
	cells := printed()
	for id, value := range map[string]float64{"spiral/b-3L/train": 100, "spiral/b-3L/test": 100, "uci/nursery/b-2L": 98, "uci/letter/b-2L": 97} {
		cells[id] = result.Cell{Measure: result.Accuracy, Value: value}
	}
	for id, value := range map[string]float64{"sinc/b-2L": 1e-10, "sinc/b-5L": 0.1, "xor/b-2L": 0, "xor/b-5L": 0} {
		cells[id] = result.Cell{Measure: result.LargestError, Value: value}
	}
	for _, id := range []string{"2L/split", "2L/whole", "5L/split", "5L/whole"} {
		cells["xor/ffnet-"+id] = result.Cell{Measure: result.Failures, Value: 51, Fits: 100}
	}
	for id, c := range cells {
		c.ID, c.Scope, c.Scored, c.Fits = id, result.Full, 10000, max(1, c.Fits)
		cells[id] = c
	}
	return cells
}

func TestEachClaimFlipsWithItsCells(t *testing.T) {
	const sinc, xor, spiral, rivals, peak, gain = 0, 1, 2, 3, 4, 5
	type values = map[string]float64
	for _, test := range []struct {
		claim  int
		values values
		want   Outcome
	}{
		{sinc, values{"sinc/b-2L": 0.0099, "sinc/b-5L": 0.01}, Holds},
		{sinc, values{"sinc/b-2L": 0.01}, HoldsInPart},
		{sinc, values{"sinc/b-5L": 0.0099}, HoldsInPart},
		{sinc, values{"sinc/b-2L": 1, "sinc/b-5L": 0}, DoesNotHold},
		{xor, values{"xor/b-5L": 0.5}, HoldsInPart},
		{xor, values{"xor/ffnet-2L/split": 50}, HoldsInPart},
		{xor, values{"xor/ffnet-5L/whole": 0}, HoldsInPart},
		{xor, values{"xor/b-2L": 1, "xor/ffnet-5L/split": 0, "xor/ffnet-2L/whole": 0}, DoesNotHold},
		{spiral, values{"spiral/b-3L/test": 95, "spiral/b-3L-small/test": 33}, Holds},
		{spiral, values{"spiral/b-3L/test": 94.9}, HoldsInPart},
		{spiral, values{"spiral/b-3L/train": 40, "spiral/b-3L/test": 40}, DoesNotHold},
		{rivals, values{"uci/letter/b-2L": 95.14}, Holds},
		{rivals, values{"uci/letter/b-2L": 50, "uci/letter/a-3L": 99}, Holds},
		{rivals, values{"uci/letter/b-2L": 95.13, "uci/letter/tuned": 100}, HoldsInPart},
		{rivals, values{"uci/letter/rm": 99.5}, HoldsInPart},
		{rivals, values{
			"uci/nursery/b-2L": 90, "uci/letter/b-2L": 90, "uci/optdigits/b-3L": 90, "uci/optdigits/rm": 100,
			"uci/pendigits/a-2L": 90, "uci/pendigits/b-2L": 90, "uci/pendigits/b-3L": 90,
		}, DoesNotHold},
		{peak, values{"mnist/a-10000/test": 92.71}, HoldsInPart},
		{peak, values{"mnist/a-1000/test": 93}, HoldsInPart},
		{peak, values{"mnist/a-27000/test": 93}, DoesNotHold},
		{gain, values{"cifar10/b-25000/test": 52.15, "cifar10/tuned/test": 90}, Holds},
		{gain, values{"cifar10/b-25000/test": 52.16}, DoesNotHold},
		{gain, values{"cifar10/linear/test": 42.59}, DoesNotHold},
	} {
		cells := agreeing()
		for id, value := range test.values {
			c := cells[id]
			c.ID, c.Scope, c.Value = id, result.Full, value
			cells[id] = c
		}
		for i, c := range Claims(cells.under("")) {
			want := Holds
			if i == test.claim {
				want = test.want
			}
			if c.Outcome() != want {
				t.Errorf("with %v, %q %s; want: %s", test.values, c.Says, c.Outcome(), want)
			}
		}
	}
}

func TestAClaimNeedsAllItsCellsInFull(t *testing.T) {
	for i, id := range []string{"sinc/b-5L", "xor/ffnet-5L/whole", "spiral/b-3L/train", "uci/nursery/ffnet", "mnist/a-10000/test", "cifar10/b-1000/test"} {
		short, missing := agreeing(), agreeing()
		c := short[id]
		c.Scope = result.Quick
		short[id] = c
		delete(missing, id)
		for _, cells := range []index{short, missing} {
			if got := claims(cells)[i].Outcome(); got != NotRun {
				t.Errorf("without a full %s, the claim %s", id, got)
			}
		}
	}
}
