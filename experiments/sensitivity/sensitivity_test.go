package sensitivity

import (
	"context"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/method/svm"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/mattest"
)

// newStudy has a few rows of spirals in the place of every UCI set.
func newStudy(t *testing.T) (*Study, *data.Set) {
	set := data.Spirals(30, 3, 1)
	st := &Study{
		Settings: harness.Settings{Data: data.Store{Dir: t.TempDir(), Offline: true}, Out: result.Dir(t.TempDir()), Seed: 3, Threads: 2},
		loaded:   map[string][2]*data.Set{"nursery": {set}, "letter": {set}, "optdigits": {set}, "pendigits": {set}},
	}
	return st, set
}

func find(t *testing.T, id string) trial {
	t.Helper()
	for _, trial := range plan() {
		if trial.id() == id {
			return trial
		}
	}
	t.Fatalf("no trial %s", id)
	return trial{}
}

func TestSelectors(t *testing.T) {
	for selector, want := range map[string]string{
		"gain/uci/letter/b-3L":             "default/uci/letter/b-3L gain/uci/letter/b-3L/0.5 gain/uci/letter/b-3L/2",
		"cut-off/cifar10/linear/1e4/train": "cut-off/cifar10/linear/1e4 default/cifar10/linear",
		"cifar10/a-5000/test":              "class-factor/cifar10/a-5000/inferred class-factor/cifar10/a-5000/pinv-b",
		"default/spiral":                   "default/spiral/b-3L",
		"spectrum/*/*/b-3L":                "spectrum/uci/letter/b-3L/1e6 spectrum/uci/nursery/b-3L/1e6",
	} {
		jobs, err := new(Study).Jobs(selector)
		var ids []string
		for _, job := range jobs {
			ids = append(ids, job.ID)
		}
		if slices.Sort(ids); err != nil || strings.Join(ids, " ") != want {
			t.Errorf("%s selects %v: %v", selector, ids, err)
		}
	}
	if _, err := new(Study).Jobs("gain", "uci/letter/rm"); err == nil || !strings.Contains(err.Error(), "uci/letter/rm") {
		t.Errorf("got %v", err)
	}
}

func TestNoTwoTrialsShareAnID(t *testing.T) {
	seen := make(map[string]bool)
	for _, trial := range plan() {
		if seen[trial.id()] {
			t.Error(trial.id())
		}
		seen[trial.id()] = true
	}
}

// The oracle is a plain fit on the main run's first fold.
func TestEachSettingReachesTheFit(t *testing.T) {
	st, set := newStudy(t)
	train, test := set.Split(data.StratifiedFolds(set.Labels, 10, 10, st.Seed)[0])
	norm := func(x mat.Matrix) float64 {
		var svd mat.SVD
		svd.Factorize(x, mat.SVDNone)
		return svd.Values(nil)[0]
	}
	var withOnes mat.Dense
	withOnes.Augment(mat.NewVecDense(len(train.Labels), slices.Repeat([]float64{1}, len(train.Labels))), train.X)
	for id, cfg := range map[string]annet.Config{
		"gain/uci/letter/a-2L/1e-4":                         {Variant: annet.A, Hidden: []int{500}, Gain: 1e-4},
		"cut-off/uci/letter/b-3L/1e6":                       {Variant: annet.B, Layers: 3, CutOff: 1e6},
		"search/uci/letter/a-2L/z-score_uniform_input-norm": {Variant: annet.A, Hidden: []int{500}, Scaling: annet.ZScore, Random: annet.Uniform, Divisor: annet.InputNorm},
		"class-factor/uci/letter/a-2L/none":                 {Variant: annet.InferredA, Hidden: []int{500}, Divisor: annet.NoDivisor},
		"b-open/uci/letter/b-3L/one-norm":                   {Variant: annet.B, Layers: 3, Gain: norm(&withOnes) / mat.Norm(&withOnes, 1)},
		"b-open/uci/letter/b-3L/before-ones":                {Variant: annet.B, Layers: 3, Gain: norm(&withOnes) / norm(train.X)},
	} {
		cfg.Seed = st.Seed
		net, err := annet.FitClassifier(t.Context(), train.X, train.Labels, cfg)
		if err != nil {
			t.Fatal(err)
		}
		want, _ := protocol.Score(t.Context(), net, test)
		trial := find(t, id)
		trial.folds = 1
		got, err := st.job(trial).Run(t.Context(), harness.NewTask(st.Out))
		if err != nil || got[0].Value != want || got[0].Solver.Rank != net.Report().Rank || got[0].Solver.CutOff != net.Report().CutOff {
			t.Errorf("%s: got %+v, want %g and %+v: %v", id, got, want, net.Report(), err)
		}
	}
}

