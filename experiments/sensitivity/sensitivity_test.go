package sensitivity

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/cifar10/cifar10"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/mnist/mnist"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/experiments/spiral/spiral"
	"github.com/annet/annet/experiments/uci/uci"
	"github.com/annet/annet/internal/kernel"
)

// newStudy has the given rows in the place of Letter's.
func newStudy(t *testing.T, letter *data.Set) *Study {
	return &Study{
		Settings:  harness.Settings{Data: data.Store{Dir: t.TempDir(), Offline: true}, Out: result.Dir(t.TempDir()), Seed: 3, Threads: 2},
		TimeLimit: time.Minute, loaded: map[string]samples{"letter": {train: letter}},
	}
}

func try(ctx context.Context, st *Study, subject Subject, setting Setting) ([]result.Cell, error) {
	return st.job(subject, setting).Run(ctx, harness.NewTask(st.Out))
}

func ids(plan []Subject) (all []string) {
	for _, job := range new(Study).Jobs(plan) {
		all = append(all, job.ID)
	}
	slices.Sort(all)
	return all
}

func TestThePlanIsSoundAndWithinItsBudget(t *testing.T) {
	main, seconds := []harness.Job(nil), 0.0
	for _, e := range []report.Experiment{spiral.Experiment, uci.Experiment, mnist.Experiment, cifar10.Experiment} {
		main = append(main, e.Jobs(harness.Settings{})...)
	}
	for _, subject := range Plan() {
		inMain := slices.ContainsFunc(main, func(j harness.Job) bool { return j.ID == subject.ID && slices.Equal(j.Parts, subject.Parts()) })
		if !inMain && subject.Settings[0].Choice != Spectrum {
			t.Errorf("%s is no job of the main run", subject.ID)
		}
		seen := make(map[Reading]bool)
		for _, setting := range subject.Settings {
			if seen[setting.Reading] {
				t.Errorf("%s repeats a reading", setting.ID(subject))
			}
			if cfg := new(Study).config(subject, setting.Reading, 9000); cfg.Memory(9000, 8, 4) == 0 && setting.Choice != Spectrum {
				t.Errorf("%s is no valid network", setting.ID(subject))
			}
			seen[setting.Reading], seconds = true, seconds+subject.seconds
		}
		if i := slices.IndexFunc(Grid(), func(s Setting) bool { return !slices.Contains(subject.Settings, s) }); subject.Searched() && i >= 0 {
			t.Errorf("%s lacks %s", subject.ID, Grid()[i].Words)
		}
	}
	if all := ids(Plan()); len(all) != len(slices.Compact(all)) {
		t.Error("two trials have one id")
	}
	if seconds > 540 {
		t.Errorf("the plan is expected to take %.0f s, which leaves no slack in ten minutes", seconds)
	}
}

func TestSelect(t *testing.T) {
	for selector, want := range map[string]string{
		"gain/uci/letter/b-3L":           "default/uci/letter/b-3L gain/uci/letter/b-3L/0.5 gain/uci/letter/b-3L/2",
		"cut-off/mnist/linear/1e4/train": "cut-off/mnist/linear/1e4 default/mnist/linear",
		"mnist/a-5000/test":              "scaling/mnist/a-5000/raw",
		"spectrum":                       "spectrum/uci/letter/all spectrum/uci/nursery/all",
	} {
		if plan, err := Select(Plan(), []string{selector}); err != nil || strings.Join(ids(plan), " ") != want {
			t.Errorf("%s selects %v: %v", selector, ids(plan), err)
		}
	}
	if plan, _ := Select(Plan(), []string{"search/uci/*/a-3L"}); len(ids(plan)) != 4*len(Grid()) {
		t.Errorf("the search selects %v", ids(plan))
	}
	if _, err := Select(Plan(), []string{"gain", "uci/letter/rm"}); err == nil || !strings.Contains(err.Error(), "uci/letter/rm") {
		t.Errorf("got %v", err)
	}
}

