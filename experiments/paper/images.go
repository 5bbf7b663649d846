package paper

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
)

type imageSet struct {
	name, title, figure string
	rows                float64 // for training
	widths              []int
}

var (
	mnist   = imageSet{"mnist", "MNIST", "6", 60000, []int{1000, 5000, 10000, 27000}}
	cifar10 = imageSet{"cifar10", "CIFAR-10, before sub-sampling", "7", 50000, []int{1000, 5000, 10000, 25000}}
)

// images is §5.2: the linear classifier, then two-layer ANnet(a) and condensed
// ANnet(b) at four widths, on the set's own split. A quick run takes the first width.
func (r Run) images(set imageSet) []harness.Job {
	jobs := []harness.Job{
		r.pictures(set.name, set.name, set.figure, set.title),
		r.imageJob(set, "linear", r.network(annet.Linear, 1), 0),
	}
	widths := set.widths
	if r.Quick {
		widths = widths[:1]
	}
	for _, h := range widths {
		gram := set.rows * float64(h) * float64(h) // flops; QR, which (a) tends to need, takes twice as many
		jobs = append(jobs,
			r.imageJob(set, fmt.Sprint("a-", h), r.network(annet.A, 2, h), 2*gram),
			r.imageJob(set, fmt.Sprint("b-", h), r.network(annet.B, 2, h), gram))
	}
	return jobs
}

func (r Run) imageJob(set imageSet, name string, cfg annet.Config, flops float64) harness.Job {
	run := func(ctx context.Context, progress func(float64)) ([]result.Cell, error) {
		// Loading takes a moment, and frees the run from holding one set while it works on the other.
		train, test, err := r.Data.Images(ctx, set.name)
		if err != nil {
			return nil, err
		}
		// With gigabytes live, even the command's slack of a fifth would show in the peak.
		defer debug.SetGCPercent(debug.SetGCPercent(5))
		cfg.Progress = protocol.Span(progress, 0, 0.95) // scoring takes the rest
		_, cells, err := protocol.HoldOut(ctx, train, test, cfg)
		return cells, err
	}
	const flopsPerSecond = 130e9
	return harness.Job{
		ID: set.name + "/" + name, Parts: []string{"train", "test"}, Data: set.name,
		Protocol: "the whole official split", Cost: 1 + flops/flopsPerSecond, Run: run,
	}
}
