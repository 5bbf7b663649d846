// Package images is the design of §5.2, which two experiments follow: the linear classifier,
// then ANnet(a) and condensed ANnet(b) of two layers at four widths, on a set's own split.
package images

import (
	"context"
	"fmt"
	"strings"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/harness"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/internal/variant"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/progress"
)

// A Set is one of the paper's tables of image networks.
type Set struct {
	Samples
	Table     int   // its number in the paper
	Widths    []int // narrowest first
	Published []Printed
}

// Experiment returns the set's jobs and its part of the report.
func (set Set) Experiment(claims ...report.Claim) report.Experiment {
	return report.Experiment{
		Name: set.Data.Name, Title: set.Data.Title, Jobs: set.jobs, Vary: set.vary,
		Terms:     []report.Term{{Name: "Linear", Meaning: "Least squares on the inputs themselves, with no hidden layer."}},
		Published: set.figures(), Claims: claims, Section: set.section,
		Details: []report.Detail{{File: set.stem() + ".md", Title: set.heading() + ", in detail", Excerpt: true, More: set.detail}},
	}
}

// ID returns the id of a network's job.
func (set Set) ID(network string) string { return set.Data.Name + "/" + network }

// seedsAt says how many seeds show ANnet(a)'s spread, at the widths where that is cheap.
var seedsAt = map[int]int{1000: 10, 5000: 3}

const seedsSuffix = "-seeds"

// jobs takes only the first width in a quick run.
func (set Set) jobs(s harness.Settings) []harness.Job {
	jobs := []harness.Job{set.Job(s), set.fit(s, "linear", s.Network(annet.Linear, 1))}
	widths := set.Widths
	if s.Quick {
		widths = widths[:1]
	} else {
		jobs = append(jobs, set.fit(s, "tuned", s.Network(annet.Tuned, 2)))
	}
	for _, h := range widths {
		jobs = append(jobs,
			set.fit(s, fmt.Sprint("a-", h), s.Network(annet.A, 2, h)),
			set.fit(s, fmt.Sprint("a-", h, variant.Suffix), s.Network(annet.InferredA, 2, h)),
			set.fit(s, fmt.Sprint("b-", h), s.Network(annet.B, 2, h)))
		if seedsAt[h] > 0 && !s.Quick {
			jobs = append(jobs, set.redraw(s, h, seedsAt[h]))
		}
	}
	return jobs
}

// vary scales the cost from the paper's third width. Memory is that of the data and a triangle of h² numbers.
func (set Set) vary(s harness.Settings, network string) []harness.Job {
	n, ok := variant.Parse(network)
	if !ok || n.Width == 0 || n.Layers == 2 { // two layers go without saying
		return nil
	}
	job, cfg := set.fit(s, network, n.Config(s)), n.Config(s)
	seconds, _ := harness.Foretell(protocol.Committed(), set.ID(fmt.Sprint(n.Letter, "-", set.Widths[2])))
	_, loaded := harness.Foretell(protocol.Committed(), set.ID("linear"))
	h, hidden := float64(n.Width), float64(cfg.Layers-1)
	ratio := h / float64(set.Widths[2])
	job.Cost, job.Memory = 1+seconds*ratio*ratio*hidden*hidden, loaded+uint64(8*h*h*hidden)
	return []harness.Job{job}
}

func (set Set) fit(s harness.Settings, network string, cfg annet.Config) harness.Job {
	return set.job(s, network, func(ctx context.Context, train, test *data.Set, task *harness.Task) ([]result.Cell, error) {
		cfg.Progress = progress.Span(task.Progress, 0, 0.95) // scoring takes the rest
		_, cells, err := protocol.HoldOut(ctx, train, test, cfg)
		return cells, err
	})
}

// redraw is a job of its own, so that the paper's row stays one quick fit.
func (set Set) redraw(s harness.Settings, width, seeds int) harness.Job {
	job := set.job(s, fmt.Sprint("a-", width, seedsSuffix), func(ctx context.Context, train, test *data.Set, task *harness.Task) ([]result.Cell, error) {
		return protocol.Redraw(ctx, train, test, s.Network(annet.A, 2, width), seeds, task)
	})
	job.Protocol += fmt.Sprintf(", %d seeds", seeds)
	return job
}

// job makes a job of a function that gives a training and a test cell.
func (set Set) job(s harness.Settings, network string,
	fit func(ctx context.Context, train, test *data.Set, task *harness.Task) ([]result.Cell, error),
) harness.Job {
	job := harness.Job{ID: set.ID(network), Parts: parts, Data: set.Data, Protocol: "the whole official split"}
	job.Cost, job.Memory = harness.Foretell(protocol.Committed(), job.ID, strings.TrimSuffix(job.ID, variant.Suffix))
	job.Run = func(ctx context.Context, task *harness.Task) ([]result.Cell, error) {
		// Loading takes a moment, and frees the run from holding one set while it works on the other.
		train, test, err := s.Data.Images(ctx, set.Data.Name)
		if err != nil {
			return nil, err
		}
		return fit(ctx, train, test, task)
	}
	return job
}

var parts = []string{"train", "test"}