// The oracle is a plain fit on the main run's first fold.
func TestEachChoiceReachesTheFit(t *testing.T) {
	set := data.Spirals(200, 1, 1)
	set.Name = "letter"
	st := newStudy(t, set)
	for _, c := range []struct {
		Setting
		cfg annet.Config
	}{
		{Unvaried, annet.Config{Variant: annet.A}},
		{raw, annet.Config{Variant: annet.A}},
		{zScore, annet.Config{Variant: annet.A, Scaling: annet.ZScore}},
		{gains(1e-4)[0], annet.Config{Variant: annet.A, Gain: 1e-4}},
		{cutOffs(1e6)[0], annet.Config{Variant: annet.A, CutOff: 1e6}},
		{combine(zScore, uniform, inputNorm), annet.Config{Variant: annet.A, Scaling: annet.ZScore, Random: annet.Uniform, Divisor: annet.InputNorm}},
		{byStride, annet.Config{Variant: annet.B, Condensing: annet.ByStride}},
	} {
		c.cfg.Hidden, c.cfg.Seed = []int{40}, st.Seed
		train, test := set.Split(data.StratifiedFolds(set.Labels, 10, 10, st.Seed)[0])
		if c.Raw {
			train, test = train.Unscaled(), test.Unscaled()
		}
		_, want, err := protocol.HoldOut(t.Context(), train, test, c.cfg)
		if err != nil {
			t.Fatal(err)
		}
		got, err := try(t.Context(), st, Subject{ID: "uci/letter/x", Variant: c.cfg.Variant, Hidden: []int{40}, Folds: 1}, c.Setting)
		if err != nil || got[0].Value != want[1].Value || got[0].Solver.Rank != want[1].Solver.Rank || got[0].Solver.CutOff != want[1].Solver.CutOff {
			t.Errorf("%s: got %+v, want %+v: %v", c.Words, got, want[1], err)
		}
	}
}

func TestASettingThatCannotBeFittedIsRecorded(t *testing.T) {
	const rows = 15000 // noise is of full rank, and this much of it would take minutes
	noise := &data.Set{X: mat.NewDense(rows, 8, kernel.Random(rows, 8, 1).Data), Labels: slices.Repeat([]int{0, 1}, rows/2), Classes: []string{"0", "1"}}
	small := data.Spirals(50, 1, 1)
	for _, c := range []struct {
		set     *data.Set
		subject Subject
		limit   time.Duration
		setting Setting
		want    string
	}{
		{small, Subject{Variant: annet.B, Layers: 12}, time.Minute, gains(1e-12)[0], "zero to working precision"},
		{noise, Subject{Variant: annet.B}, time.Millisecond, undivided, "took more than 1ms"},
	} {
		st := newStudy(t, c.set)
		st.TimeLimit, c.subject.ID, c.subject.Folds = c.limit, "uci/letter/x", 1
		cells, err := try(t.Context(), st, c.subject, c.setting)
		if err != nil || len(cells) != 1 || cells[0].Measure != result.Failures || !strings.Contains(cells[0].Warnings[0], c.want) {
			t.Fatalf("want %q, got %+v: %v", c.want, cells, err)
		}
		cells[0].ID = c.setting.ID(c.subject)
		if _, err := result.File(t.TempDir()+"/cells.json").Store(cells, func([]result.Cell) error { return nil }); err != nil {
			t.Error(err)
		}
	}
}

func TestTheAllowanceIsAFindingAndOtherLimitsAreNot(t *testing.T) {
	const rows = 150_000 // the first basis alone is over the allowance
	set := &data.Set{X: mat.NewDense(rows, 1, kernel.Random(rows, 1, 1).Data), Labels: slices.Repeat([]int{0, 1}, rows/2), Classes: []string{"0", "1"}}
	st, subject := newStudy(t, set), Subject{ID: "uci/letter/x", Variant: annet.B, Folds: 1}
	if cells, err := try(t.Context(), st, subject, zScore); err != nil || !strings.Contains(cells[0].Warnings[0], "1.0 GB") {
		t.Errorf("got %+v: %v", cells, err)
	}
	st.MaxMemory = 1e6
	if _, err := try(t.Context(), st, subject, zScore); !errors.As(err, new(*annet.MemoryError)) {
		t.Errorf("under the user's limit: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := try(ctx, st, subject, zScore); !errors.Is(err, context.Canceled) {
		t.Errorf("when interrupted: %v", err)
	}
	if _, err := try(t.Context(), st, Subject{ID: "uci/nursery/x", Folds: 1}, Unvaried); !errors.As(err, new(*data.MissingError)) {
		t.Errorf("without the data: %v", err)
	}
}

func TestSpectra(t *testing.T) {
	st := newStudy(t, data.Spirals(40, 1, 1))
	if _, err := try(t.Context(), st, Subject{ID: "uci/letter/all", Folds: 1}, Setting{Choice: Spectrum}); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(st.Out.Figures(SpectrumFigure("letter"))); err != nil {
		t.Error(err)
	}
	if p := spectrumLine("", 0, []float64{8, 1, 0, 0}, 2).Points; len(p) != 3 || p[0].Y != 4 || p[1].X != 2 || p[2].Y != 0.1 {
		t.Errorf("points %v", p)
	}
}
