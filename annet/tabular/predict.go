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

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data/table"
)

// Predictions holds a model's answers for some consecutive rows.
type Predictions struct {
	// Scores has a column for each of the model's Classes, and the highest wins.
	// For regression its one column is the prediction.
	Scores *mat.Dense
	// Labels is each row's class with the highest score, as it was typed; nil for regression.
	Labels []string
	// Kept is each row's cells in the columns given to [table.Reader.Keep].
	Kept [][]string

	net *annet.Network
}

// Probabilities has a column for each of the model's Classes, and rows that sum to 1.
// For the paper's networks and models of version 1, the error is [annet.ErrNotCalibrated].
func (p Predictions) Probabilities() (*mat.Dense, error) {
	switch {
	case p.Labels == nil:
		return nil, errors.New("probabilities are for classes, but the model is a regression")
	case !p.net.Calibrated():
		return nil, annet.ErrNotCalibrated
	}
	return p.Scores, nil
}

// Interval has a lower and an upper bound for each row of a regression. Their level, such as
// 0.9, is the share of new targets that should lie between. It fails as Probabilities does.
func (p Predictions) Interval(level float64) (lower, upper []float64, err error) {
	if p.Labels != nil || p.net == nil {
		return nil, nil, errors.New("intervals are for a regression, but the model predicts classes")
	}
	low, high, err := p.net.IntervalsOf(p.Scores, level)
	if err != nil {
		return nil, nil, err
	}
	return mat.Col(nil, 0, low), mat.Col(nil, 0, high), nil
}

func (m *Model) predictions(scores *mat.Dense, kept [][]string) Predictions {
	p := Predictions{Scores: scores, Kept: kept, net: m.net}
	if m.classes != nil {
		p.Labels = make([]string, scores.RawMatrix().Rows)
	}
	for i := range p.Labels {
		p.Labels[i] = m.schema.Classes[m.classes[floats.MaxIdx(scores.RawRowView(i))]]
	}
	return p
}

// PredictRow predicts one row, given as a value for each input column: see [table.RowEncoder.Encode].
func (m *Model) PredictRow(ctx context.Context, row map[string]any) (Predictions, error) {
	x, err := m.encoder.Encode(row)
	if err != nil {
		return Predictions{}, err
	}
	scores, err := m.net.Predict(ctx, mat.NewDense(1, len(x), x))
	if err != nil {
		return Predictions{}, err
	}
	return m.predictions(scores, nil), nil
}

// Predict reads r, which was opened with the model's Schema, to its end. It
// hands the predictions to emit in order, a batch at a time, on one other
// goroutine. Memory does not grow with the rows.
func (m *Model) Predict(ctx context.Context, r *table.Reader, emit func(Predictions) error) error {
	return m.stream(ctx, r, func(b *table.Batch, scores *mat.Dense) error { return emit(m.predictions(scores, b.Kept)) })
}

// Score reads r, which was opened with the model's Schema, and compares its labels with the predictions.
func (m *Model) Score(ctx context.Context, r *table.Reader) (*Score, error) {
	if err := r.WantLabels(); err != nil {
		return nil, err
	}
	scorer := m.scorer()
	err := m.stream(ctx, r, func(b *table.Batch, scores *mat.Dense) error {
		if m.classes == nil {
			scorer.addValues(b.Targets, scores)
		} else {
			scorer.addLabels(b.Labels, scores)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	s := scorer.finish(r.Classes())
	if s.Rows == 0 {
		return nil, errors.New("no row has a label to score against")
	}
	known := len(m.schema.Classes)
	if known > 0 && !slices.ContainsFunc(s.ByClass()[:known], func(c ClassScore) bool { return c.Rows > 0 }) {
		return nil, fmt.Errorf("the model knows none of the file's labels: it has classes such as %q, and the file such as %q", s.Classes[0], s.Classes[known])
	}
	return s, nil
}

func (m *Model) scorer() *scorer { return newScorer(m.schema.Task, m.classes, m.net.Calibrated()) }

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
