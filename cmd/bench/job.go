package main

import (
	"cmp"
	"fmt"

	"github.com/annet/annet/annet"
)

// A job is one side of a row: who does what. peer.py reads the same fields.
type job struct {
	Side    side
	Work    work
	Threads int
	Laps    int // the fewest times to do the work

	Level string // a product's instruction set; "" for the best
	Size  int    // a product's order, or how many rows to predict; 0 for all

	Set    string
	Mixed  bool // a small part of it, in mixed units
	Kind   kind
	Width  int    // 0 for a unit to each training row
	Layers int    // 0 for 2
	Solver string // a Python peer's way to the output weights, or KernelRidge's precision

	C, Gamma float64 // an SVM's settings
	Degree   int     // 0 for the Gaussian kernel
}

type side string

const (
	annetSide  side = "ours"
	gonumSide  side = "gonum"
	pythonSide side = "python"
)

// A kind is one of the networks.
type kind string

const (
	kindA        kind = "a"
	kindB        kind = "b"
	kindInferred kind = "inferred"
	kindTuned    kind = "tuned"
)

type work string

const (
	gemmWork    work = "dgemm"
	syrkWork    work = "dsyrk"
	fitWork     work = "fit"
	foldsWork   work = "folds"
	predictWork work = "predict"
	svmWork     work = "svm"
	tunedWork   work = "tuned"
	loadWork    work = "load"
	aboutWork   work = "about"
)

func (j job) by(s side) job { j.Side = s; return j }

func (j job) on(threads int) job { j.Threads = threads; return j }

func (j job) solvedBy(solver string) job { j.Side, j.Solver = pythonSide, solver; return j }

func (j job) isProduct() bool { return j.Work == gemmWork || j.Work == syrkWork }

func (j job) config() annet.Config {
	cfg := annet.Config{Variant: annet.B, Layers: j.Layers, Seed: 1, Threads: j.Threads}
	switch j.Kind {
	case kindA:
		cfg.Variant = annet.A
	case kindInferred:
		cfg.Variant = annet.InferredA
	case kindTuned:
		cfg.Variant = annet.Tuned
	}
	if j.Width > 0 {
		cfg.Hidden = []int{j.Width}
	}
	return cfg
}

// network names the job's set and network, as in mnist/b-5000 or letter/b-3L.
func (j job) network() string {
	switch {
	case j.Kind == kindInferred:
		return fmt.Sprintf("%s/a-%d-inferred", j.Set, j.Width)
	case j.Width > 0:
		return fmt.Sprintf("%s/%s-%d", j.Set, j.Kind, j.Width)
	}
	return fmt.Sprintf("%s/b-%dL", j.Set, cmp.Or(j.Layers, 2))
}

// requestVariable is the environment variable that hands a child its request, as JSON.
const requestVariable = "ANNET_BENCH_REQUEST"

type request struct {
	job
	Data   string  // the folder of the data sets
	Shared string  // the folder in which we leave matrices for the peers
	Share  bool    // whether this child is to leave them
	Window float64 // work is repeated until it has taken so many seconds
}

// A child prints these lines around its first lap, and at the end a result.
const (
	clockStarted = "started"
	clockStopped = "stopped"
)

// A result is a child's best time and its answer. What does not apply is zero.
type result struct {
	Seconds float64
	Flops   float64
	Peak    uint64 // resident bytes up to the end of the first lap

	Outputs []float64 // on the test rows; for a product, its row sums
	Labels  []int
	Truth   []int // the right labels; only our side tells them
	Rank    int
	Vectors int // an SVM's support vectors

	RankEstimated bool
	Breakdown     string // why there is no answer
	Remark        string

	cutShort bool // the child was stopped, so Seconds is a lower bound
}
