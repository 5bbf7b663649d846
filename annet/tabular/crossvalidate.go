package tabular

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/sample"
)

// CrossValidate fits a model for each of the [Folds], and scores it on the rows
// held out. Fills, categories, scaling and tuning are all learnt afresh from each
// fold's training rows. cfg.Seed fixes the folds too.
func CrossValidate(ctx context.Context, t *table.Table, k, trials int, cfg annet.Config) (*Validation, error) {
	tests, err := Folds(t, k, trials, cfg.Seed)
	if err != nil {
		return nil, err
	}
	v := &validator{table: t, tests: tests, cfg: cfg, folds: make([]Fold, len(tests)), done: make([]float64, len(tests))}
	if v.whole, err = t.Learn(nil); err != nil {
		return nil, err
	}
	if cfg.Variant == annet.B && len(cfg.Hidden) == 0 && t.Task == table.Classification {
		if err := v.together(ctx); err != nil {
			return nil, err
		}
	}
	if err := v.apart(ctx); err != nil {
		return nil, err
	}
	pooled := v.newScore()
	for _, fold := range v.folds {
		pooled.add(fold.Score)
	}
	return &Validation{v.folds, pooled}, nil
}

type validator struct {
	table *table.Table
	whole *table.Schema // of all the rows; no fold's model sees it
	tests [][]int
	cfg   annet.Config
	folds []Fold

	mu    sync.Mutex
	done  []float64 // of each fold
	total float64
}

func (v *validator) newScore() *Score {
	s := newScore(v.table.Task)
	s.Classes = v.table.Classes
	return s
}

// train lists the rows that fold i does not hold out.
func (v *validator) train(i int) []int { return sample.Others(v.table.Len(), v.tests[i]) }

// progress returns the function that hears how far the given folds are.
func (v *validator) progress(folds ...int) func(float64) {
	if v.cfg.Progress == nil {
		return nil
	}
	return func(done float64) {
		v.mu.Lock()
		defer v.mu.Unlock()
		for _, i := range folds {
			v.total, v.done[i] = v.total+done-v.done[i], done
		}
		v.cfg.Progress(min(1, v.total/float64(len(v.done))))
	}
}

// together lets full ANnet(b) share work between the folds whose training rows
// lead to the very matrix that the whole table does. That is usually all, or all
// but the one that holds out the largest magnitude.
func (v *validator) together(ctx context.Context) error {
	x, filled, err := v.table.Encode(v.whole, nil)
	if err != nil || len(filled.Missing) > 0 {
		return err
	}
	cfg, magnitudes := v.cfg, make([]float64, v.table.Len())
	if cfg.Scaling == annet.MaxAbs {
		for row := range magnitudes {
			magnitudes[row] = floats.Norm(x.RawRowView(row), math.Inf(1))
		}
	}
	largest := floats.Max(magnitudes)
	if largest > 1e-200 {
		x.Scale(1/largest, x)
		cfg.Scaling = annet.AsGiven
	}
	var alike []int
	for i := range v.tests {
		train := v.train(i)
		schema, err := v.table.Learn(train)
		if err == nil && slices.Equal(schema.Features(), v.whole.Features()) && floats.Max(pick(magnitudes, train)) == largest {
			alike = append(alike, i)
		}
	}
	if alike == nil {
		return nil
	}
	cfg.Progress = v.progress(alike...)
	folds, err := annet.CrossValidate(ctx, x, v.table.Labels, pick(v.tests, alike), cfg)
	for j, fold := range folds {
		i := alike[j]
		v.folds[i] = Fold{v.newScore(), fold.Report}
		v.folds[i].addLabels(pick(v.table.Labels, v.tests[i]), fold.Predicted)
	}
	return err
}

// apart fits the other folds one by one, or side by side if they are small.
func (v *validator) apart(ctx context.Context) error {
	const small = 256 << 20 // bytes; larger fits use threads well enough
	var left []int
	for i, fold := range v.folds {
		if fold.Score == nil {
			left = append(left, i)
		}
	}
	threads, workers := cmp.Or(v.cfg.Threads, runtime.GOMAXPROCS(0)), 1
	need := v.cfg.Memory(v.table.Len(), v.whole.Width(), max(1, len(v.table.Classes)))
	if 0 < need && need < small {
		workers = max(1, min(threads, len(left), int(memory.NewBudget(v.cfg.MaxMemory).Limit/(4*need))))
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for _, i := range left {
		group.Go(func() (err error) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if v.folds[i], err = v.fold(ctx, i, threads/workers); err != nil {
				return fmt.Errorf("fold %d: %w", i+1, err)
			}
			return nil
		})
	}
	return group.Wait()
}

func (v *validator) fold(ctx context.Context, i, threads int) (Fold, error) {
	cfg, test := v.cfg, v.tests[i]
	cfg.Threads, cfg.Progress = threads, v.progress(i)
	cfg.Seed += uint64(i) << 32 // each fold draws afresh, as in the paper's experiments
	m, err := fit(ctx, v.table, v.train(i), cfg)
	if err != nil {
		return Fold{}, err
	}
	x, _, err := v.table.Encode(m.schema, test)
	if err != nil {
		return Fold{}, err
	}
	scores, err := m.net.Predict(ctx, x)
	if err != nil {
		return Fold{}, err
	}
	fold := Fold{v.newScore(), m.net.Report()}
	if m.classes == nil {
		fold.addValues(pick(v.table.Targets, test), scores.RawMatrix().Data)
	} else {
		fold.addLabels(pick(v.table.Labels, test), m.best(scores))
	}
	return fold, nil
}
