package protocol

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/result"
)

// numbered returns a set whose only input is the row's number, and whose label is its parity.
func numbered(rows int) *data.Set {
	set := &data.Set{X: mat.NewDense(rows, 1, nil), Labels: make([]int, rows), Classes: []string{"even", "odd"}}
	for i := range rows {
		set.X.Set(i, 0, float64(i))
		set.Labels[i] = i % 2
	}
	return set
}

// A spy is right about the rows below known, and wrong about the rest.
type spy struct {
	known   int
	warning string
	bytes   uint64
	saw     func(rows []float64)
}

func (s spy) Learn(_ context.Context, x mat.Matrix, _ []int) (annet.Labeller, error) {
	s.saw(mat.Col(nil, 0, x))
	return s, nil
}

func (s spy) Classify(_ context.Context, x mat.Matrix) (labels []int, _ error) {
	rows := mat.Col(nil, 0, x)
	s.saw(rows)
	for _, row := range rows {
		if int(row) >= s.known {
			row++
		}
		labels = append(labels, int(row)%2)
	}
	return labels, nil
}

func (s spy) Warning() string           { return s.warning }
func (s spy) Memory(_, _, _ int) uint64 { return s.bytes }

func fixed(name string, l annet.Learner) Setting {
	return Setting{Name: name, Learner: func(uint64, int) annet.Learner { return l }}
}

func evaluate(t *testing.T, p Plan, set *data.Set, grid ...Setting) result.Cell {
	t.Helper()
	last := 0.0
	cell, err := p.Evaluate(t.Context(), set, grid, func(done float64) { last = done })
	if err != nil || last < 0.999 {
		t.Fatalf("ended at %v with %v", last, err)
	}
	return cell
}

func TestTuningSeesOnlyTheFirstTrainingSet(t *testing.T) {
	set, plan := numbered(100), Plan{K: 5, Folds: 10, Inner: 5, Seed: 3, Threads: 2}
	var mu sync.Mutex
	seen := make(map[int]bool)
	watch := func(rows []float64) {
		mu.Lock()
		defer mu.Unlock()
		for _, row := range rows {
			seen[int(row)] = true
		}
	}
	good := spy{known: 80, warning: "gave up", saw: func([]float64) {}}
	cell := evaluate(t, plan, set, fixed("poor", spy{known: 30, saw: watch}), fixed("good", good), fixed("as good", good))

	for _, row := range data.StratifiedFolds(set.Labels, 5, 1, 3)[0] {
		if seen[row] {
			t.Errorf("tuning saw row %d, which the first fold holds out", row)
		}
	}
	got := fmt.Sprintf("%d rows; %s of %d; %.1f%% of %d in %d; %v", len(seen), cell.Tuning.Chosen, len(cell.Tuning.Grid), cell.Value, cell.Scored, cell.Fits, cell.Warnings)
	if want := "80 rows; good of 3; 80.0% of 100 in 10; [gave up (10 of 10 fits)]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// opaque hides a Config, so that its folds are fitted one by one like any other method's.
type opaque struct{ annet.Learner }

func TestEveryMethodGetsTheSameFolds(t *testing.T) {
	set, cfg := data.Spirals(40, 3, 1), annet.Config{Variant: annet.B, Hidden: []int{12}}
	plan := Plan{K: 4, Folds: 8, Seed: 1, Threads: 1}
	shared := evaluate(t, plan, set, fixed("", cfg))
	plan.Folds, plan.Threads = 3, 3
	separate := evaluate(t, plan, set, fixed("", opaque{cfg}))
	if a, b := shared.Folds, separate.Folds; a.Partition != b.Partition || !slices.Equal(a.Accuracies[:3], b.Accuracies) {
		t.Errorf("%+v does not begin with %+v", a, b)
	}
	if shared.Solver.MostRank > 12 || shared.Solver.LeastRank < 3 || separate.Scored != 90 {
		t.Errorf("solver %+v; %d rows scored in 3 folds of 30", shared.Solver, separate.Scored)
	}
	plan.Seed++
	if evaluate(t, plan, set, fixed("", cfg)).Folds.Partition == shared.Folds.Partition {
		t.Error("another seed's folds have the same name")
	}
}

// With one draw for all the folds, a cell would measure that draw's luck, and its spread would hide it.
func TestEachFoldOfANnetADrawsItsOwnWeights(t *testing.T) {
	var seeds []uint64
	setting := Setting{Learner: func(seed uint64, threads int) annet.Learner {
		seeds = append(seeds, seed)
		return annet.Config{Variant: annet.A, Hidden: []int{5}, Seed: seed, Threads: threads}
	}}
	cell := evaluate(t, Plan{K: 4, Folds: 8, Seed: 1, Threads: 1}, data.Spirals(40, 3, 1), setting)
	slices.Sort(seeds)
	if seeds = slices.Compact(seeds); len(seeds) != 8 || cell.Solver == nil || cell.Solver.Rank != 5 {
		t.Errorf("8 folds had the seeds %v and the solver %+v", seeds, cell.Solver)
	}
}

func TestAFitThatIsTooLargeIsRefused(t *testing.T) {
	plan, set := Plan{K: 10, Folds: 10, MaxMemory: 1000}, numbered(20)
	_, err := plan.Evaluate(t.Context(), set, []Setting{fixed("", spy{bytes: 1001})}, func(float64) {})
	if e, ok := errors.AsType[*annet.MemoryError](err); !ok || e.Need != 1001 || e.Limit != 1000 {
		t.Errorf("got %v", err)
	}
}

func TestEncodeIsGivenTheRowsOfTheWholeSet(t *testing.T) {
	set, plan := numbered(60), Plan{K: 3, Folds: 3, Inner: 3, Seed: 1}
	quiet := func([]float64) {}
	grid := []Setting{fixed("poor", spy{known: 20, saw: quiet}), fixed("good", spy{known: 45, saw: quiet})}
	want := evaluate(t, plan, set, grid...)
	plan.Encode = func(train, test []int) (_, _ *mat.Dense, _ error) { return set.Rows(train).X, set.Rows(test).X, nil }
	blank := *set
	blank.X = mat.NewDense(60, 1, nil)
	if got := evaluate(t, plan, &blank, grid...); !reflect.DeepEqual(numbers(got), numbers(want)) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
