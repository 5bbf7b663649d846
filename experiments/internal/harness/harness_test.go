package harness

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/annet/annet/data"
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
	return Job{ID: id, Data: data.Entry{Name: set, Files: []data.File{{Name: "empty", SHA256: emptyDigest}}}, Protocol: "once", Cost: 1, Run: func(_ context.Context, task *Task) ([]result.Cell, error) {
		task.Progress(0.5)
		return []result.Cell{{}}, do()
	}}
}

func succeed() error { return nil }

// recorder returns a runner that has only the set "there", and notes what it saves.
func recorder(t *testing.T, events *[]string, log *strings.Builder) Runner {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"there/empty": {}}); err != nil {
		t.Fatal(err)
	}
	return Runner{Settings: Settings{Data: data.Store{Dir: dir, Offline: true}}, Log: log, Save: func(cells []result.Cell) error {
		*events = append(*events, "save "+cells[0].ID)
		return nil
	}}
}

var emptyDigest = fmt.Sprintf("%x", sha256.Sum256(nil))

func TestFailuresDoNotStopTheRest(t *testing.T) {
	var events []string
	var log strings.Builder
	out, err := recorder(t, &events, &log).Run(t.Context(), []Job{
		job("a/1", "absent", succeed),
		job("a/2", "there", func() error { return errors.New("too big") }),
		job("a/3", "there", succeed),
		job("a/4", "", func() error { panic("a bug") }),
		job("a/5", "absent", succeed),
		job("a/6", "", succeed),
	})
	if want := []string{"save a/3", "save a/6"}; err != nil || !slices.Equal(events, want) {
		t.Errorf("did %v (%v), want %v", events, err, want)
	}
	if got, want := fmt.Sprint(out.Failures), `(?s)^..\[a/1 a/5\] .*absent.* .\[a/2\] too big. .\[a/4\] internal error: a bug`; !regexp.MustCompile(want).MatchString(got) {
		t.Errorf("failures are %s, want %s", got, want)
	}
	if c := out.Cells[0]; c.Protocol != "once" || c.Provenance.Data["empty"] != emptyDigest || c.Provenance.Go == "" || c.PeakBytes == 0 {
		t.Errorf("the cell is not filled in: %+v", c)
	}
	if text := log.String(); !strings.Contains(text, "[1/4] a/2 failed") || strings.ContainsAny(text, "\r\x1b") {
		t.Errorf("the log is not plain lines: %q", text)
	}
}

func TestCancellingKeepsWhatIsDone(t *testing.T) {
	var events []string
	ctx, cancel := context.WithCancel(t.Context())
	out, err := recorder(t, &events, new(strings.Builder)).Run(ctx, []Job{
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
	runner := recorder(t, new([]string), new(strings.Builder))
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
