package harness

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/cache"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
)

func caching(t *testing.T, root string) Runner {
	out := result.Dir(t.TempDir())
	return Runner{
		Log: io.Discard, Settings: Settings{Out: out}, Cache: cache.Open(root, "program", false, func(error) {}),
	}
}

// summing is a job of three pieces and a figure. It counts the pieces that it computes, and fails at the given one.
func summing(computed *int, failAt int) []Job {
	run := func(ctx context.Context, task *Task) ([]result.Cell, error) {
		var cell result.Cell
		for i, name := range []string{"a", "b", "c"} {
			piece, err := Once(ctx, task.Work, name, func() (float64, error) {
				if i == failAt {
					return 100, errors.New("failed")
				}
				*computed++
				return float64(i + 1), nil
			})
			if err != nil {
				return nil, err
			}
			cell.Value += piece
		}
		return []result.Cell{cell}, task.Draw("f.png", figure.Montage{})
	}
	return []Job{{ID: "a/sum", Memory: 1, Run: run}}
}

func TestAJobCarriesOnAndIsThenReusedWhole(t *testing.T) {
	root, computed := t.TempDir(), 0
	step := func(before State, failAt, wantComputed int) (Runner, Outcome) {
		t.Helper()
		r := caching(t, root)
		jobs := summing(&computed, failAt)
		state := r.State(jobs[0])
		out, err := r.Run(t.Context(), jobs)
		if err != nil || state != before || computed != wantComputed {
			t.Fatalf("from state %d, computed %d pieces (%v); want %d and %d", state, computed, err, before, wantComputed)
		}
		return r, out
	}
	step(ToDo, 2, 2)
	_, resumed := step(Begun, -1, 3)
	r, reused := step(Done, 0, 3)

	first, again := resumed.Cells[0], reused.Cells[0]
	if first.Value != 6 || first.Reused.Whole || !again.Reused.Whole || !again.Reused.Computed.Equal(first.Reused.Computed) {
		t.Errorf("got %v, marked %+v and then %+v", first.Value, first.Reused, again.Reused)
	}
	if again.Reused = first.Reused; !reflect.DeepEqual(first, again) {
		t.Errorf("the cell came back as\n%+v, not\n%+v", again, first)
	}
	if file, err := os.ReadFile(r.Out.Figures("f.png")); !bytes.HasPrefix(file, []byte("\x89PNG")) {
		t.Errorf("the new folder has the figure %q (%v)", file, err)
	}
	if entries, _ := filepath.Glob(filepath.Join(root, "*", "*")); len(entries) != 1 {
		t.Errorf("the row has not replaced its pieces: %v", entries)
	}
}

func TestAJobThatOnlyDrawsSaysWhere(t *testing.T) {
	root := t.TempDir()
	uncached := caching(t, root)
	uncached.Cache = nil
	for _, r := range []Runner{uncached, caching(t, root), caching(t, root)} { // the last reuses it
		jobs := summing(new(int), -1)
		sum := jobs[0].Run
		jobs[0].Run = func(ctx context.Context, task *Task) ([]result.Cell, error) {
			_, err := sum(ctx, task)
			return nil, err
		}
		if out, err := r.Run(t.Context(), jobs); err != nil || !reflect.DeepEqual(out.Drawn, []string{r.Out.Figures("f.pdf"), r.Out.Figures("f.png")}) {
			t.Errorf("drew %q (%v)", out.Drawn, err)
		}
	}
}

func TestAFullDiskLosesNoResult(t *testing.T) {
	file, computed := filepath.Join(t.TempDir(), "file"), 0
	if err := os.WriteFile(file, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	r := caching(t, file)
	if out, err := r.Run(t.Context(), summing(&computed, -1)); err != nil || len(out.Cells) != 1 {
		t.Errorf("without room for the cache: %+v, %v", out, err)
	}

	r = caching(t, t.TempDir())
	r.Save = func([]result.Cell) error { return errors.New("disk full") }
	jobs := summing(&computed, -1)
	if _, err := r.Run(t.Context(), jobs); err == nil || r.State(jobs[0]) != Done {
		t.Errorf("without room for the results, the row is not cached (%v)", err)
	}
}

func TestTheKeyHoldsWhatDeterminesTheDigits(t *testing.T) {
	type question struct {
		Runner
		job Job
	}
	key := func(change func(*question)) string {
		q := question{job: Job{ID: "a/b", Memory: 1000, Data: data.Entry{Files: []data.File{{SHA256: "00"}}}}}
		change(&q)
		return q.key(q.job)
	}
	for name, c := range map[string]struct {
		change  func(*question)
		matters bool
	}{
		"id":            {func(q *question) { q.job.ID = "a/c" }, true},
		"protocol":      {func(q *question) { q.job.Protocol = "twice" }, true},
		"settings":      {func(q *question) { q.Quick = true }, true},
		"seed":          {func(q *question) { q.Seed++ }, true},
		"data":          {func(q *question) { q.job.Data.Files[0].SHA256 = "01" }, true},
		"little memory": {func(q *question) { q.MaxMemory = 2000 }, true},
		"ample memory":  {func(q *question) { q.MaxMemory = 1e6 }, false},
		"threads":       {func(q *question) { q.Threads++ }, false},
		"folder":        {func(q *question) { q.Out = "elsewhere" }, false},
	} {
		if changed := key(c.change) != key(func(*question) {}); changed != c.matters {
			t.Errorf("%s changes the key: %v", name, changed)
		}
	}
}

func TestOverlappingTasksShareTheTime(t *testing.T) {
	var clock result.Time
	m := &Meter{read: func() result.Time { return clock }}
	pass := func(cpu, wall float64) { clock = Sum(clock, result.Time{CPU: cpu, Wall: wall}) }
	pass(9, 9) // nobody's
	stopA := m.Start()
	pass(1, 1)
	stopB := m.Start()
	pass(4, 2)
	a := stopA()
	pass(3, 3)
	if b := stopB(); a != (result.Time{CPU: 3, Wall: 2}) || b != (result.Time{CPU: 5, Wall: 4}) {
		t.Errorf("got %v and %v", a, b)
	}
}

func BenchmarkMeter(b *testing.B) {
	for m := NewMeter(); b.Loop(); {
		m.Start()()
	}
}
