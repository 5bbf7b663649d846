package tabular

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/crossval"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/progress"
	"github.com/annet/annet/internal/sample"
)

// CrossValidate fits a model for each of the [Folds], and scores it on the rows
// held out. Fills, categories, scaling and tuning are all learnt afresh from each
// fold's training rows. cfg.Seed fixes the folds, and each fold's own seed.
func CrossValidate(ctx context.Context, t *table.Table, k, trials int, cfg annet.Config) (*Validation, error) {
	splits, copies, err := split(ctx, t, k, trials, cfg)
	if err != nil {
		return nil, err
	}
	whole, err := t.SchemaFrom(nil) // no fold's model sees it
	if err != nil {
		return nil, err
	}
	v := &Validation{Folds: make([]Fold, len(splits)), Copies: copies}
	need := cfg.Memory(splits[len(splits)-1].Size, whole.Width(), max(1, len(t.Classes)))
	if cfg.Variant == annet.B && len(cfg.Hidden) == 0 && t.Task == table.Classification && t.Times == nil {
		if err := v.fitTogether(ctx, t, whole, splits, cfg); err != nil {
			return nil, err
		}
	}
	splits = slices.DeleteFunc(splits, func(s crossval.Split) bool { return v.Folds[s.Number].Score != nil })
	runner := crossval.Runner{
		Seed: cfg.Seed, Threads: cfg.Threads, Progress: progress.Span(cfg.Progress, 1-float64(len(splits))/float64(len(v.Folds)), 1),
		Budget: memory.NewBudget(cfg.MaxMemory), Need: need,
	}
	err = runner.Run(ctx, splits, func(ctx context.Context, f crossval.Fold) (err error) {
		v.Folds[f.Number], err = fitFold(ctx, t, f, cfg)
		return err
	})
	if err != nil {
		return nil, err
	}
	v.Pooled = pool(v.Folds)
	return v, nil
}

func fitFold(ctx context.Context, t *table.Table, f crossval.Fold, cfg annet.Config) (Fold, error) {
	cfg.Seed, cfg.Threads, cfg.MaxMemory, cfg.Progress = f.Seed, f.Threads, f.Budget.Limit, f.Progress
	m, err := fit(ctx, t, f.Train(), cfg)
	if err != nil {
		return Fold{}, err
	}
	x, _, err := t.Encode(m.schema, f.Test)
	if err != nil {
		return Fold{}, err
	}
	scores, err := m.net.Predict(ctx, x)
	if err != nil {
		return Fold{}, err
	}
	s := m.scorer()
	if m.classes == nil {
		s.addValues(sample.Pick(t.Targets, f.Test), scores)
	} else {
		s.addLabels(sample.Pick(t.Labels, f.Test), scores)
	}
	return Fold{s.finish(t.Classes), m.net.Report(), m.wild}, nil
}

// fitTogether lets full ANnet(b) share work between the folds whose training rows
// lead to the very matrix that the whole table does. That is usually all, or all
// but the one that holds out the largest magnitude.
func (v *Validation) fitTogether(ctx context.Context, t *table.Table, whole *table.Schema, splits []crossval.Split, cfg annet.Config) error {
	x, filled, err := t.Encode(whole, nil)
	if err != nil || len(filled.Missing) > 0 {
		return err
	}
	magnitudes := make([]float64, t.Len())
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
	var tests [][]int
	for _, s := range splits {
		train := s.Train()
		schema, err := t.SchemaFrom(train)
		if err == nil && slices.Equal(schema.Features(), whole.Features()) && floats.Max(sample.Pick(magnitudes, train)) == largest {
			alike, tests = append(alike, s.Number), append(tests, s.Test)
		}
	}
	if alike == nil {
		return nil
	}
	cfg.Progress = progress.Span(cfg.Progress, 0, float64(len(alike))/float64(len(splits)))
	folds, err := annet.CrossValidate(ctx, x, t.Labels, tests, cfg)
	for j, fold := range folds {
		_, classes := sample.Code(sample.Pick(t.Labels, splits[alike[j]].Train()))
		s := newScorer(t.Task, classes, false)
		s.addLabels(sample.Pick(t.Labels, tests[j]), fold.Scores)
		v.Folds[alike[j]] = Fold{Score: s.finish(t.Classes), Report: fold.Report}
	}
	return err
}