func TestUnitsAndKernels(t *testing.T) {
	set := &data.Set{X: mat.NewDense(3, 2, []float64{0, 9, 3, 9, 6, 9}), Labels: make([]int, 3)}
	for id, want := range map[string][]float64{
		"b-open/uci/optdigits/b-2L/plus-minus-one": {-1, 0, 0, 0, 1, 0},
		"b-open/uci/optdigits/b-2L/z-score":        {-math.Sqrt(1.5), 0, 0, 0, math.Sqrt(1.5), 0},
		"b-open/uci/optdigits/b-2L/levels":         {0.1, 1, 0.4, 1, 0.7, 1},
	} {
		if got := new(Study).reading(find(t, id)).units(set); !mat.EqualApprox(got, mat.NewDense(3, 2, want), 1e-12) {
			t.Errorf("%s gives %v", id, got.RawMatrix().Data)
		}
	}
	cubic := new(Study).reading(find(t, "svm-poly/uci/letter/svm-poly/libsvm-cubic")).grid(16)[0].Learner(0, 1)
	if want := (svm.Poly{C: 1, Degree: 3, Gamma: 1. / 16, Homogeneous: true, Threads: 1}); cubic != want {
		t.Errorf("LIBSVM's default is %+v", cubic)
	}
}

// Given InferredA's own B₁ and B₂, a sketch must find its weights.
func TestASketchCanBeInferredA(t *testing.T) {
	_, set := newStudy(t)
	cfg := annet.Config{Variant: annet.InferredA, Hidden: []int{8, 4}, Seed: 1}
	net, err := annet.FitClassifier(t.Context(), set.X, set.Labels, cfg)
	if err != nil {
		t.Fatal(err)
	}
	want := net.Weights()
	sameDraws := func(s *sketch) (b1, b2 kernel.Mat) { // three classes, and so three independent rows of sums
		x := s.top()
		b1 = s.solve(lstsq.Stored(s.times(x.T(), s.y)), kernel.FromDense(want[0]))
		b1.Scale(s.norm(x))
		h := s.times(x, kernel.FromDense(want[0]))
		kernel.Atan(h.Data)
		return b1, s.solve(lstsq.Stored(s.times(h.T(), s.y)), kernel.FromDense(want[1]))
	}
	model, err := sketch{Config: cfg, rule: chain(sameDraws, func(*sketch, kernel.Mat, kernel.Mat) float64 { return 1 })}.Learn(t.Context(), set.X, set.Labels)
	if err != nil {
		t.Fatal(err)
	}
	s := model.(*sketch)
	for k, got := range []kernel.Mat{s.net.Hidden[0].Whole(s.solver.Team), s.net.Hidden[1].Whole(s.solver.Team), s.net.Output} {
		if d := mattest.Distance(got, kernel.FromDense(want[k])); !(d < 1e-4) {
			t.Errorf("W%d is off by %.2g", k+1, d)
		}
	}
	b, n := kernel.Random(3, 4, 1), kernel.Random(8, 4, 2)
	if d := mattest.Distance(s.times(s.timesPinv(b, n), n), b); !(d < 1e-10) {
		t.Errorf("b·pinv(n)·n is off b by %.2g", d)
	}
}

// A spy keeps the weights of the network that it fits.
type spy struct {
	annet.Config
	weights *[]*mat.Dense
}

func (s spy) Learn(ctx context.Context, x mat.Matrix, labels []int) (annet.Labeller, error) {
	net, err := annet.FitClassifier(ctx, x, labels, s.Config)
	if err == nil {
		*s.weights = net.Weights()
	}
	return net, err
}

// The protocol's folds follow the labels, so the held-out ones are changed only once the fold is drawn.
func TestHeldOutLabelsChangeNoWeight(t *testing.T) {
	weights := func(changeHeldOut, changeTraining int) (w []*mat.Dense) {
		st, set := newStudy(t)
		held := data.StratifiedFolds(set.Labels, 10, 1, st.Seed)[0]
		setting := protocol.Setting{Learner: func(seed uint64, _ int) annet.Learner {
			if changeHeldOut+changeTraining > 0 {
				for row := range set.Labels {
					if slices.Contains(held, row) {
						set.Labels[row] += changeHeldOut
					} else if row%9 == 0 {
						set.Labels[row] = (set.Labels[row] + changeTraining) % 3
					}
				}
				changeHeldOut, changeTraining = 0, 0
			}
			return spy{annet.Config{Variant: annet.InferredA, Hidden: []int{20, 10}, Seed: seed}, &w}
		}}
		if _, err := (protocol.Plan{K: 10, Folds: 1, Seed: st.Seed}).Evaluate(t.Context(), set, []protocol.Setting{setting}, nil); err != nil {
			t.Fatal(err)
		}
		return w
	}
	same := func(a, b *mat.Dense) bool { return mat.Equal(a, b) }
	if want := weights(0, 0); !slices.EqualFunc(weights(1, 0), want, same) {
		t.Error("held-out labels changed a weight")
	} else if slices.EqualFunc(weights(0, 1), want, same) {
		t.Error("training labels changed none, so the test sees nothing")
	}
}

