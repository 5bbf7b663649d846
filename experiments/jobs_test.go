package experiments

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/result"
)

func jobs(paper report.Paper, s harness.Settings) (all []harness.Job) {
	for _, e := range paper.Experiments {
		all = append(all, e.Jobs(s)...)
	}
	return all
}

func TestEveryPublishedAccuracyHasAJob(t *testing.T) {
	for _, quick := range []bool{false, true} {
		all := jobs(paper, harness.Settings{Quick: quick})
		for _, f := range paper.Figures() {
			want := !quick || !strings.Contains(f.ID, "000/") || strings.Contains(f.ID, "-1000/")
			for _, id := range []string{f.ID, cmp.Or(f.InferredID, f.ID)} {
				if _, err := harness.Select(all, []string{id}); (err == nil) != want {
					t.Errorf("quick %v: %s has a job: %v", quick, id, !want)
				}
			}
		}
	}
}

// measure runs the selected jobs, and checks that they drew the given figures.
func measure(t *testing.T, quick bool, selector string, figures ...string) map[string]result.Cell {
	t.Helper()
	run := harness.Settings{Data: data.Store{Offline: true}, Out: result.Dir(t.TempDir()), Seed: harness.DefaultSeed, Quick: quick, Threads: 2}
	selected, err := harness.Select(jobs(paper, run), []string{selector})
	if err != nil {
		t.Fatal(err)
	}
	runner := harness.Runner{Settings: run, Log: t.Output()}
	outcome, err := runner.Run(t.Context(), selected)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range outcome.Failures {
		if errors.Is(f.Err, data.ErrOffline) {
			t.Skipf("%s needs its data set in ANNET_DATA", selector)
		}
		t.Fatal(f.Jobs, f.Err)
	}
	for _, number := range figures {
		if _, err := os.Stat(run.Out.Figures("figure" + number + ".png")); err != nil {
			t.Error(err)
		}
	}
	return result.Index(outcome.Cells)
}

func within(t *testing.T, cells map[string]result.Cell, id string, low, high float64) {
	t.Helper()
	if c, ok := cells[id]; !ok || c.Value < low || c.Value > high {
		t.Errorf("%s is %v (measured: %v), want %v to %v", id, c.Value, ok, low, high)
	}
}

func TestSinc(t *testing.T) {
	cells := measure(t, false, "sinc", "1a", "1b")
	within(t, cells, "sinc/b-2L", 0, 1e-7)
	within(t, cells, "sinc/b-5L", 0.05, 0.3)
}

func TestXOR(t *testing.T) {
	cells := measure(t, false, "xor", "2a", "2b", "3a", "3b")
	within(t, cells, "xor/b-2L", 0, 1e-7)
	within(t, cells, "xor/b-5L", 0, 1e-7)
	// The split hides two of the four points from training, so most seeds must fail with it.
	within(t, cells, "xor/ffnet-2L/split", 51, 100)
	within(t, cells, "xor/ffnet-2L/whole", 0, 49)
}

func TestSpiral(t *testing.T) {
	within(t, measure(t, false, "spiral/b-3L", "4"), "spiral/b-3L/test", 99, 100)
}

// The linear classifier has no open choice, so it checks the data and the solver to the paper's last digit.
func TestLinearRowsAreThePapers(t *testing.T) {
	for _, set := range []string{"mnist", "cifar10"} {
		t.Run(set, func(t *testing.T) {
			cells := measure(t, false, set+"/linear")
			for _, id := range []string{set + "/linear/train", set + "/linear/test"} {
				printed, _ := paper.Published(id)
				if got, want := fmt.Sprintf("%.2f", cells[id].Value), fmt.Sprintf("%.2f", printed); got != want {
					t.Errorf("%s is %s, want %s", id, got, want)
				}
			}
		})
	}
}

func TestQuickCellIsMarked(t *testing.T) {
	cells := measure(t, true, "uci/pendigits/rm")
	within(t, cells, "uci/pendigits/rm", 90, 100)
	if c := cells["uci/pendigits/rm"]; paper.Judge(c) != report.None || c.Scored != 2000 || len(c.Provenance.Data) != 2 {
		t.Errorf("got %+v", c)
	}
}
