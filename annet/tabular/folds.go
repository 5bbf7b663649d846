package tabular

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/crossval"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/sample"
	"github.com/annet/annet/internal/tune"
)

// maxHeldOut limits rows × trials, which the lists of held-out rows take memory for.
const maxHeldOut = 100_000_000

// Folds returns the held-out rows of each fold of a repeated k-fold cross-validation.
// Classes are spread evenly over the folds, so that one with fewer than k rows is
// absent from some. Regression's folds are plainly random.
//
// Each of the table's Groups is held out whole. If it has none, the same goes for
// exact and near copies, and there are no more folds than different rows. If it has
// Times, the folds are the last k of k+1 periods, and each trains on those before it.
func Folds(t *table.Table, k, trials int, seed uint64) ([][]int, error) {
	splits, _, err := split(context.Background(), t, k, trials, annet.Config{Seed: seed})
	var tests [][]int
	for _, s := range splits {
		tests = append(tests, s.Test)
	}
	return tests, err
}

// split makes the Folds, and counts the copies that it kept with their originals.
func split(ctx context.Context, t *table.Table, k, trials int, cfg annet.Config) (splits []crossval.Split, copies int, err error) {
	switch err := check(t, cfg); {
	case err != nil:
		return nil, 0, err
	case k < 2 || k > t.Len():
		return nil, 0, fmt.Errorf("cannot split %d rows into %d folds", t.Len(), k)
	case trials < 1 || trials > maxHeldOut/t.Len():
		return nil, 0, fmt.Errorf("cannot run %d trials on %d rows: want 1 to %d", trials, t.Len(), maxHeldOut/t.Len())
	case t.Times != nil && trials > 1:
		return nil, 0, errors.New("there is only one way to split rows by time, and so only one trial")
	case t.Times != nil:
		splits, err = crossval.Forward(t.Times, t.Groups, k)
		return splits, 0, err
	}
	labels, groups := t.Labels, t.Groups
	if t.Task == table.Regression {
		labels = make([]int, t.Len())
	}
	if groups == nil {
		if groups, copies, err = originals(ctx, t, cfg.Threads); err != nil {
			return nil, 0, err
		}
		k = min(k, t.Len()-copies)
	}
	var tests [][]int
	if groups == nil {
		tests = data.StratifiedFolds(labels, k, trials, cfg.Seed)
	} else if tests, err = crossval.Grouped(labels, groups, k, trials, cfg.Seed); err != nil {
		return nil, 0, err
	}
	splits, err = crossval.Splits(t.Len(), tests)
	return splits, copies, err
}

// Copies counts the rows that repeat an earlier one, exactly or nearly. Rows that
// agree by chance, as in a table of a few categories, do not count.
func Copies(ctx context.Context, t *table.Table) (int, error) {
	if t == nil {
		return 0, errNoTable
	}
	_, copies, err := originals(ctx, t, 0)
	return copies, err
}

// originals gives each row the first of its copies, or is nil if there are none.
func originals(ctx context.Context, t *table.Table, threads int) (first []int, copies int, err error) {
	schema, err := t.SchemaFrom(nil)
	if err != nil {
		return nil, 0, err
	}
	x, _, err := t.Encode(schema, nil)
	if err != nil {
		return nil, 0, err
	}
	y := kernel.Shape(slices.Clone(t.Targets), len(t.Targets), 1)
	if t.Task == table.Classification {
		var set sample.Set
		set.Codes, set.Classes = sample.Code(t.Labels)
		y = set.Indicators()
	}
	first = tune.Copies(kernel.NewTeam(ctx, threads), kernel.Shape(x.RawMatrix().Data, t.Len(), schema.Width()), y)
	for row, original := range first {
		if original != row {
			copies++
		}
	}
	return first, copies, ctx.Err()
}
