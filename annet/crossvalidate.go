package annet

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/sample"
)

// A Fold is the outcome of one fit of a cross-validation.
type Fold struct {
	Predicted []int  // a label for each held-out row, in the order given
	Report    Report // its Flops leave out the work that folds share
}

// A split is the held-out rows of one fold, out of so many.
type split struct {
	rows int
	test []int
}

// train lists the other rows.
func (s split) train() []int { return sample.Others(s.rows, s.test) }

// CrossValidate fits a classifier once for each list of held-out rows, on all
// the other rows, and labels those held out. The labels are those of separate
// calls to FitClassifier, near ties apart. But folds run in parallel, and full ANnet(b)
// of two or three layers shares most of its work: give it all the folds in one call.
func CrossValidate(ctx context.Context, x mat.Matrix, labels []int, tests [][]int, cfg Config) ([]Fold, error) {
	set, err := sample.Labelled(x, labels)
	if err != nil {
		return nil, err
	}
	splits, fewest, err := newSplits(set.X.Rows, tests)
	if err != nil {
		return nil, err
	}
	if err := cfg.check(fewest); err != nil {
		return nil, err
	}
	budget := memory.NewBudget(cfg.MaxMemory).Reserve(float64(set.X.Rows) * float64(set.X.Cols))
	need := cfg.need(set.X.Rows, set.X.Cols, len(set.Classes))
	if err := budget.Check(need); err != nil {
		return nil, err
	}

	progress := rising(cfg.Progress)
	cfg.Progress = nil
	whole := cfg.solver(ctx, budget)
	const sharedPart = 0.15 // of the work, if there is any
	start := 0.0
	whole.Progress = func(done float64) { start = sharedPart; progress(sharedPart * done) }
	shared, err := cfg.share(whole, set.X, splits, fewest)
	if err != nil {
		return nil, err
	}
	budget = budget.Reserve(shared.size)

	// Whole folds are the cheapest thing to run in parallel, as far as memory
	// allows. One that outgrows its share runs again at the end, alone.
	threads := whole.Team.Threads()
	room := budget.Limit - min(budget.Limit, budget.Used)
	workers := max(1, min(threads, len(splits), int(room/memory.Bytes(2*need))))
	folds, done := make([]Fold, len(splits)), 0
	var mu sync.Mutex
	run := func(workers int) error {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(workers)
		cfg.Threads = threads / workers
		share := memory.Budget{Limit: budget.Used + room/uint64(workers), Used: budget.Used}
		for i := range folds {
			if folds[i].Predicted != nil {
				continue
			}
			group.Go(func() (err error) {
				folds[i], err = cfg.fold(cfg.solver(ctx, share), shared, set.X, labels, splits[i], i)
				if _, tooLarge := errors.AsType[*MemoryError](err); tooLarge && workers > 1 {
					return nil
				}
				if err != nil {
					return err
				}
				mu.Lock()
				defer mu.Unlock()
				done++
				progress(1 - (1-start)*float64(len(folds)-done)/float64(len(folds)))
				return nil
			})
		}
		return group.Wait()
	}
	if err = run(workers); err == nil {
		err = run(1)
	}
	if err != nil {
		return nil, err
	}
	return folds, nil
}

// fold fits and labels split i, from the shared work if that serves.
func (cfg Config) fold(s lstsq.Solver, shared sharing, x kernel.Mat, labels []int, rows split, i int) (Fold, error) {
	if err := s.Team.Err(); err != nil {
		return Fold{}, err
	}
	var train sample.Set
	trainRows := rows.train()
	trainLabels := make([]int, len(trainRows))
	for j, row := range trainRows {
		trainLabels[j] = labels[row]
	}
	train.Codes, train.Classes = sample.Code(trainLabels)
	y := train.Indicators()

	if shared.fold != nil {
		scores, solution, err := shared.fold(s, i, y)
		if err != nil {
			return Fold{}, err
		}
		if solution.Rank > 0 {
			return Fold{sample.Argmax(scores, train.Classes), newReport(solution, s.Team)}, s.Team.Err()
		}
	}
	net, err := cfg.fit(s, x.Pick(trainRows), y)
	if err != nil {
		return Fold{}, err
	}
	return Fold{sample.Argmax(net.apply(s.Team, x.Pick(rows.test)), train.Classes), net.report}, s.Team.Err()
}

// newSplits checks the held-out lists of m rows, and finds the smallest training set.
func newSplits(m int, tests [][]int) (splits []split, fewest int, err error) {
	if len(tests) == 0 {
		return nil, 0, sample.Misshapen("tests", "has no folds")
	}
	fewest = m
	for i, test := range tests {
		name, held := fmt.Sprintf("tests[%d]", i), make([]bool, m)
		for _, row := range test {
			if row < 0 || row >= m {
				return nil, 0, sample.Misshapen(name, "lists row %d, but x has %d rows", row, m)
			}
			if held[row] {
				return nil, 0, sample.Misshapen(name, "lists row %d twice", row)
			}
			held[row] = true
		}
		if len(test) == 0 || len(test) == m {
			return nil, 0, sample.Misshapen(name, "holds out %d of %d rows", len(test), m)
		}
		splits, fewest = append(splits, split{m, test}), min(fewest, m-len(test))
	}
	return splits, fewest, nil
}
