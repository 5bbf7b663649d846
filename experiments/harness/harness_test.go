package harness

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/annet/annet/experiments/result"
)

func TestSelect(t *testing.T) {
	jobs := []Job{
		{ID: "mnist/b-1000", Parts: []string{"train", "test"}, Cost: 3},
		{ID: "mnist/b-10000", Parts: []string{"train", "test"}, Cost: 4},
		{ID: "uci/letter/rm", Cost: 2},
		{ID: "uci/nursery/rm", Cost: 1},
	}
	for selectors, want := range map[string]string{
		"":                      "uci/nursery/rm uci/letter/rm mnist/b-1000 mnist/b-10000",
		"mnist/b-1000":          "mnist/b-1000",
		"mnist/":                "mnist/b-1000 mnist/b-10000",
		"*/b-10000/test":        "mnist/b-10000",
		"uci/*/rm uci/letter":   "uci/nursery/rm uci/letter/rm",
		"mnist/b-1":             `no cell matches "mnist/b-1"`,
		"uci uci/letter/rm/all": `no cell matches "uci/letter/rm/all"`,
	} {
		selected, err := Select(jobs, strings.Fields(selectors))
		var got []string
		for _, job := range selected {
			got = append(got, job.ID)
		}
		if err != nil {
			got = []string{err.Error()}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q selects %v, want %s", selectors, got, want)
		}
	}
}

func job(id, set string, do func() error) Job {
	return Job{ID: id, Data: set, Protocol: "once", Cost: 1, Run: func(_ context.Context, task *Task) ([]result.Cell, error) {
		task.Progress(0.5)
		return []result.Cell{{}}, do()
	}}
}

func succeed() error { return nil }

// recorder returns a runner that lacks the set "absent", and notes what it fetches and saves.
func recorder(events *[]string, log *strings.Builder) Runner {
	return Runner{
		Provenance: Machine(),
		Progress:   log,
		Fetch: func(_ context.Context, set string) (map[string]string, error) {
			*events = append(*events, "fetch "+set)
			if set == "absent" {
				return nil, errors.New("no such set")
			}
			return map[string]string{set: "digest"}, nil
		},
		Save: func(cells []result.Cell) error {
			*events = append(*events, "save "+cells[0].ID)
			return nil
		},
	}
}

func TestFailuresDoNotStopTheRest(t *testing.T) {
	var events []string
	var log strings.Builder
	out, err := recorder(&events, &log).Run(t.Context(), []Job{
		job("a/1", "absent", succeed),
		job("a/2", "there", func() error { return errors.New("too big") }),
		job("a/3", "there", succeed),
		job("a/4", "", func() error { panic("a bug") }),
		job("a/5", "absent", succeed),
		job("a/6", "", succeed),
	})
	if want := []string{"fetch absent", "fetch there", "save a/3", "save a/6"}; err != nil || !slices.Equal(events, want) {
		t.Errorf("did %v (%v), want %v", events, err, want)
	}
	if got, want := fmt.Sprint(out.Failures), "[{[a/1 a/5] no such set} {[a/2] too big} {[a/4] internal error: a bug"; !strings.HasPrefix(got, want) {
		t.Errorf("failures are %s, want %s", got, want)
	}
	if c := out.Cells[0]; c.Protocol != "once" || c.Provenance.Data["there"] != "digest" || c.Provenance.Go == "" || c.PeakBytes == 0 {
		t.Errorf("the cell is not filled in: %+v", c)
	}
	if text := log.String(); !strings.Contains(text, "[1/4] a/2 failed") || strings.ContainsAny(text, "\r\x1b") {
		t.Errorf("the log is not plain lines: %q", text)
	}
}

func TestCancellingKeepsWhatIsDone(t *testing.T) {
	var events []string
	ctx, cancel := context.WithCancel(t.Context())
	out, err := recorder(&events, new(strings.Builder)).Run(ctx, []Job{
		job("a/1", "", succeed),
		job("a/2", "", func() error { cancel(); return ctx.Err() }),
		job("a/3", "", succeed),
	})
	if !errors.Is(err, context.Canceled) || out.Left != 2 || len(out.Failures) != 0 || !slices.Equal(events, []string{"save a/1"}) {
		t.Errorf("did %v, leaving %d, with %v and %v", events, out.Left, out.Failures, err)
	}
}

func TestFailingToSaveStopsTheRun(t *testing.T) {
	full := errors.New("disk full")
	runner := recorder(new([]string), new(strings.Builder))
	runner.Save = func([]result.Cell) error { return full }
	out, err := runner.Run(t.Context(), []Job{job("a/1", "", succeed), job("a/2", "", succeed)})
	if !errors.Is(err, full) || len(out.Cells) != 1 {
		t.Errorf("got %d cells and %v, want the unsaved one and the error", len(out.Cells), err)
	}
}

func TestTimeLeft(t *testing.T) {
	jobs := []Job{{ID: "a/1", Cost: 4000}, {ID: "a/2", Cost: 4000}}
	d := newDisplay(io.Discard, jobs)
	d.start(jobs[0])
	d.advance(0.9)
	d.finish(nil, nil)
	const want = "6m40s left, ~1h13m20s in all"
	d.spent, d.began, d.started = 0, d.advanced.Add(-time.Hour), d.advanced.Add(-time.Hour)
	if got := d.times(d.advanced); got != want {
		t.Errorf("after an hour and nine tenths of the first job: got %q, want %q", got, want)
	}
}
