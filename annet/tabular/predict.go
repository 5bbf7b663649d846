package tabular

import (
	"context"
	"errors"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/data/table"
)

// Predictions holds a model's answers for some consecutive rows.
type Predictions struct {
	// Scores has a column for each of the model's Classes: least-squares fits
	// to 0 and 1, not probabilities. For regression its one column is the prediction.
	Scores *mat.Dense
	// Labels is each row's class with the highest score, as it was typed; nil for regression.
	Labels []string
}

// Predict reads r, which was opened with the model's Schema, to its end. It
// hands the predictions to emit in order, a batch at a time, on one other
// goroutine. Memory does not grow with the rows.
func (m *Model) Predict(ctx context.Context, r *table.Reader, emit func(Predictions) error) error {
	return m.stream(ctx, r, func(_ table.Batch, scores *mat.Dense) error {
		p := Predictions{Scores: scores}
		if m.classes != nil {
			p.Labels = pick(m.schema.Classes, m.best(scores))
		}
		return emit(p)
	})
}

// Score reads r, which was opened with the model's Schema, and compares its labels with the predictions.
func (m *Model) Score(ctx context.Context, r *table.Reader) (*Score, error) {
	if err := r.WantLabels(); err != nil {
		return nil, err
	}
	s := newScore(m.schema.Task)
	err := m.stream(ctx, r, func(b table.Batch, scores *mat.Dense) error {
		if m.classes == nil {
			s.addValues(b.Targets, scores.RawMatrix().Data)
		} else {
			s.addLabels(b.Labels, m.best(scores))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if s.Rows == 0 {
		return nil, errors.New("no row has a label to score against")
	}
	s.Classes = slices.Clone(r.Classes())
	return s, nil
}

// best returns each row's index into the schema's classes.
func (m *Model) best(scores *mat.Dense) []int {
	best := make([]int, scores.RawMatrix().Rows)
	for i := range best {
		best[i] = m.classes[floats.MaxIdx(scores.RawRowView(i))]
	}
	return best
}

// stream computes on one batch while it reads the next. All the batches before a fault in the file are used.
func (m *Model) stream(ctx context.Context, r *table.Reader, use func(b table.Batch, scores *mat.Dense) error) error {
	group, ctx := errgroup.WithContext(ctx)
	batches := make(chan table.Batch)
	group.Go(func() error {
		for b := range batches {
			scores, err := m.net.Predict(ctx, b.X)
			if err == nil {
				err = use(b, scores)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	read := func() error {
		defer close(batches)
		// The reader reuses its batch. When one copy has been taken, the other is free.
		var copies [2]mat.Dense
		for turn := 0; ; turn = 1 - turn {
			b, err := r.Next()
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			x := &copies[turn]
			x.Reset()
			x.ReuseAs(b.X.Dims())
			x.Copy(b.X)
			select {
			case batches <- table.Batch{X: x, Labels: slices.Clone(b.Labels), Targets: slices.Clone(b.Targets)}:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
	readErr := read()
	if err := group.Wait(); err != nil {
		return err
	}
	return readErr
}
