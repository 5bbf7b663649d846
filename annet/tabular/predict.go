package tabular

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/sample"
)

// Predictions holds a model's answers for some consecutive rows.
type Predictions struct {
	// Scores has a column for each of the model's Classes: least-squares fits
	// to 0 and 1, not probabilities. For regression its one column is the prediction.
	Scores *mat.Dense
	// Labels is each row's class with the highest score, as it was typed; nil for regression.
	Labels []string
	// Kept is each row's cells in the columns given to [table.Reader.Keep].
	Kept [][]string
}

// Predict reads r, which was opened with the model's Schema, to its end. It
// hands the predictions to emit in order, a batch at a time, on one other
// goroutine. Memory does not grow with the rows.
func (m *Model) Predict(ctx context.Context, r *table.Reader, emit func(Predictions) error) error {
	return m.stream(ctx, r, func(b *table.Batch, scores *mat.Dense) error {
		p := Predictions{Scores: scores, Kept: b.Kept}
		if m.classes != nil {
			p.Labels = sample.Pick(m.schema.Classes, m.best(scores))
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
	err := m.stream(ctx, r, func(b *table.Batch, scores *mat.Dense) error {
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
	known := len(m.schema.Classes)
	if known > 0 && !slices.ContainsFunc(s.ByClass()[:known], func(c ClassScore) bool { return c.Rows > 0 }) {
		return nil, fmt.Errorf("the model knows none of the file's labels: it has classes such as %q, and the file such as %q", s.Classes[0], s.Classes[known])
	}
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

// stream computes on one batch while it reads the next.
func (m *Model) stream(ctx context.Context, r *table.Reader, use func(b *table.Batch, scores *mat.Dense) error) error {
	group, ctx := errgroup.WithContext(ctx)
	batches := make(chan *table.Batch)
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
	b, err := r.Next()
	for ; err == nil && ctx.Err() == nil; b, err = r.Next() {
		select {
		case batches <- b:
		case <-ctx.Done():
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	cancelled := ctx.Err()
	close(batches)
	return cmp.Or(group.Wait(), cancelled, err)
}
