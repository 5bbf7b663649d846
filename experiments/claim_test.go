package experiments

import (
	"cmp"
	"regexp"
	"strings"
	"testing"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/result"
)

// agreeing returns a full run in which every claim holds: the paper's own
// figures, but for an ANnet that keeps up on Nursery and Letter.
func agreeing() report.Cells {
	cells := make(report.Cells)
	for _, f := range paper.Figures() {
		cells[f.ID] = result.Cell{Measure: result.Accuracy, Value: f.Value}
		cells[cmp.Or(f.InferredID, f.ID)] = cells[f.ID]
	}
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

const holds, inPart, fails = "holds", "holds in part", "does not hold"

// outcomes returns what the terminal says of each claim, under the literal and the inferred reading.
func outcomes(t *testing.T, cells report.Cells) (all [][2]string) {
	_, table, _ := strings.Cut(printed(t, cells.Under("")), "The paper's claims")
	for _, e := range paper.Experiments {
		for _, c := range e.Claims {
			row := [2]string{"not run", "not run"}
			if found := regexp.MustCompile(regexp.QuoteMeta(c.Says) + `  +(.+?)  +(.+)`).FindStringSubmatch(table); found != nil {
				row = [2]string(found[1:])
			}
			all = append(all, row)
		}
	}
	return all
}

func TestClaimsAreJudgedUnderEachReading(t *testing.T) {
	const peak = 4
	for id, want := range map[string][2]string{"mnist/a-10000/test": {inPart, holds}, "mnist/a-10000-inferred/test": {holds, inPart}} {
		cells := agreeing()
		c := cells[id]
		c.Value = 95
		cells[id] = c
		if got := outcomes(t, cells)[peak]; got != want {
			t.Errorf("with %s raised, the claim %q; want %q", id, got, want)
		}
	}
}

func TestEachClaimFlipsWithItsCells(t *testing.T) {
	const sinc, xor, spiral, rivals, peak, gain = 0, 1, 2, 3, 4, 5
	type values = map[string]float64
	for _, test := range []struct {
		claim  int
		values values
		want   string
	}{
		{sinc, values{"sinc/b-2L": 0.0099, "sinc/b-5L": 0.01}, holds},
		{sinc, values{"sinc/b-2L": 0.01}, inPart},
		{sinc, values{"sinc/b-5L": 0.0099}, inPart},
		{sinc, values{"sinc/b-2L": 1, "sinc/b-5L": 0}, fails},
		{xor, values{"xor/b-5L": 0.5}, inPart},
		{xor, values{"xor/ffnet-2L/split": 50}, inPart},
		{xor, values{"xor/ffnet-5L/whole": 0}, inPart},
		{xor, values{"xor/b-2L": 1, "xor/ffnet-5L/split": 0, "xor/ffnet-2L/whole": 0}, fails},
		{spiral, values{"spiral/b-3L/test": 95, "spiral/b-3L-small/test": 33}, holds},
		{spiral, values{"spiral/b-3L/test": 94.9}, inPart},
		{spiral, values{"spiral/b-3L/train": 40, "spiral/b-3L/test": 40}, fails},
		{rivals, values{"uci/letter/b-2L": 95.14}, holds},
		{rivals, values{"uci/letter/b-2L": 50, "uci/letter/a-3L": 99}, holds},
		{rivals, values{"uci/letter/b-2L": 95.13, "uci/letter/tuned": 100}, inPart},
		{rivals, values{"uci/letter/rm": 99.5}, inPart},
		{rivals, values{
			"uci/nursery/b-2L": 90, "uci/letter/b-2L": 90, "uci/optdigits/b-3L": 90, "uci/optdigits/rm": 100,
			"uci/pendigits/a-2L": 90, "uci/pendigits/b-2L": 90, "uci/pendigits/b-3L": 90,
		}, fails},
		{peak, values{"mnist/a-10000/test": 92.71}, inPart},
		{peak, values{"mnist/a-1000/test": 93}, inPart},
		{peak, values{"mnist/a-27000/test": 93}, fails},
		{gain, values{"cifar10/b-25000/test": 52.15, "cifar10/tuned/test": 90}, holds},
		{gain, values{"cifar10/b-25000/test": 52.16}, fails},
		{gain, values{"cifar10/linear/test": 42.59}, fails},
	} {
		cells := agreeing()
		for id, value := range test.values {
			c := cells[id]
			c.ID, c.Scope, c.Value = id, result.Full, value
			cells[id] = c
		}
		for i, got := range outcomes(t, cells) {
			want := holds
			if i == test.claim {
				want = test.want
			}
			if got[0] != want {
				t.Errorf("with %v, claim %d %s; want: %s", test.values, i, got[0], want)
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
		for _, cells := range []report.Cells{short, missing} {
			if got := outcomes(t, cells)[i][0]; got != "not run" {
				t.Errorf("without a full %s, the claim %s", id, got)
			}
		}
	}
}
