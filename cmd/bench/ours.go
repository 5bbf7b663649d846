package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/method/svm"
	"github.com/annet/annet/internal/kernel"
)

// multiply times C = AB, or the upper triangle of C = AᵀA.
func (req request) multiply(ctx context.Context) (result, error) {
	if req.Level != "" {
		if err := kernel.Use(req.Level); err != nil {
			return result{}, err
		}
	}
	n, team := req.Size, kernel.NewTeam(ctx, req.Threads)
	a, b, c := kernel.Random(n, n, 1), kernel.Random(n, n, 2), kernel.New(n, n)
	c.Zero() // its pages are then mapped before the clock starts
	r, err := req.time(func() error {
		switch {
		case req.Side == gonumSide:
			gonumProduct(req.Work, dense(c), dense(a), dense(b))
		case req.Work == gemmWork:
			team.Mul(c, 1, a, b, 0)
		default:
			team.Gram(c, 1, a, 0)
		}
		return nil
	})
	if err != nil {
		return r, err
	}
	r.Flops = float64(n) * float64(n) * float64(n)
	if req.Work == gemmWork {
		r.Flops *= 2
	}
	for i := range n {
		r.Outputs = append(r.Outputs, floats.Sum(c.Row(i)))
	}
	return r, req.share(map[string]*mat.Dense{"a": dense(a), "b": dense(b)})
}

// learn tells the tuned network that its targets are classes. To the paper's networks it is all one.
func (req request) learn(ctx context.Context, p problem) (*annet.Network, error) {
	if req.Kind != kindTuned {
		return annet.Fit(ctx, p.x, p.y, req.config())
	}
	c, err := annet.FitClassifier(ctx, p.x, p.labels, req.config())
	if err != nil {
		return nil, err
	}
	return c.Network, nil
}

func (req request) fitNetwork(ctx context.Context, p problem) (result, error) {
	var net *annet.Network
	r, err := req.time(func() (err error) {
		net, err = req.learn(ctx, p)
		return err
	})
	if err != nil {
		return r, err
	}
	outputs, err := net.Predict(ctx, p.test)
	if err != nil {
		return r, err
	}
	r.answer(outputs)
	report := net.Report()
	r.Rank, r.RankEstimated, r.Flops, r.Remark = report.Rank, report.RankEstimated, report.Flops, report.Route
	return r, req.shareWeights(net)
}

func (req request) predict(ctx context.Context, p problem) (result, error) {
	net, err := req.learn(ctx, p)
	if err != nil {
		return result{}, err
	}
	var outputs *mat.Dense
	rows := p.test.Slice(0, cmp.Or(req.Size, len(p.truth)), 0, p.test.RawMatrix().Cols)
	r, err := req.time(func() (err error) {
		outputs, err = net.Predict(ctx, rows)
		return err
	})
	if err != nil {
		return r, err
	}
	r.answer(outputs)
	return r, req.shareWeights(net)
}

// shareWeights leaves out those of full ANnet(b), which every side can make for itself.
func (req request) shareWeights(net *annet.Network) error {
	if req.Share && req.Kind == kindTuned {
		return net.Save(filepath.Join(req.Shared, "model.npz"))
	} else if !req.Share || req.Width == 0 {
		return nil
	}
	w := net.Weights()
	return req.share(map[string]*mat.Dense{"hidden": w[0], "output": w[1]})
}

func (req request) crossValidate(ctx context.Context, p problem) (result, error) {
	var done []annet.Fold
	set := p.whole
	tests := data.StratifiedFolds(set.Labels, folds, trials, 1)
	r, err := req.time(func() (err error) {
		done, err = annet.CrossValidate(ctx, set.X, set.Labels, tests, req.config())
		return err
	})
	right := 0
	for i, fold := range done {
		right += equal(fold.Predicted, set.Rows(tests[i]).Labels)
	}
	r.Remark = fmt.Sprintf("%.2f%% right", 100*float64(right)/float64(trials*len(set.Labels)))
	return r, err
}

func (req request) svm(ctx context.Context, p problem) (result, error) {
	fit := svm.RBF{C: req.C, Gamma: req.Gamma, Threads: req.Threads}.Fit
	if req.Degree > 0 {
		fit = svm.Poly{C: req.C, Degree: req.Degree, Threads: req.Threads}.Fit
	}
	var (
		model  *svm.Model
		labels []int
	)
	r, err := req.time(func() (err error) {
		if model, err = fit(ctx, p.x, p.labels); err == nil {
			labels, err = model.Classify(ctx, p.test)
		}
		return err
	})
	if err != nil {
		return r, err
	}
	r.Labels, r.Vectors, r.Remark = labels, model.SupportVectors(), model.Warning()
	return r, nil
}
