package paper

import (
	"context"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/harness"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/progress"
)

type imageSet struct {
	name, title, figure string
	widths              []int
}

var (
	mnist   = imageSet{"mnist", "MNIST", "6", []int{1000, 5000, 10000, 27000}}
	cifar10 = imageSet{"cifar10", "CIFAR-10, before sub-sampling", "7", []int{1000, 5000, 10000, 25000}}
)

// seedsAt says how many seeds show ANnet(a)'s spread, at the widths where that is cheap.
var seedsAt = map[int]int{1000: 10, 5000: 3}

// images is §5.2: the linear classifier, then two-layer ANnet(a) and condensed
// ANnet(b) at four widths, on the set's own split. A quick run takes the first width.
func (r Run) images(set imageSet) []harness.Job {
	jobs := []harness.Job{r.pictures(set.name, set.name, set.figure, set.title)}
	add := func(name string, cfg annet.Config) {
		jobs = append(jobs, r.imageJob(set, name, cfg, imageLoads[set.name+"/"+strings.TrimSuffix(name, "-inferred")]))
	}
	add("linear", r.Network(annet.Linear, 1))
	widths := set.widths
	if r.Quick {
		widths = widths[:1]
	} else {
		add("tuned", r.Network(annet.Tuned, 2))
	}
	for _, h := range widths {
		add(fmt.Sprint("a-", h), r.Network(annet.A, 2, h))
		add(fmt.Sprint("a-", h, "-inferred"), r.Network(annet.InferredA, 2, h))
		add(fmt.Sprint("b-", h), r.Network(annet.B, 2, h))
		if seedsAt[h] > 0 && !r.Quick {
			jobs = append(jobs, r.seedsJob(set, h, seedsAt[h]))
		}
	}
	return jobs
}

func (r Run) imageJob(set imageSet, name string, cfg annet.Config, l load) harness.Job {
	return r.onImages(set, name, l, func(ctx context.Context, train, test *data.Set, task *harness.Task) ([]result.Cell, error) {
		cfg.Progress = progress.Span(task.Progress, 0, 0.95) // scoring takes the rest
		_, cells, err := protocol.HoldOut(ctx, train, test, cfg)
		return cells, err
	})
}

// seedsJob is a job of its own, so that the paper's row stays one quick fit.
func (r Run) seedsJob(set imageSet, width, seeds int) harness.Job {
	name := fmt.Sprint("a-", width)
	l := imageLoads[set.name+"/"+name]
	l.seconds *= float64(seeds)
	job := r.onImages(set, name+"-seeds", l, func(ctx context.Context, train, test *data.Set, task *harness.Task) ([]result.Cell, error) {
		return protocol.Redraw(ctx, train, test, r.Network(annet.A, 2, width), seeds, task)
	})
	job.Protocol += fmt.Sprintf(", %d seeds", seeds)
	return job
}

// onImages makes a job of a function that gives a training and a test cell.
func (r Run) onImages(set imageSet, name string, l load,
	fit func(ctx context.Context, train, test *data.Set, task *harness.Task) ([]result.Cell, error),
) harness.Job {
	run := func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		// Loading takes a moment, and frees the run from holding one set while it works on the other.
		train, test, err := r.Data.Images(ctx, set.name)
		if err != nil {
			return nil, err
		}
		// With gigabytes live, even the command's slack of a fifth would show in the peak.
		defer debug.SetGCPercent(debug.SetGCPercent(5))
		return fit(ctx, train, test, task)
	}
	return harness.Job{
		ID: set.name + "/" + name, Parts: []string{"train", "test"}, Data: set.name,
		Protocol: "the whole official split", Cost: l.seconds, Memory: l.bytes(), Run: run,
	}
}