// The oracle is the rank that the solver finds at the main run's cut-off.
func TestAStoredSpectrumCrossesTheCutOffAtTheRank(t *testing.T) {
	st, _ := newStudy(t)
	run := func(trial trial) result.Cell {
		cells, err := st.job(trial).Run(t.Context(), harness.NewTask(st.Out))
		if err != nil || cells[0].Training != (result.Time{}) {
			t.Fatal(cells, err)
		}
		return cells[0]
	}
	trial := find(t, "spectrum/uci/letter/b-3L/1e6")
	points, rank := spectrumOf(run(trial)), float64(run(baseline(trial.subject)).Solver.Rank)
	for _, p := range points {
		if (p.Y > 1) != (p.X <= rank) {
			t.Errorf("the rank is %g, yet there is %v", rank, p)
		}
	}
	if len(points) < 5 || points[len(points)-1].Y > 1 {
		t.Errorf("the spectrum is %v", points)
	}
}

func TestEveryListedReadingCanBeFitted(t *testing.T) {
	st, _ := newStudy(t)
	for _, trial := range trialsOf(lists()) {
		if trial.set() != "letter" {
			continue
		}
		if grid := st.reading(trial).grid; grid != nil { // its narrow end is enough
			trial.setting = trial.with(vary("short", "", func(r *reading) {
				r.grid = func(inputs int) []protocol.Setting { return grid(inputs)[:min(2, len(grid(inputs)))] }
			}))
		}
		if trial.folds = 1; trial.network.Hidden != nil {
			trial.network.Hidden = []int{20}
		}
		if _, err := st.job(trial).Run(t.Context(), harness.NewTask(st.Out)); err != nil {
			t.Errorf("%s: %v", trial.id(), err)
		}
	}
	if _, err := st.job(find(t, "cut-off/cifar10/linear/100")).Run(t.Context(), harness.NewTask(st.Out)); !errors.As(err, new(*data.MissingError)) {
		t.Errorf("without the data: %v", err)
	}
}

func TestThePageSaysNoMoreThanItsTrials(t *testing.T) {
	var cells []result.Cell
	add := func(id string, value float64, seed uint64) {
		fits := 1 + strings.Count(id, "optdigits")
		cells = append(cells, result.Cell{ID: id, Measure: result.Accuracy, Value: value, Fits: fits, Provenance: result.Provenance{Seed: seed}})
	}
	add("b-open/uci/optdigits/b-2L/literal", 93, 1)
	add("b-open/uci/letter/b-3L/literal", 94, 1)
	add("b-open/uci/optdigits/b-2L/raw", 88, 1)
	add("b-open/uci/letter/b-3L/raw", 92, 1)
	add("b-open/uci/optdigits/b-2L/centred", 90, 1)   // exact, but on one cell of two
	add("b-open/uci/letter/b-3L/centred", 90, 2)      // on other folds
	add("svm-poly/uci/letter/svm-poly/libsvm", 90, 1) // on fewer folds than planned
	add("gain/uci/letter/b-3L/2", 70, 1)
	add("default/uci/letter/b-3L", 60, 1)
	add("gain/mnist/a-1000/100/test", 50, 1) // no longer planned

	dir := result.Dir(t.TempDir())
	if err := errors.Join(dir.Create(), Write(dir, cells, func(string) (float64, bool) { return 90, true })); err != nil {
		t.Fatal(err)
	}
	written, _ := os.ReadFile(PagePath(dir))
	text := strings.Join(strings.Fields(strings.ReplaceAll(string(written), `\`, "")), " ")
	for _, want := range []string{
		"| ANnet(b) | 2 | 1 | raw units | 2 of 2 | 2.00 | 3.54 |",
		"Of the 2 readings that were run on every cell below, those within two points of the paper on each are: **raw units**.",
		"| raw units | 88.00 | 92.00 | 2.00 | 2 of 2 | | the literal reading * | 93.00 | 94.00 | 3.54 | 0 of 2 | | columns centred | 90.00 | | | 1 of 1 |",
		"| uci/letter/b-3L | 1 | 90.00 | 60.00 | 70.00 |",
		"It has 7 of the",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("the page lacks %q:\n%s", want, written)
		}
	}
	if strings.Contains(text, "| SVM-Poly |") {
		t.Error("a list with no whole reading has a nearest one")
	}
}
